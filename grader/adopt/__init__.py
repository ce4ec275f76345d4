"""Existing Gradescope autograders, run unchanged: the tests stay in the judge, and get stand-ins for student code."""
