- topic: a sentence
  input: {tokens: [He, is, reading, NLP, books, .], lexicon: [book, he, read], irregular: {is: be}}
  expected: [He, be, read, NLP, book, .]
- topic: irregular forms
  input: {tokens: [am, is, saw], lexicon: [be, saw, see], irregular: {am: be, is: be, saw: see}}
  expected: [be, be, see]
- topic: plurals
  input: {tokens: [computers, boxes, cities], lexicon: [box, city, computer], irregular: {}}
  expected: [computer, box, city]
- topic: the order of the rules
  input: {tokens: [hoping, hopping], lexicon: [hop, hope], irregular: {}}
  expected: [hope, hop]
- topic: the lexicon decides
  input: {tokens: [news, blorks, walked], lexicon: [new, news, walk], irregular: {}}
  expected: [news, blorks, walk]
