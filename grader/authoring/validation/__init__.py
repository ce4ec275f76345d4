"""Testing the tests: every right answer passes, and no wrong one does."""
