- topic: lower case, no punctuation
  input: [Computational, Linguistics, is, fun, "!"]
  expected: [computational, linguistics, is, fun]
- topic: one letter or digit is enough
  input: [U.S.A., ",", $5, "'s", "82%"]
  expected: [u.s.a., $5, "'s", "82%"]
- topic: any script, any mark
  input: [“, Été, ..., 中文, ”, été]
  expected: [été, 中文, été]
- topic: short words, repeats and marks in a row
  input: [I, saw, a, cat, ",", (, a, cat, ), .]
  expected: [i, saw, a, cat, a, cat]
