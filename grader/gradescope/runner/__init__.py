"""One run on Gradescope. The judge is a child process, so that any failure of it can still be reported."""
