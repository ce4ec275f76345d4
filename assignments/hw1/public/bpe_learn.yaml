# Your merges are replayed, so any tie-break passes.
- topic: the textbook's corpus
  input: {word_counts: {low: 5, lowest: 2, newer: 6, wider: 3, new: 2}, k: 8}
- topic: many ties
  input: {word_counts: {that: 3, sweet: 1, I: 1, guess: 1, "so.": 1, "'s": 1, me: 1}, k: 4}
- topic: a pair several times in one word
  input: {word_counts: {ABDCABECAB: 1}, k: 2}
- topic: frequent words weigh more
  input: {word_counts: {ab: 5, cd: 1, cde: 1, b: 1}, k: 2}
- topic: only whole symbols merge
# {% if options.end_marker %}
  input: {word_counts: {b: 9, ab: 2, abc: 3}, k: 5}
# {% else %}
  input: {word_counts: {bz: 9, abz: 2, abcz: 3}, k: 5}
# {% endif %}
- topic: punctuation is a character like any other
  input: {word_counts: {"a.": 5, a.b: 1, ac: 2, acb: 1}, k: 4}
- topic: the pairs run out
  input: {word_counts: {ab: 1}, k: 5}
