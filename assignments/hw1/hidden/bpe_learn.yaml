- {topic: ties, input: {word_counts: {rs: 2, pq: 2, tu: 2}, k: 3}}

- {topic: exactly k merges, input: {word_counts: {planet: 4, plane: 3}, k: 0}}
- {topic: exactly k merges, input: {word_counts: {planet: 4, plane: 3}, k: 3}}
- {topic: exactly k merges, input: {word_counts: {planet: 4, plane: 3}, k: 2}}

- {topic: other scripts, input: {word_counts: {Été: 4, été: 3, 学生: 5, 学校: 2}, k: 6}}
