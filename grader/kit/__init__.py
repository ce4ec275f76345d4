"""The kit that students get. The modules here build it; those of `student` run inside it."""
