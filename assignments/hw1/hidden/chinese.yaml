- {topic: the shortest texts, input: {text: "", word_counts: {今天: 9}}}
- {topic: the shortest texts, input: {text: 朋友, word_counts: {朋友: 4}}}

# The two paths differ by a factor of less than 2, so the count must be 1 exactly.
- {topic: an unknown character counts 1, input: {text: 和平常, word_counts: {和: 2, 和平: 7, 平常: 3}}}
- {topic: an unknown character counts 1, input: {text: 和平常, word_counts: {和: 2, 和平: 5, 平常: 3}}}
- {topic: an unknown character counts 1, input: {text: 甲乙是, word_counts: {是: 500000}}}

# 6 × 7 beats 2 × total only while the total is below 21.
- {topic: dividing by the total, input: {text: 将来, word_counts: {将: 6, 来: 7, 将来: 2, 是: 5}}}
- {topic: dividing by the total, input: {text: 将来, word_counts: {将: 6, 来: 7, 将来: 2, 是: 7}}}
- {topic: dividing by the total, input: {text: 甲乙将来丙丁, word_counts: {将: 6, 来: 7, 将来: 2, 是: 5}}}

- {topic: ties, input: {text: 哈哈哈, word_counts: {哈: 2, 哈哈: 6}}}
- {topic: ties, input: {text: 白天鹅, word_counts: {白: 3, 天鹅: 4, 白天: 6, 鹅: 2}}}
