"""The core parts. Symbols are kept in one string, with spaces between them."""
import collections
import re
import string


def tokenize(text):
    pattern = r"""https?://\S+ | [\w.-]+@[\w.-]*\w | [@\#]\w+ | [:;]-?[()] | rock\ 'n'\ roll
        | Ph\.D | (?:[A-Z]\.){2,} | [A-Z]+&[A-Z]+ | \d+/\d+/\d+ | \$?\d+(?:\.\d+)?%?
        | \w+(?=n't) | n't | '(?:s|m|d|re|ve|ll)\b | \w+(?:-\w+)* | \.\.\. | [^\w\s]"""
    return re.findall(pattern, text, re.X)


def normalize(tokens):
    return [token.lower() for token in tokens if not all(c in string.punctuation for c in token)]


def get_stats(vocab):
    pairs = collections.defaultdict(int)
    for word, freq in vocab.items():
        symbols = word.split()
        for i in range(len(symbols) - 1):
            pairs[symbols[i], symbols[i + 1]] += freq
    return pairs


def learn_bpe(word_counts, k):
    vocab = {" ".join(word) + " _": freq for word, freq in word_counts.items()}
    merges = []
    for _ in range(k):
        pairs = get_stats(vocab)
        if not pairs:
            break
        best = max(pairs, key=pairs.get)
        vocab = {word.replace(" ".join(best), "".join(best)): freq for word, freq in vocab.items()}
        merges.append(best)
    return merges


def encode_bpe(word, merges):
    word = " ".join(word) + " _"
    for a, b in merges:
        word = word.replace(a + " " + b, a + b)
    return word.split()
