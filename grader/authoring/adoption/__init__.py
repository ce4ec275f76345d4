"""Making an assignment out of a suite that a course has already: `grader new --from`.

`layout` settles whose each file is, or asks. `adopt` then has `draft` grade the solution and `broken` copies of it,
and writes the assignment only if `proof` finds the scores that the suite's own runner gives.
"""
