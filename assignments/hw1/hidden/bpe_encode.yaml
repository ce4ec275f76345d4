- {topic: no merge applies, input: {word: fig, merges: []}}
- {topic: no merge applies, input: {word: q, merges: [[t, h], [th, e]]}}

- {topic: the end marker, input: {word: seas, merges: [[s, _]]}}
- {topic: the end marker, input: {word: eye, merges: [[y, e], [ye, _]]}}
- {topic: the end marker, input: {word: o, merges: [[o, _]]}}

- {topic: merges that build on merges, input: {word: string, merges: [[s, t], [i, n], [st, r], [in, g], [str, ing]]}}
- {topic: merges that build on merges, input: {word: walks, merges: [[l, k], [a, lk], [w, alk]]}}

- {topic: merges that the word does not use, input: {word: mint, merges: [[o, u], [i, n], [ou, t], [e, d], [m, in]]}}

- {topic: the order of the merges, input: {word: then, merges: [[h, e], [t, h], [e, n]]}}
- {topic: the order of the merges, input: {word: stop, merges: [[o, p], [t, o], [s, t], [s, to], [sto, p]]}}
- {topic: the order of the merges, input: {word: rain, merges: [[i, n], [r, a], [a, i], [ra, i]]}}

- {topic: only whole symbols merge, input: {word: chat, merges: [[c, h], [h, a]]}}
- {topic: only whole symbols merge, input: {word: pink, merges: [[i, n], [p, i]]}}

- {topic: every occurrence, input: {word: bananas, merges: [[a, n]]}}
- {topic: every occurrence, input: {word: couscous, merges: [[o, u], [c, ou], [cou, s]]}}

- {topic: runs of one letter, input: {word: brrr, merges: [[r, r]]}}
- {topic: runs of one letter, input: {word: nooooo, merges: [[o, o], [oo, oo]]}}

- {topic: punctuation and other characters, input: {word: "ex.e.", merges: [[e, .]]}}
- {topic: punctuation and other characters, input: {word: "(c++)$1", merges: [[+, +], [(, c], [$, "1"]]}}
- {topic: punctuation and other characters, input: {word: Été学生, merges: [[é, t], [t, é], [学, 生]]}}
