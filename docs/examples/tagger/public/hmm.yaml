- topic: the forward table
  function: forward
  input: &hmm
    start: [0.8, 0.2]
    transitions: [[0.1, 0.9], [0.6, 0.4]]
    emissions: [[0.6, 0.4], [0.1, 0.9]]
    words: [1, 0]
  expected: [[0.32, 0.18], [0.084, 0.036]]
- {topic: the best path, function: viterbi, input: *hmm, expected: [1, 0]}
