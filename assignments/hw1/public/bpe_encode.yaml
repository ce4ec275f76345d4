- topic: a word that the corpus never had
  input:
    word: lower
    merges: [[e, r], [er, _], [n, e], [ne, w], [l, o], [lo, w], [new, er_], [low, _]]
  expected: [low, er_]
- topic: a word that becomes one token
  input:
    word: newer
    merges: [[e, r], [er, _], [n, e], [ne, w], [l, o], [lo, w], [new, er_], [low, _]]
  expected: [newer_]
- topic: every occurrence
  input: {word: ABDCABECAB, merges: [[A, B], [C, AB]]}
  expected: [AB, D, CAB, E, CAB, _]
- topic: the order of the merges
  input: {word: abc, merges: [[b, c], [a, b]]}
  expected: [a, bc, _]
- topic: only whole symbols merge
  input: {word: abc, merges: [[a, b], [b, c]]}
  expected: [ab, c, _]
- topic: from left to right
  input: {word: aaah, merges: [[a, a]]}
  expected: [aa, a, h, _]
