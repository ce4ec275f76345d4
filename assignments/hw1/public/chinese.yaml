# Any path as probable as the best one passes. `expected` is just one right answer.
- topic: three words
  input: {text: 姚明进入总决赛, word_counts: {姚明: 5, 进入: 8, 总决赛: 4, 总: 3, 决赛: 3}}
  expected: [姚明, 进入, 总决赛]
- topic: five words
  input: {text: 姚明进入总决赛, word_counts: {姚: 2, 明: 4, 进入: 8, 总: 3, 决赛: 3}}
  expected: [姚, 明, 进入, 总, 决赛]
- topic: seven characters
  input: {text: 姚明进入总决赛, word_counts: {的: 9}}
  expected: [姚, 明, 进, 入, 总, 决, 赛]
- topic: the counts favour the octopus
  input: {text: 日文章鱼怎么说, word_counts: {日文: 10, 章鱼: 10, 日: 10, 文章: 10, 鱼: 10, 怎么: 5, 说: 5}}
  expected: [日文, 章鱼, 怎么, 说]
- topic: the counts favour the essay
  input: {text: 日文章鱼怎么说, word_counts: {日文: 1, 章鱼: 1, 日: 10, 文章: 10, 鱼: 10, 怎么: 5, 说: 5}}
  expected: [日, 文章, 鱼, 怎么, 说]
- topic: unknown characters in a row
  input: {text: 猫狗很多, word_counts: {很多: 40, 的: 50000}}
  expected: [猫, 狗, 很多]
- topic: a long word and unknown characters
  input: {text: 去北京大学玩, word_counts: {北京: 30, 大学: 20, 北京大学: 15}}
  expected: [去, 北京大学, 玩]
