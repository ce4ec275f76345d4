- topic: irregular forms
  input: {tokens: [geese, ate, mice, ate], lexicon: [goose, eat, mouse], irregular: {geese: goose, ate: eat, mice: mouse}}
- topic: irregular forms come first
  input: {tokens: [found, leaves], lexicon: [find, found, leaf, leave], irregular: {found: find, leaves: leaf}}
- topic: an irregular form's lemma is final
  input: {tokens: [oxen, lay, worse], lexicon: [ba], irregular: {oxen: ox, lay: lie, lain: lay, worse: bad}}
- topic: words of the lexicon
  input: {tokens: [lens, evening, seed, pens], lexicon: [len, lens, even, evening, see, seed, pen], irregular: {}}
- topic: rules for s
  input: {tokens: [sisters, dishes, glasses, ladies], lexicon: [dish, glass, lady, sister], irregular: {}}
- topic: rules for s
  input: {tokens: [shelves, gloves, pies], lexicon: [glove, pie, shelf], irregular: {}}
- topic: rules for ed
  input: {tokens: [baked, jumped, carried, needed], lexicon: [bake, carry, jump, need], irregular: {}}
- topic: rules for ing
  input: {tokens: [writing, eating, ringing], lexicon: [eat, ring, write], irregular: {}}
- topic: doubled letters
  input: {tokens: [stopped, swimming, hunted, lifting], lexicon: [hun, lif, stop, swim], irregular: {}}
- topic: the order of the rules
  input: {tokens: [taped, staring, bases], lexicon: [tap, tape, star, stare, bas, base], irregular: {}}
- topic: the order of the rules
  input: {tokens: [skies, skied, calves, added], lexicon: [sky, ski, calf, calve, ad, add], irregular: {}}
- topic: the order of the rules
  input: {tokens: [putting, belies], lexicon: [put, putt, bely, belie], irregular: {}}
- topic: unknown words stay
  input: {tokens: [wugs, zorped, ",", glinking, maps, s, ing], lexicon: [map], irregular: {}}
- topic: unknown words stay
  input: {tokens: [paintings, rob], lexicon: [paint, robe], irregular: {}}
- topic: unknown words stay
  input: {tokens: [], lexicon: [], irregular: {}}
- topic: case
  input: {tokens: [Doors, doors, Was, Romans], lexicon: [door, Roman], irregular: {was: be}}
- topic: each call has its own lexicon
  input: {tokens: [planed, dove], lexicon: [plane], irregular: {dove: dive}}
- topic: each call has its own lexicon
  input: {tokens: [planed, dove], lexicon: [plan, dove], irregular: {}}
