- topic: nothing split, nothing dropped
  input: {text: "Computational Linguistics is fun!", lowercase: false, split_clitics: false, split_hyphens: false, keep_punctuation: true}
  expected: [Computational, Linguistics, is, fun, "!"]
- topic: lower case without punctuation
  input: {text: "Computational Linguistics is fun!", lowercase: true, split_clitics: false, split_hyphens: false, keep_punctuation: false}
  expected: [computational, linguistics, is, fun]
- topic: clitics split
  input: {text: "we're glad he didn't", lowercase: false, split_clitics: true, split_hyphens: false, keep_punctuation: true}
  expected: [we, "'re", glad, he, did, "n't"]
- topic: clitics and hyphens kept whole
  input: {text: "We didn't re-read it!", lowercase: false, split_clitics: false, split_hyphens: false, keep_punctuation: true}
  expected: [We, "didn't", re-read, it, "!"]
# No `expected` where the hyphen may stay or go: the key accepts both.
- topic: hyphens split
  input: {text: "That poster-print fades.", lowercase: false, split_clitics: false, split_hyphens: true, keep_punctuation: true}
- topic: hyphens split without punctuation
  input: {text: "an out-of-date map, sadly", lowercase: false, split_clitics: false, split_hyphens: true, keep_punctuation: false}
  expected: [an, out, of, date, map, sadly]
- topic: only whole tokens are dropped
  input: {text: "Well, she's re-read 20 of 20!", lowercase: false, split_clitics: true, split_hyphens: false, keep_punctuation: false}
  expected: [Well, she, "'s", re-read, "20", of, "20"]
- topic: every switch on
  input: {text: "My co-author's late!", lowercase: true, split_clitics: true, split_hyphens: true, keep_punctuation: true}
