import nltk

nltk.download("punkt")
corpus = open("/Users/me/Desktop/shakespeare.txt").read()


def normalize(tokens):
    print("normalizing", tokens)
    return [t.lower() for t in tokens if any(c.isalnum() for c in t)]


print(normalize(corpus.split())[:20])


def encode_bpe(word, merges):
    pieces = list(word) + ["_"]
    for left, right in merges:
        i = 0
        while i < len(pieces) - 1:
            if pieces[i] == left and pieces[i + 1] == right:
                pieces[i] += pieces.pop(i + 1)
            i += 1
    return pieces


print(encode_bpe("lower", [("e", "r")]))
