- topic: "mle: what was never seen"
  input: {n: 2, vocabulary: &words [row, your, boat], then: [train: &text [[row, row, your], []], mle: {word: row, context: [boat]}]}
- topic: "mle: what was never seen"
  input: {n: 2, vocabulary: *words, then: [train: *text, mle: {word: gently, context: [row]}]}
- topic: a model that is used, and trained again
  input:
    n: 2
    vocabulary: *words
    then:
      - train: *text
      - add_k: {word: boat, context: [boat], k: 1}
      - mle: {word: boat, context: [your]}
      - train: [[your, boat]]
      - mle: {word: boat, context: [your]}
  expected: 0.5
