# The key accepts the answers of the paper, of Porter's later code and of NLTK's default on all of these.
- {topic: "step 1a: plurals", input: caresses}
- {topic: "step 1a: plurals", input: witnesses}
- {topic: "step 1a: plurals", input: berries}
- {topic: "step 1a: plurals", input: bodies}
- {topic: "step 1a: plurals", input: dogs}
- {topic: "step 1a: plurals", input: sisters}
- {topic: "step 1a: plurals", input: seasons}
- {topic: "step 1a: plurals", input: chess}
- {topic: "step 1a: plurals", input: brass}
- {topic: "step 1a: plurals", input: trees}

- {topic: "step 1b: eed", input: guaranteed}
- {topic: "step 1b: eed", input: disagreed}
- {topic: "step 1b: eed", input: decreed}
- {topic: "step 1b: eed", input: reseed}
- {topic: "step 1b: eed", input: speed}
- {topic: "step 1b: eed", input: bleed}
- {topic: "step 1b: eed", input: greed}

- {topic: "step 1b: ed and ing", input: jumped}
- {topic: "step 1b: ed and ing", input: wanted}
- {topic: "step 1b: ed and ing", input: lifting}
- {topic: "step 1b: ed and ing", input: bringing}
- {topic: "step 1b: ed and ing", input: cling}
- {topic: "step 1b: ed and ing", input: string}
- {topic: "step 1b: ed and ing", input: shred}
- {topic: "step 1b: ed and ing", input: sped}
- {topic: "step 1b: ed and ing", input: ring}
- {topic: "step 1b: ed and ing", input: echoed}
- {topic: "step 1b: ed and ing", input: glued}
- {topic: "step 1b: ed and ing", input: going}

- {topic: "repair: at, bl and iz", input: debated}
- {topic: "repair: at, bl and iz", input: floating}
- {topic: "repair: at, bl and iz", input: troubled}
- {topic: "repair: at, bl and iz", input: enabling}
- {topic: "repair: at, bl and iz", input: capsized}
- {topic: "repair: at, bl and iz", input: apologizing}

- {topic: "repair: double consonants", input: tanned}
- {topic: "repair: double consonants", input: stirring}
- {topic: "repair: double consonants", input: robbed}
- {topic: "repair: double consonants", input: admitted}
- {topic: "repair: double consonants", input: jogging}

- {topic: "repair: doubles that stay", input: swelling}
- {topic: "repair: doubles that stay", input: rolled}
- {topic: "repair: doubles that stay", input: crossing}
- {topic: "repair: doubles that stay", input: fizzed}
- {topic: "repair: doubles that stay", input: fleeing}
- {topic: "repair: doubles that stay", input: tattooed}

- {topic: "repair: short words", input: filing}
- {topic: "repair: short words", input: smiled}
- {topic: "repair: short words", input: scraping}
- {topic: "repair: short words", input: voted}
- {topic: "repair: short words", input: failing}
- {topic: "repair: short words", input: cooked}
- {topic: "repair: short words", input: hunted}
- {topic: "repair: short words", input: visited}
- {topic: "repair: short words", input: limiting}

- {topic: "repair: w, x and y", input: snowing}
- {topic: "repair: w, x and y", input: boxed}
- {topic: "repair: w, x and y", input: chewed}
- {topic: "repair: w, x and y", input: waxing}
- {topic: "repair: w, x and y", input: prayed}

- {topic: "repair only after a removal", input: mud}
- {topic: "repair only after a removal", input: plan}
- {topic: "repair only after a removal", input: boat}
- {topic: "repair only after a removal", input: inn}
- {topic: "repair only after a removal", input: quiz}
- {topic: "repair only after a removal", input: mops}
- {topic: "repair only after a removal", input: staff}
- {topic: "repair only after a removal", input: barked}

- {topic: "y as vowel and consonant", input: styled}
- {topic: "y as vowel and consonant", input: syncing}
- {topic: "y as vowel and consonant", input: hyped}
- {topic: "y as vowel and consonant", input: frying}
- {topic: "y as vowel and consonant", input: myths}
- {topic: "y as vowel and consonant", input: cyclically}
- {topic: "y as vowel and consonant", input: yelled}
- {topic: "y as vowel and consonant", input: yoked}
- {topic: "y as vowel and consonant", input: royalism}
- {topic: "y as vowel and consonant", input: yeed}
- {topic: "y as vowel and consonant", input: loyally}

- {topic: "step 1c", input: sunny}
- {topic: "step 1c", input: body}
- {topic: "step 1c", input: carrying}
- {topic: "step 1c", input: studied}
- {topic: "step 1c", input: envy}

- {topic: "step 2: ational to abli", input: sensational}
- {topic: "step 2: ational to abli", input: conditional}
- {topic: "step 2: ational to abli", input: frequency}
- {topic: "step 2: ational to abli", input: hesitancy}
- {topic: "step 2: ational to abli", input: digitizer}
- {topic: "step 2: ational to abli", input: comfortably}

- {topic: "step 2: alli to ousli", input: radically}
- {topic: "step 2: alli to ousli", input: differently}
- {topic: "step 2: alli to ousli", input: vilely}
- {topic: "step 2: alli to ousli", input: famously}

- {topic: "step 2: ization to alism", input: civilization}
- {topic: "step 2: ization to alism", input: predication}
- {topic: "step 2: ization to alism", input: operator}
- {topic: "step 2: ization to alism", input: feudalism}

- {topic: "step 2: iveness to biliti", input: decisiveness}
- {topic: "step 2: iveness to biliti", input: hopefulness}
- {topic: "step 2: iveness to biliti", input: callousness}
- {topic: "step 2: iveness to biliti", input: formality}
- {topic: "step 2: iveness to biliti", input: sensitivity}
- {topic: "step 2: iveness to biliti", input: sensibility}

- {topic: "step 2: the measure", input: ration}
- {topic: "step 2: the measure", input: station}
- {topic: "step 2: the measure", input: fancy}
- {topic: "step 2: the measure", input: really}
- {topic: "step 2: the measure", input: freely}
- {topic: "step 2: the measure", input: gently}
- {topic: "step 2: the measure", input: realism}
- {topic: "step 2: the measure", input: national}
- {topic: "step 2: the measure", input: creation}
- {topic: "step 2: the measure", input: oration}
- {topic: "step 2: the measure", input: fatalism}

- {topic: "one step after another", input: paintings}
- {topic: "one step after another", input: generators}
- {topic: "one step after another", input: tendencies}
- {topic: "one step after another", input: conditionals}
- {topic: "one step after another", input: liabilities}
- {topic: "one step after another", input: wedded}

- {topic: "nothing after step 2", input: adjustment}
- {topic: "nothing after step 2", input: goodness}
- {topic: "nothing after step 2", input: electrical}
- {topic: "nothing after step 2", input: probate}
- {topic: "nothing after step 2", input: adoptions}
- {topic: "nothing after step 2", input: controlling}
- {topic: "nothing after step 2", input: hopeful}
