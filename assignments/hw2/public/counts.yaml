- topic: types and tokens
  function: count_words
  input: [they, lay, back, on, the, San, Francisco, grass, and, looked, at, the, stars]
  expected: [13, 12, 0.9230769230769231]
- topic: tokens as they come
  function: count_words
  input: [The, cat, ",", the, cat]
  expected: [5, 4, 0.8]
- topic: no tokens
  function: count_words
  input: []
  expected: [0, 0, 0.0]
- topic: code points and bytes
  function: text_size
  input: café
  expected: [4, 5]
- topic: white space counts
  function: text_size
  input: " a b\n"
  expected: [5, 5]
- topic: a flag
  function: text_size
  input: 🇭🇰
  expected: [2, 8]
- topic: ranks and frequencies
  function: zipf_points
  input: [To, to, be, ",", to, be, to]
  expected: [[1, 3], [2, 2], [3, 1], [4, 1]]
- topic: nothing to rank
  function: zipf_points
  input: []
  expected: []
- topic: a growing vocabulary
  function: heaps_points
  input: {tokens: [to, be, "#To", "@or", to, be, again], step: 2}
  expected: [[2, 2], [4, 4], [6, 4]]
- topic: tokens as they come, in Heaps' law
  function: heaps_points
  input: {tokens: [The, the, ",", the], step: 1}
  expected: [[1, 1], [2, 2], [3, 3], [4, 3]]
- topic: points off the line
  function: fit_power_law
  input: [[1, 9], [2, 3], [4, 3], [8, 1]]
- topic: an exact law of Zipf's
  function: fit_power_law
  input: [[1, 6], [2, 3], [3, 2]]
  expected: [6, -1]
- topic: an exact law of Heaps'
  function: fit_power_law
  input: [[100, 20], [400, 40], [1600, 80]]
  expected: [2, 0.5]
