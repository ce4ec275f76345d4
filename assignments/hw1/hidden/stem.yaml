# The key accepts the answers of the paper, of Porter's later code and of NLTK's default on all of these.
- {topic: words that start with a vowel or y, input: echoed}
- {topic: words that start with a vowel or y, input: enabling}
- {topic: words that start with a vowel or y, input: oration}
- {topic: words that start with a vowel or y, input: envy}
- {topic: words that start with a vowel or y, input: yelled}
- {topic: words that start with a vowel or y, input: yoked}
- {topic: words that start with a vowel or y, input: yeed}

- {topic: a suffix whose letters occur twice, input: bringing}
- {topic: a suffix whose letters occur twice, input: wedded}
- {topic: a suffix whose letters occur twice, input: reseed}
