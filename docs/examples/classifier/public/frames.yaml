- topic: two labels
  input: {text: [not bad, dull, very very good], label: [pos, neg, pos]}
  expected: {neg: 1, pos: 2.5}
