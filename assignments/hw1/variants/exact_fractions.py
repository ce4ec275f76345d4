"""The best path found forwards, with exact fractions for logarithms. Ties go to the shorter last word."""

from fractions import Fraction


def segment_chinese(text, word_counts):
    total = sum(word_counts.values())
    best = [(Fraction(1), ())]
    for end in range(1, len(text) + 1):
        last_words = [text[end - 1], *(word for word in word_counts if text.endswith(word, 0, end))]
        paths = [
            (best[end - len(word)][0] * Fraction(word_counts.get(word, 1), total), (*best[end - len(word)][1], word))
            for word in last_words
        ]
        best.append(max(paths, key=lambda path: path[0]))
    return best[-1][1]
