"""The course's `grader corpus` commands: import gold corpora, describe them, and make pages for lectures."""
