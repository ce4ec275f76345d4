"""The Gradescope autograder. The modules here build its zip; those of `runner` run on the platform."""
