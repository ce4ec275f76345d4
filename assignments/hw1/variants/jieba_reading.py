"""jieba's own reading: an unknown character is offered only where no word starts. It tries every end of a word."""

from math import log


def segment_chinese(text, word_counts):
    size, total = len(text), log(sum(word_counts.values()))
    route = {size: (0, 0)}
    for i in range(size - 1, -1, -1):
        ends = [j for j in range(i + 1, size + 1) if text[i:j] in word_counts] or [i + 1]
        route[i] = max((log(word_counts.get(text[i:j], 1)) - total + route[j][0], j) for j in ends)
    i = 0
    while i < size:
        yield text[i : route[i][1]]
        i = route[i][1]
