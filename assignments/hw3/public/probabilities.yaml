# Each case builds a model, makes the calls under `then`, and checks what the last one returns.
- topic: "mle: a first word"
  input:
    n: 2
    vocabulary: &words [I, am, Sam]
    then:
      - train: &text [[I, am, Sam], [Sam, I, am], [I, ran]]
      - mle: {word: Sam, context: []}
  expected: 0.3333333
- topic: "mle: the end of a sentence"
  input: {n: 3, vocabulary: *words, then: [train: *text, mle: {word: </s>, context: [Sam, I, am]}]}
  expected: 0.5
- topic: "mle: unigrams"
  input: {n: 1, vocabulary: *words, then: [train: *text, mle: {word: I, context: [Sam]}]}
- topic: "mle: unknown words"
  input: {n: 2, vocabulary: [I], then: [train: *text, mle: {word: swam, context: [Pat]}]}
- topic: "mle: a context that was never seen"
  input: {n: 3, vocabulary: *words, then: [train: *text, mle: {word: I, context: [am, am]}]}
  expected: 0
- topic: add-k
  input: {n: 2, vocabulary: *words, then: [train: *text, add_k: {word: am, context: [I], k: 0.5}]}
  expected: 0.4545455
- topic: interpolation
  input: {n: 2, vocabulary: *words, then: [train: *text, interpolated: {word: I, context: [Sam], weights: [0.2, 0.8]}]}
- topic: "interpolation: a context that was never seen"
  input: {n: 3, vocabulary: *words, then: [train: *text, interpolated: {word: am, context: [I, I], weights: [0.2, 0.3, 0.5]}]}
- topic: training twice
  input: {n: 2, vocabulary: *words, then: [train: *text, train: [[Sam]], mle: {word: I, context: []}]}
  expected: 0.5
