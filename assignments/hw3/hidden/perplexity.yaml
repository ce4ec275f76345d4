- topic: a probability of zero
  input: {n: 2, vocabulary: &words [tick, tock], then: [train: &text [[tick, tock]], perplexity: {sentences: [[tick, tock], [tick]], k: 0}]}
  expected: inf
- topic: a probability of zero
  input: {n: 3, vocabulary: *words, then: [train: *text, perplexity: {sentences: [[]], k: 0}]}
  expected: inf
