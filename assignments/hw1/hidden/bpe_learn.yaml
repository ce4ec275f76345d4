- {topic: the first merge, input: {word_counts: {pin: 4, tip: 2, pig: 3}, k: 1}}
- {topic: the first merge, input: {word_counts: {moon: 3, mood: 2, zoo: 4}, k: 1}}

- {topic: word counts, input: {word_counts: {fox: 20, dig: 2, dim: 2, din: 2, dip: 2}, k: 2}}
- {topic: word counts, input: {word_counts: {sun: 3, sum: 3, sub: 3, oak: 7}, k: 1}}

- {topic: the end marker, input: {word_counts: {cats: 4, dogs: 3, hens: 2}, k: 2}}
- {topic: the end marker, input: {word_counts: {x: 6, y: 4, z: 2}, k: 3}}

- {topic: merges that build on merges, input: {word_counts: {string: 7, strong: 5, strap: 3, stop: 2}, k: 7}}
- {topic: merges that build on merges, input: {word_counts: {walk: 9, walked: 4, talked: 6, talks: 2}, k: 8}}

- {topic: only whole symbols merge, input: {word_counts: {o: 19, to: 4, top: 7}, k: 4}}
- {topic: only whole symbols merge, input: {word_counts: {hen: 2, hex: 6, hey: 6, enx: 4, eny: 4, end: 3}, k: 12}}
- {topic: only whole symbols merge, input: {word_counts: {n: 30, in: 3, ink: 5, inn: 4, pin: 2}, k: 7}}

- {topic: a pair several times in one word, input: {word_counts: {murmur: 3, it: 5}, k: 3}}
- {topic: a pair several times in one word, input: {word_counts: {hahaha: 4, hat: 2, go: 7}, k: 5}}
- {topic: a pair several times in one word, input: {word_counts: {nono: 5, not: 3, nod: 2}, k: 5}}

- {topic: runs of one letter, input: {word_counts: {zzz: 6, zzt: 3, zzp: 2}, k: 5}}
- {topic: runs of one letter, input: {word_counts: {mmm: 2, up: 3}, k: 4}}
- {topic: runs of one letter, input: {word_counts: {ooooo: 4, oooh: 3, ooh: 2}, k: 6}}

- {topic: pairs stay inside words, input: {word_counts: {e: 5, u: 4, eu: 2}, k: 3}}
- {topic: pairs stay inside words, input: {word_counts: {go: 8, on: 7, no: 3}, k: 5}}

- {topic: ties, input: {word_counts: {rs: 2, pq: 2, tu: 2}, k: 5}}

- {topic: exactly k merges, input: {word_counts: {planet: 4, plane: 3}, k: 0}}
- {topic: exactly k merges, input: {word_counts: {planet: 4, plane: 3}, k: 3}}
- {topic: exactly k merges, input: {word_counts: {planet: 4, plane: 3}, k: 2}}

- {topic: pairs that occur once, input: {word_counts: {fjord: 1}, k: 4}}
- {topic: pairs that occur once, input: {word_counts: {elm: 3, yew: 1}, k: 6}}

- {topic: running out of pairs, input: {word_counts: {ox: 3, axe: 2}, k: 40}}
- {topic: running out of pairs, input: {word_counts: {q: 2}, k: 2}}
- {topic: running out of pairs, input: {word_counts: {}, k: 3}}

- {topic: punctuation and other characters, input: {word_counts: {"e.g": 9, "e.t": 5, egg: 4, ego: 3}, k: 9}}
- {topic: punctuation and other characters, input: {word_counts: {"c++": 5, "(c)": 4, "c*": 3, "$1": 2}, k: 9}}
- {topic: punctuation and other characters, input: {word_counts: {Été: 4, été: 3, 学生: 5, 学校: 2}, k: 8}}
