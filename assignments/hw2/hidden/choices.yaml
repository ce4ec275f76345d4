- topic: clitics and hyphens together
  input: {text: "the vice-chair's long-term plan hasn't worked", lowercase: false, split_clitics: true, split_hyphens: false, keep_punctuation: true}
- topic: clitics and hyphens together
  input: {text: "the vice-chair's long-term plan hasn't worked", lowercase: false, split_clitics: false, split_hyphens: true, keep_punctuation: true}
- topic: clitics and hyphens together
  input: {text: "", lowercase: true, split_clitics: true, split_hyphens: true, keep_punctuation: true}
