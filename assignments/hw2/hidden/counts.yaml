- topic: types and tokens
  function: count_words
  input: [Rain, ",", rain, ",", go, away, "!", go, away, now, please]
- topic: types and tokens
  function: count_words
  input: [buffalo, buffalo, buffalo]
- topic: types and tokens
  function: count_words
  input: [alone]

- topic: code points and bytes
  function: text_size
  input: " two  words\r\n"
- topic: code points and bytes
  function: text_size
  input: "Ångström, Zoe\u0308, ﬂow"
- topic: code points and bytes
  function: text_size
  input: "👩\u200d🔬 研究研究"

- topic: ranks and frequencies
  function: zipf_points
  input: [sea, Sea, shell, sun, shell, ".", sun, shell, sand, sand, shell]
- topic: ranks and frequencies
  function: zipf_points
  input: [echo, echo, echo]

- topic: a growing vocabulary
  function: heaps_points
  input: {tokens: [row, Row, row, your, boat, ",", row, your, oar], step: 3}
- topic: a growing vocabulary
  function: heaps_points
  input: {tokens: [one, fish, two, fish, red, fish, blue, fish, old, cod], step: 4}
- topic: a growing vocabulary
  function: heaps_points
  input: {tokens: [tick, tock, tick], step: 1}
- topic: a growing vocabulary
  function: heaps_points
  input: {tokens: [too, short], step: 5}

- topic: fitting a line
  function: fit_power_law
  input: [[1, 410], [2, 170], [3, 160], [4, 75], [5, 75], [6, 31]]
- topic: fitting a line
  function: fit_power_law
  input: [[250, 141], [500, 233], [750, 320], [1000, 371]]
- topic: fitting a line
  function: fit_power_law
  input: [[3, 0.7], [11, 19]]
