- {topic: words of the dictionary, input: {text: 今天天气很好, word_counts: {今天: 9, 天气: 7, 很: 8, 好: 6}}}
- {topic: words of the dictionary, input: {text: "", word_counts: {今天: 9}}}
- {topic: words of the dictionary, input: {text: 朋友, word_counts: {朋友: 4}}}

- {topic: unknown characters, input: {text: 猫和狗喜欢雪, word_counts: {喜欢: 6, 电视机: 2}}}
- {topic: unknown characters, input: {text: 龘, word_counts: {喜欢: 6}}}

# The two paths differ by a factor of less than 2, so the count must be 1 exactly.
- {topic: an unknown character counts 1, input: {text: 和平常, word_counts: {和: 2, 和平: 7, 平常: 3}}}
- {topic: an unknown character counts 1, input: {text: 和平常, word_counts: {和: 2, 和平: 5, 平常: 3}}}

- {topic: the longest word is not always best, input: {text: 研究生命, word_counts: {研究: 20, 研究生: 6, 生命: 15, 命: 2}}}
- {topic: the longest word is not always best, input: {text: 结合成分子, word_counts: {结合: 9, 合成: 4, 成分: 5, 分子: 9, 成: 8, 结: 1, 子: 2}}}
- {topic: the longest word is not always best, input: {text: 马上来, word_counts: {马: 2, 马上: 30, 上来: 4, 来: 20}}}

- {topic: the counts decide, input: {text: 才能, word_counts: {才: 40, 能: 50, 才能: 3}}}
- {topic: the counts decide, input: {text: 才能, word_counts: {才: 40, 能: 50, 才能: 30}}}

# 6 × 7 beats 2 × total only while the total is below 21.
- {topic: dividing by the total, input: {text: 将来, word_counts: {将: 6, 来: 7, 将来: 2, 是: 5}}}
- {topic: dividing by the total, input: {text: 将来, word_counts: {将: 6, 来: 7, 将来: 2, 是: 7}}}
- {topic: dividing by the total, input: {text: 甲乙将来丙丁, word_counts: {将: 6, 来: 7, 将来: 2, 是: 5}}}

- {topic: a word whose beginning is no word, input: {text: 吃巧克力吧, word_counts: {吃: 5, 巧克力: 3, 吧: 4, 乌鲁木齐市: 1}}}
- {topic: a word whose beginning is no word, input: {text: 马来西亚人, word_counts: {马: 3, 马来西亚: 5, 人: 9}}}

- {topic: long words, input: {text: 在香港特别行政区住, word_counts: {香港: 9, 特别: 7, 行政: 4, 区: 5, 香港特别行政区: 6}}}
- {topic: long words, input: {text: 联合国教育科学及文化组织, word_counts: {联合国: 5, 教育: 9, 联合国教育科学及文化组织: 2}}}

- {topic: ties, input: {text: 哈哈哈, word_counts: {哈: 2, 哈哈: 6}}}
- {topic: ties, input: {text: 白天鹅, word_counts: {白: 3, 天鹅: 4, 白天: 6, 鹅: 2}}}
