"""Making an assignment out of a suite that a course has already: `grader new --from`."""
