"""Small changes to the model answer, to see which the tests miss."""
