import re


def tokenize(text, *, lowercase, split_clitics, split_hyphens, keep_punctuation):
    inner = "".join(c for c, s in (("'", split_clitics), ("-", split_hyphens)) if not s)
    pat = r"'?\w+" + (rf"(?:[{inner}]\w+)*" if inner else "")
    if keep_punctuation:
        pat += r"|[^\w\s]"
    return tuple(t.lower() if lowercase else t for t in re.findall(pat, text))
