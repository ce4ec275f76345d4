"""A right answer written from the handout alone, before its author had seen any test: plain and naive."""

import math
import re

CLITICS = ["n't", "'s", "'m", "'d", "'re", "'ve", "'ll"]


def tokenize(text, *, lowercase, split_clitics, split_hyphens, keep_punctuation):
    tokens = []
    for word in re.findall(r"\w+(?:['-]\w+)*|\S", text):
        ending = []
        for clitic in CLITICS:
            if split_clitics and not ending and word.lower().endswith(clitic):
                word, ending = word[: -len(clitic)], [word[-len(clitic) :]]
        tokens += re.split("(-)", word) if split_hyphens else [word]
        tokens += ending
    if not keep_punctuation:
        tokens = [token for token in tokens if any(character.isalnum() for character in token)]
    return [token.lower() if lowercase else token for token in tokens if token]


def count_words(tokens):
    if not tokens:
        return 0, 0, 0.0
    return len(tokens), len(set(tokens)), len(set(tokens)) / len(tokens)


def text_size(text):
    return len(text), len(text.encode("utf-8"))


def zipf_points(tokens):
    counts = sorted((tokens.count(word) for word in set(tokens)), reverse=True)
    return [(i + 1, counts[i]) for i in range(len(counts))]


def heaps_points(tokens, step):
    return [(n, len(set(tokens[:n]))) for n in range(step, len(tokens) + 1, step)]


def fit_power_law(points):
    xs = [math.log10(x) for x, _ in points]
    ys = [math.log10(y) for _, y in points]
    n = len(points)
    slope = (n * sum(xs[i] * ys[i] for i in range(n)) - sum(xs) * sum(ys)) / (n * sum(x * x for x in xs) - sum(xs) ** 2)
    return 10 ** ((sum(ys) - slope * sum(xs)) / n), slope


def apply_merge(ids, pair, new_id):
    position = 0
    while position < len(ids) - 1:
        if (ids[position], ids[position + 1]) == pair:
            ids[position : position + 2] = [new_id]
        position += 1


def learn_byte_bpe(text, k):
    ids = list(text.encode("utf-8"))
    merges = []
    while len(merges) < k and len(ids) > 1:
        pairs = [(ids[i], ids[i + 1]) for i in range(len(ids) - 1)]
        best = max(sorted(set(pairs)), key=pairs.count)
        apply_merge(ids, best, 256 + len(merges))
        merges.append(best)
    return merges


def encode_bytes(text, merges):
    ids = list(text.encode("utf-8"))
    for number, pair in enumerate(merges):
        apply_merge(ids, pair, 256 + number)
    return ids


def decode_bytes(ids, merges):
    def spell(symbol):
        if symbol < 256:
            return bytes([symbol])
        left, right = merges[symbol - 256]
        return spell(left) + spell(right)

    return b"".join(spell(symbol) for symbol in ids).decode("utf-8", errors="replace")


NEVER_LAST = """Mr Mrs Ms Dr Prof Sgt Capt Col Gen Lt Maj Cpl Pvt Adm Cmdr Rev Fr Hon Sen Rep Gov Pres Supt Det Insp Mt
Messrs Mme e.g i.e E.g I.e cf Cf vs v viz mr mrs dr prof"""
BEFORE_NUMBER = """jan feb mar apr jun jul aug sep sept oct nov dec fig figs eq eqs no nos vol p pp ch sec art ref
tab approx ca c ext tel rm apt est"""
MAYBE_LAST = """inc ltd co corp bros jr sr st ave blvd rd dept univ etc al ft oz lb lbs hr hrs min ph.d esq assn govt
calif mon tue tues thu thurs fri jan feb aug sept oct nov dec approx misc tbsp tsp"""
OPENERS = """The A An I He She It We They You This That These Those There Then But And So Yet In On At If When While
After Before As For What Why How Who Where His Her Its Our Their My Your No Nobody Some Most All Both Each Please
However Now Do Did Is Are Was Can Let Mr Mrs Ms Dr Everyone Many To By With Not Thanks"""


def is_break(word, following):
    marked = word.rstrip("\"'”’)]")
    next_word = re.match(r"\W*(\w*)", following).group(1)
    goes_on = next_word[:1].islower()
    if not marked.endswith((".", "?", "!", "…")):
        return False
    if marked != word or marked.endswith(("...", "…")):
        return not goes_on
    if not marked.endswith("."):
        return True
    bare = marked[:-1].lstrip("\"'“‘([")
    if bare in NEVER_LAST.split():
        return False
    if bare.lower() in BEFORE_NUMBER.split() and next_word[:1].isdigit():
        return False
    initial = len(bare) == 1 and bare.isupper() and bare != "I"
    if initial or bare.lower() in MAYBE_LAST.split() or re.fullmatch(r"(?:[A-Za-z]\.)+[A-Za-z]", bare):
        return next_word in OPENERS.split() and not re.fullmatch(r"[A-Z]\.", following)
    return True


def split_sentences(text):
    words = list(re.finditer(r"\S+", text))
    sentences, start = [], 0
    for i in range(len(words) - 1):
        if is_break(words[i].group(), words[i + 1].group()):
            sentences.append(text[start : words[i].end()].strip())
            start = words[i].end()
    return [*sentences, text[start:].strip()]
