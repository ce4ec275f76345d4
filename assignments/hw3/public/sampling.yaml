- topic: only one sentence is possible
  input: {n: 2, vocabulary: [all, gone], then: [train: [[all, gone]], sample: 2]}
  expected: [[all, gone], [all, gone]]
- topic: an unknown word
  input: {n: 3, vocabulary: [big], then: [train: [[big, gnu]], sample: 1]}
  expected: [[big, <unk>]]
