- topic: words and punctuation
  input: Computational Linguistics is fun!
  expected: [Computational, Linguistics, is, fun, "!"]
- topic: the textbook's sentence
  input: That U.S.A. poster-print costs $12.40...
- topic: thirteen tokens
  input: they lay back on the San Francisco grass and looked at the stars
  expected: [they, lay, back, on, the, San, Francisco, grass, and, looked, at, the, stars]
- topic: abbreviations
  input: a Ph.D at AT&T
  expected: [a, Ph.D, at, AT&T]
- topic: numbers and dates
  input: $45.55 is 82% of it, or 3.5 since 01/02/06
  expected: [$45.55, is, 82%, of, it, ",", or, "3.5", since, 01/02/06]
- topic: social media
  input: "@username iont know #nlproc :)"
  expected: ["@username", iont, know, "#nlproc", ":)"]
- topic: a word with spaces in it
  input: I love rock 'n' roll
  expected: [I, love, rock 'n' roll]
- topic: addresses
  input: see https://example.org/a?b=1 or ask jo.li@cs.example.edu
  expected: [see, "https://example.org/a?b=1", or, ask, jo.li@cs.example.edu]
- topic: clitics
  input: we're sure she didn't say it's what they'd, we've or I'll mean
- topic: curly apostrophes
  input: I’m sure it isn’t
- topic: any alphabet, any number of hyphens
  input: a state-of-the-art café in Москва
- topic: marks on both sides
  input: the "poster" is ($5), not (U.S.)
  expected: [the, '"', poster, '"', is, (, $5, ), ",", not, (, U.S., )]
- topic: marks and white space
  input: " ¿two  +\ttwo?\n(four), "
  expected: [¿, two, +, two, "?", (, four, ), ","]
