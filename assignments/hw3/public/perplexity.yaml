- topic: one sentence
  input: {n: 2, vocabulary: &words [I, am, Sam], then: [train: &text [[I, am, Sam], [Sam, I, am], [I, ran]], perplexity: {sentences: [[I, am, Sam]], k: 0}]}
- topic: several sentences
  input: {n: 3, vocabulary: *words, then: [train: *text, perplexity: {sentences: [[I, ran], [Sam, I, am]], k: 0}]}
- topic: a probability of zero
  input: {n: 2, vocabulary: *words, then: [train: *text, perplexity: {sentences: [[Sam, am]], k: 0}]}
  expected: inf
- topic: smoothing
  input: {n: 2, vocabulary: *words, then: [train: *text, perplexity: {sentences: [[Sam, am, Pat]], k: 0.5}]}
- topic: a product too small for a float
  input: {n: 2, vocabulary: *words, then: [train: *text, perplexity: {sentences: [[am, am, am, am]], k: 1e-100}]}
