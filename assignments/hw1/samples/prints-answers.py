def tokenize(text):
    print(text.split())


def normalize(tokens):
    for token in tokens:
        print(token.lower())


def encode_bpe(word, merges):
    pass
