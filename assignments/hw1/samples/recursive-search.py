from functools import cache
from math import log


def segment_chinese(text, word_counts):
    total = sum(word_counts.values())

    @cache
    def best(i):
        if i == len(text):
            return 0, []
        options = []
        for word in {text[i]} | {word for word in word_counts if text.startswith(word, i)}:
            score, rest = best(i + len(word))
            options.append((score + log(word_counts.get(word, 1) / total), [word] + rest))
        return max(options)

    return best(0)[1]


RULES = {"s": "", "es": "", "ies": "y", "ves": "f", "ed": "e", "ed": "", "ied": "y", "ing": "e", "ing": ""}


def lemma(word, lexicon):
    guesses = [word] + [word[: -len(end)] + new for end, new in RULES.items() if word.endswith(end)]
    for end in ("ed", "ing"):
        if word.endswith(end) and word[-len(end) - 2 : -len(end) - 1] == word[-len(end) - 1 : -len(end)]:
            guesses.append(word[: -len(end) - 1])
    return ([guess for guess in guesses if guess in lexicon] or [word])[0]


def lemmatize(tokens, lexicon, irregular):
    return [irregular.get(word, lemma(word, lexicon)) for word in tokens]
