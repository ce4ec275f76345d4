- topic: combining marks and emoji
  function: text_size
  input: "Ångström, Zoe\u0308, ﬂow"
- topic: combining marks and emoji
  function: text_size
  input: "👩\u200d🔬 研究研究"

- topic: the shortest inputs
  function: count_words
  input: [alone]
- topic: the shortest inputs
  function: heaps_points
  input: {tokens: [too, short], step: 5}
- topic: the shortest inputs
  function: fit_power_law
  input: [[3, 0.7], [11, 19]]
