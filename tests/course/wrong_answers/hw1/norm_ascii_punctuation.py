import string


def normalize(tokens):
    return [t.lower() for t in tokens if t.strip(string.punctuation)]
