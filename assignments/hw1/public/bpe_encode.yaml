# {% if options.end_marker %}
- topic: a word that the corpus never had
  input:
    word: lower
    merges: [[e, r], [er, "{{ options.end_marker }}"], [n, e], [ne, w], [l, o], [lo, w]]
  expected: [low, "er{{ options.end_marker }}"]
- topic: a word that becomes one token
  input:
    word: newer
    merges: [[l, o], [e, r], [er, "{{ options.end_marker }}"], [n, e], [ne, w], [new, "er{{ options.end_marker }}"]]
  expected: ["newer{{ options.end_marker }}"]
# {% else %}
- topic: a word that the corpus never had
  input: {word: lower, merges: [[e, r], [n, e], [ne, w], [l, o], [lo, w]]}
  expected: [low, er]
- topic: a word that becomes one token
  input: {word: newer, merges: [[l, o], [e, r], [n, e], [ne, w], [new, er]]}
  expected: [newer]
# {% endif %}
- topic: every occurrence
  input: {word: ABDCABECAB, merges: [[A, B], [C, AB]]}
- topic: the order of the merges
  input: {word: abc, merges: [[b, c], [a, b]]}
- topic: only whole symbols merge
  input: {word: abcde, merges: [[a, b], [d, e], [b, c], [c, d]]}
- topic: punctuation is a character like any other
  input: {word: "(asa.)", merges: [[a, .], [(, a]]}
- topic: from left to right
  input: {word: aaah, merges: [[a, a]]}
