- topic: counts
  input: To be or not to be
  expected: |
    2 be
    2 to
    1 not
    1 or
- topic: only the first lines
  input: {stdin: "b a\nc b\n", args: [2]}
