"""Sample: prints where it should return, and returns the paragraph whole."""


def tokenize(text, *, lowercase, split_clitics, split_hyphens, keep_punctuation):
    print(text.split())


def count_words(tokens):
    print(len(tokens), len(set(tokens)))


def split_sentences(text):
    return [text]
