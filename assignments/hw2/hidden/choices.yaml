# Each switch is first tried both ways on text that the other switches leave alone, then with the others.
- topic: case
  input: {text: "Maria told NASA that the River is the river", lowercase: false, split_clitics: false, split_hyphens: false, keep_punctuation: true}
- topic: case
  input: {text: "Maria told NASA that the River is the river", lowercase: true, split_clitics: false, split_hyphens: false, keep_punctuation: true}
- topic: case
  input: {text: "", lowercase: true, split_clitics: false, split_hyphens: false, keep_punctuation: true}

- topic: clitics
  input: {text: "I'm sure they'd say it's fine and she'll agree they've won", lowercase: false, split_clitics: false, split_hyphens: false, keep_punctuation: true}
- topic: clitics
  input: {text: "I'm sure they'd say it's fine and she'll agree they've won", lowercase: false, split_clitics: true, split_hyphens: false, keep_punctuation: true}
- topic: clitics
  input: {text: "Couldn't Maria's friend see you're busy or doesn't he care", lowercase: false, split_clitics: true, split_hyphens: false, keep_punctuation: true}

- topic: hyphens
  input: {text: "the well-known Franco-German treaty", lowercase: false, split_clitics: false, split_hyphens: false, keep_punctuation: true}
- topic: hyphens
  input: {text: "the well-known Franco-German treaty", lowercase: false, split_clitics: false, split_hyphens: true, keep_punctuation: true}
- topic: hyphens
  input: {text: "her mother-in-law runs state-of-the-art labs", lowercase: false, split_clitics: false, split_hyphens: true, keep_punctuation: true}

- topic: punctuation
  input: {text: "Ready? Bring these: 48 nails, wood; nothing else. Hurry!", lowercase: false, split_clitics: false, split_hyphens: false, keep_punctuation: false}
- topic: punctuation
  input: {text: "Ready? Bring these: 48 nails, wood; nothing else. Hurry!", lowercase: false, split_clitics: false, split_hyphens: false, keep_punctuation: true}

- topic: dropping punctuation beside clitics and hyphens
  input: {text: "Sadly, they're sugar-free and cheap, or weren't!", lowercase: false, split_clitics: false, split_hyphens: false, keep_punctuation: false}
- topic: dropping punctuation beside clitics and hyphens
  input: {text: "Sadly, they're sugar-free and cheap, or weren't!", lowercase: false, split_clitics: true, split_hyphens: false, keep_punctuation: false}
- topic: dropping punctuation beside clitics and hyphens
  input: {text: "Sadly, they're sugar-free and cheap, or weren't!", lowercase: false, split_clitics: false, split_hyphens: true, keep_punctuation: false}
- topic: dropping punctuation beside clitics and hyphens
  input: {text: "Sadly, they're sugar-free and cheap, or weren't!", lowercase: true, split_clitics: true, split_hyphens: true, keep_punctuation: false}

- topic: clitics and hyphens together
  input: {text: "the vice-chair's long-term plan hasn't worked", lowercase: false, split_clitics: true, split_hyphens: false, keep_punctuation: true}
- topic: clitics and hyphens together
  input: {text: "the vice-chair's long-term plan hasn't worked", lowercase: false, split_clitics: false, split_hyphens: true, keep_punctuation: true}
- topic: clitics and hyphens together
  input: {text: "the vice-chair's long-term plan hasn't worked", lowercase: false, split_clitics: true, split_hyphens: true, keep_punctuation: true}
- topic: clitics and hyphens together
  input: {text: "the vice-chair's long-term plan hasn't worked", lowercase: false, split_clitics: true, split_hyphens: true, keep_punctuation: false}
