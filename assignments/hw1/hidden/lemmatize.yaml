- topic: an irregular form's lemma is final
  input: {tokens: [oxen, lay, worse], lexicon: [ba], irregular: {oxen: ox, lay: lie, lain: lay, worse: bad}}
- topic: the order of the rarer rules
  input: {tokens: [skies, skied, calves, added], lexicon: [sky, ski, calf, calve, ad, add], irregular: {}}
- topic: the order of the rarer rules
  input: {tokens: [putting, belies], lexicon: [put, putt, bely, belie], irregular: {}}
- topic: one rule at most
  input: {tokens: [paintings, rob, maps], lexicon: [paint, robe, map], irregular: {}}
- topic: one rule at most
  input: {tokens: [], lexicon: [], irregular: {}}
- topic: each call has its own lexicon
  input: {tokens: [planed, dove], lexicon: [plane], irregular: {dove: dive}}
- topic: each call has its own lexicon
  input: {tokens: [planed, dove], lexicon: [plan, dove], irregular: {}}
