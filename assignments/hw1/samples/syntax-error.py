def tokenize(text)
    return text.split()


def normalize(tokens):
    return [word.lower() for word in tokens if any(map(str.isalnum, word))]


def segment_chinese(text, word_counts):
    words = []
    while text:
        size = max([1] + [len(word) for word in word_counts if text.startswith(word)])
        words.append(text[:size])
        text = text[size:]
    return words
