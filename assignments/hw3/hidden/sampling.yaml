- topic: sentences that the model can make
  input: {n: 4, vocabulary: [an, old, owl], then: [train: [[an, old, owl, woke], [an, owl]], sample: 3]}
- topic: sentences that the model can make
  input: {n: 2, vocabulary: [hush], then: [train: [[]], sample: 2]}
