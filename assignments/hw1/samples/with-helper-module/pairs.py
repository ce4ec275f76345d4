def count_pairs(corpus):
    counts = {}
    for word, n in corpus:
        for pair in zip(word, word[1:]):
            counts[pair] = counts.get(pair, 0) + n
    return counts


def replace_pair(word, pair):
    todo, done = word[::-1], []
    while todo:
        done.append(todo.pop())
        if todo and (done[-1], todo[-1]) == tuple(pair):
            done[-1] += todo.pop()
    return done
