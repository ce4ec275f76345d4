import math
import re
from collections import Counter

from bs4 import BeautifulSoup

APOSTROPHE = "['’]"
KINDS = [
    r"https?://\S+",
    r"[\w.-]+@[\w-]+(?:\.[\w-]+)+",
    r"[@#]\w+",
    r"[:;]-?[)(]",
    r"rock 'n' roll",
    r"Ph\.D|(?:[A-Z]\.){2,}|[A-Z]+&[A-Z]+",
    r"\d+/\d+/\d+|\$?\d+(?:\.\d+)?%?",
    rf"\w+(?=n{APOSTROPHE}t)|n{APOSTROPHE}t|{APOSTROPHE}(?:re|ve|ll|[smd])\b",
    r"\w+(?:-\w+)*",
    r"\.{3}|\S",
]


def tokenize(text):
    return [match.group() for match in re.finditer("|".join(KINDS), text)]


def normalize(tokens):
    return [t.lower() for t in tokens if re.search(r"[^\W_]", t)]


def page_vocabulary(html):
    return sorted(set(normalize(tokenize(BeautifulSoup(html, "html.parser").get_text(" ")))))


def cv(w):
    out = ""
    for c in w:
        out += "v" if c in "aeiou" or (c == "y" and out[-1:] == "c") else "c"
    return out


OLD = "ational tional enci anci izer abli alli entli eli ousli ization ation ator alism iveness fulness ousness aliti iviti biliti"
NEW = "ate tion ence ance ize able al ent e ous ize ate ate al ive ful ous al ive ble"


def stem(w):
    if w.endswith(("sses", "ies")):
        w = w[:-2]
    elif w.endswith("s") and not w.endswith("ss"):
        w = w[:-1]
    if w.endswith("eed"):
        if "vc" in cv(w[:-3]):
            w = w[:-1]
    elif (base := re.sub("(ed|ing)$", "", w)) != w and "v" in cv(base):
        w = base
        if re.search("(at|bl|iz)$", w):
            w += "e"
        elif re.search(r"([^aeioulsz])\1$", w):
            w = w[:-1]
        elif re.fullmatch("c+vc", cv(w)) and w[-1] not in "wxy":
            w += "e"
    if w.endswith("y") and "v" in cv(w[:-1]):
        w = w[:-1] + "i"
    for old, new in zip(OLD.split(), NEW.split()):
        if w.endswith(old):
            return w[: -len(old)] + new if "vc" in cv(w[: -len(old)]) else w
    return w


RULES = [("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ed", "e"), ("ed", ""), ("ied", "y"), ("ing", "e"),
         ("ing", ""), (r"(.)\1(ed|ing)", r"\1")]


def lemmatize(tokens, lexicon, irregular):
    def lemma(t):
        options = [t] + [re.sub(old + "$", new, t) for old, new in RULES]
        return next((option for option in options if option in lexicon), t)

    return [irregular[t] if t in irregular else lemma(t) for t in tokens]


def apply(symbols, a, b):
    out = []
    for s in symbols:
        if out and out[-1] == a and s == b:
            out[-1] = a + b
        else:
            out.append(s)
    return out


def learn_bpe(word_counts, k):
    words = {w: list(w + "_") for w in word_counts}
    merges = []
    while len(merges) < k:
        pairs = Counter()
        for w, s in words.items():
            for pair in zip(s, s[1:]):
                pairs[pair] += word_counts[w]
        if not pairs:
            break
        merges.append(pairs.most_common(1)[0][0])
        words = {w: apply(s, *merges[-1]) for w, s in words.items()}
    return merges


def encode_bpe(word, merges):
    symbols = list(word + "_")
    for a, b in merges:
        symbols = apply(symbols, a, b)
    return symbols


def segment_chinese(text, word_counts):
    total, longest = sum(word_counts.values()), max(map(len, word_counts))
    cost, back = [0.0] + [math.inf] * len(text), [0] * (len(text) + 1)
    for j in range(1, len(text) + 1):
        for i in range(max(0, j - longest), j):
            count = word_counts.get(text[i:j], 1 if j - i == 1 else 0)
            if count and cost[i] - math.log(count / total) < cost[j]:
                cost[j], back[j] = cost[i] - math.log(count / total), i
    words, j = [], len(text)
    while j:
        words.append(text[back[j] : j])
        j = back[j]
    return words[::-1]
