- {topic: a vocabulary, function: build_vocabulary, input: {sentences: [[no, no, sir], [yes, sir], [go]], min_count: 2}, expected: [no, sir]}
- topic: bigrams
  function: count_ngrams
  input: {sentences: [[I, am], [I, am, Sam]], n: 2, vocabulary: [I, am, Sam]}
  expected: {[<s>, I]: 2, [I, am]: 2, [am, </s>]: 1, [am, Sam]: 1, [Sam, </s>]: 1}
- {topic: unigrams, function: count_ngrams, input: {sentences: [[to, be, to]], n: 1, vocabulary: [to, be]}}
- {topic: trigrams, function: count_ngrams, input: {sentences: [[go, on], [go]], n: 3, vocabulary: [go, on]}}
- {topic: unknown words, function: count_ngrams, input: {sentences: [[a, gnu, a, yak]], n: 2, vocabulary: [a]}}
