"""A lemmatizer written as a generator, with its guesses grouped by the token's ending."""


def guesses(word):
    if word.endswith("s"):
        three = {"ies": word[:-3] + "y", "ves": word[:-3] + "f"}.get(word[-3:])
        return [word[:-1], word.endswith("es") and word[:-2], three]
    for ending in ("ed", "ing"):
        if word.endswith(ending):
            base = word[: -len(ending)]
            doubled = len(base) > 1 and base[-1] == base[-2]
            return [base + "e", base, word.endswith("ied") and base[:-1] + "y", doubled and base[:-1]]
    return []


def lemmatize(tokens, lexicon, irregular):
    for token in tokens:
        known = [guess for guess in [token, *guesses(token)] if guess in lexicon]
        yield irregular.get(token, known[0] if known else token)
