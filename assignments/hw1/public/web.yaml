- topic: tokens and types
  input: <p>they lay back on the San Francisco grass and looked at the stars</p>
  expected: [and, at, back, francisco, grass, lay, looked, on, san, stars, the, they]
- topic: tags, attributes and case
  input: '<h1 class="big">Fresh bread</h1> <p>Our <b>bread</b> since 1990</p>'
  expected: ["1990", bread, fresh, our, since]
- topic: scripts, styles and comments
  input: "<style>p {}</style> <script>boil()</script> <p>Tea</p> <!-- soon --> <script>\nbrew()\n</script>"
  expected: [tea]
- topic: entities
  input: <p>tea &amp; &#99;ake&nbsp;today</p>
  expected: [cake, tea, today]
- topic: short words in both cases
  input: <p>A cat and a dog</p>
  expected: [a, and, cat, dog]
- topic: capitals, and markup inside comments
  input: "<!-- <b>old</b> menu --> <P>soup</P> <SCRIPT>stir()</SCRIPT> <!-- new --> <p>&lt; salt &gt;</p>"
  expected: [salt, soup]
