"""One run on Gradescope. Only `grading` needs more than Python's own library, so any failure can still be reported."""
