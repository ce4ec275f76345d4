- {topic: step 1a, input: grasses, expected: grass}
- {topic: step 1a leaves ss, input: miss, expected: miss}
- {topic: step 1a takes only the last s, input: sons, expected: son}
- {topic: step 1b, input: motoring, expected: motor}
- {topic: step 1b tries one rule, input: feed, expected: feed}
- {topic: conditions are about the base, input: sing, expected: sing}
- {topic: repair only after a removal, input: cats, expected: cat}
- {topic: repair after at, input: rotated}
- {topic: repair of a double consonant, input: hopping, expected: hop}
- {topic: two consonants are no double, input: walked, expected: walk}
- {topic: doubles that stay, input: falling, expected: fall}
- {topic: repair of a short word, input: hoping, expected: hope}
- {topic: no repair of a long word, input: opened, expected: open}
- {topic: no repair after x, input: fixing, expected: fix}
- {topic: y as a vowel, input: typing, expected: type}
- {topic: step 1c, input: happy, expected: happi}
- {topic: step 1c needs a vowel, input: sky, expected: sky}
- {topic: one step after another, input: organizations}
# {% if options.porter_steps >= 2 %}
- {topic: step 2, input: relational}
- {topic: step 2 needs m > 0, input: really, expected: realli}
# {% endif %}
# {% if options.porter_steps >= 3 %}
- {topic: step 3, input: kindness, expected: kind}
# {% endif %}
# {% if options.porter_steps >= 4 %}
- {topic: step 4, input: adoption, expected: adopt}
- {topic: step 4 needs m > 1, input: paper, expected: paper}
# {% endif %}
# {% if options.porter_steps >= 5 %}
- {topic: step 5, input: cease, expected: ceas}
# {% endif %}
