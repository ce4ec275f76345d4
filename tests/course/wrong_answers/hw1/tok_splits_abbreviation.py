import re


def tokenize(text):
    toks = []
    pos = 0
    rules = [
        r"https?://\S+",
        r"[\w.-]+@[\w.-]*\w",
        r"rock 'n' roll",
        r"Ph\.D",
        r"[A-Z]+(&[A-Z]+)+",
        r"\d+/\d+/\d+",
        r"\$?\d+(\.\d+)?%?",
        r"[#@][^\W\d]\w*",
        r"[:;]-?[()]",
        r"\.\.\.",
        r"\w+(?=n['’]t)",
        r"n['’]t",
        r"['’](s|m|d|re|ve|ll)\b",
        r"\w+(-\w+)*",
        r"(?:[A-Z]\.){2,}",
        r".",
    ]
    while pos < len(text):
        if text[pos].isspace():
            pos += 1
            continue
        for r in rules:
            m = re.match(r, text[pos:])
            if m:
                toks.append(m[0])
                pos += m.end()
                break
    return toks
