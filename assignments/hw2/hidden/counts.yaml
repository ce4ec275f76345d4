- topic: combining marks and emoji
  function: text_size
  input: "Ångström, Zoe\u0308, ﬂow"
- topic: combining marks and emoji
  function: text_size
  input: "👩\u200d🔬 研究研究"

- topic: a single token
  function: count_words
  input: [alone]
- topic: fewer tokens than a step
  function: heaps_points
  input: {tokens: [too, short], step: 5}
- topic: two points
  function: fit_power_law
  input: [[3, 0.7], [11, 19]]
