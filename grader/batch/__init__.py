"""Grading a whole class into an output folder, in parallel, and only what has changed."""
