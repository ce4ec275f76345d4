def lemmatize(tokens, lexicon, irregular):
    L = set(lexicon)

    def one(t):
        if t in irregular:
            return irregular[t]
        for a, b in [
            ("s", ""),
            ("es", ""),
            ("ies", "y"),
            ("ves", "f"),
            ("ed", "e"),
            ("ed", ""),
            ("ied", "y"),
            ("ing", "e"),
            ("ing", ""),
        ]:
            if t.endswith(a) and t[: -len(a)] + b in L:
                return t[: -len(a)] + b
        for a in ("ed", "ing"):
            s = t[: -len(a)]
            if t.endswith(a) and len(s) > 1 and s[-1] == s[-2] and s[:-1] in L:
                return s[:-1]
        return t

    return tuple(one(t) for t in tokens)
