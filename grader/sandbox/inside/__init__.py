"""Code that runs beside student code. It imports nothing that knows a course, and little at all: it is forked."""
