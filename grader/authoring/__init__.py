"""Writing a course: making one, adding homework and cases, and testing the tests."""
