# Your merges are replayed, so any tie-break passes. `expected` is just one right answer.
- topic: the textbook's corpus
  input: {word_counts: {low: 5, lowest: 2, newer: 6, wider: 3, new: 2}, k: 8}
  expected: [[e, r], [er, _], [n, e], [ne, w], [l, o], [lo, w], [new, er_], [low, _]]
- topic: many ties
  input: {word_counts: {that: 3, sweet: 1, i: 1, guess: 1, so: 1, "'s": 1, me: 1, espresso: 1}, k: 5}
  expected: [[t, _], [t, h], [e, s], [th, a], [tha, t_]]
- topic: a pair several times in one word
  input: {word_counts: {ABDCABECAB: 1}, k: 2}
  expected: [[A, B], [C, AB]]
- topic: frequent words weigh more
  input: {word_counts: {ab: 5, cd: 1, cde: 1, b: 1}, k: 2}
  expected: [[b, _], [a, b_]]
- topic: only whole symbols merge
  input: {word_counts: {b: 9, ab: 2, abc: 3}, k: 5}
  expected: [[b, _], [a, b], [ab, c], [abc, _], [a, b_]]
- topic: the pairs run out
  input: {word_counts: {ab: 1}, k: 5}
  expected: [[a, b], [ab, _]]
