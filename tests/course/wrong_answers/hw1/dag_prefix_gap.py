from math import log


def segment_chinese(text, word_counts):
    total = sum(word_counts.values())
    paths = [(0, [])]
    for end in range(1, len(text) + 1):
        start, found = end - 1, []
        while start >= 0 and (start == end - 1 or text[start:end] in word_counts):
            score, words = paths[start]
            found.append((score + log(word_counts.get(text[start:end], 1) / total), [*words, text[start:end]]))
            start -= 1
        paths.append(max(found))
    return paths[-1][1]
