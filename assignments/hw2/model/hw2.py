"""Homework 2: a model answer."""

import math
import re
from collections import Counter
from itertools import pairwise
from statistics import linear_regression

WORD_OR_MARK = re.compile(r"\w+(?:['’-]\w+)*|\S")
CLITIC = re.compile(r"(n['’]t|['’](?:s|m|d|re|ve|ll))$", re.IGNORECASE)


def tokenize(
    text: str, *, lowercase: bool, split_clitics: bool, split_hyphens: bool, keep_punctuation: bool
) -> list[str]:
    """The text's tokens under the four choices."""
    tokens = WORD_OR_MARK.findall(text)
    if split_hyphens:
        tokens = [piece for token in tokens for piece in re.split("(-)", token) if piece]
    if split_clitics:
        tokens = [piece for token in tokens for piece in CLITIC.split(token) if piece]
    if not keep_punctuation:
        tokens = [token for token in tokens if any(character.isalnum() for character in token)]
    if lowercase:
        tokens = [token.lower() for token in tokens]
    return tokens


def count_words(tokens: list[str]) -> tuple[int, int, float]:
    """The number of tokens, the number of types, and the type/token ratio."""
    types = len(set(tokens))
    return len(tokens), types, types / len(tokens) if tokens else 0.0


def text_size(text: str) -> tuple[int, int]:
    """The number of code points, and the number of bytes in UTF-8."""
    return len(text), len(text.encode("utf-8"))


def zipf_points(tokens: list[str]) -> list[tuple[int, int]]:
    """(rank, frequency) for each type, the most frequent first."""
    return list(enumerate(sorted(Counter(tokens).values(), reverse=True), start=1))


def heaps_points(tokens: list[str], step: int) -> list[tuple[int, int]]:
    """(tokens so far, types so far) after every `step` tokens."""
    seen = set()
    points = []
    for length, token in enumerate(tokens, start=1):
        seen.add(token)
        if length % step == 0:
            points.append((length, len(seen)))
    return points


def fit_power_law(points: list[tuple[float, float]]) -> tuple[float, float]:
    """(a, b) of y = a * x ** b, by least squares on the logarithms."""
    slope, intercept = linear_regression([math.log(x) for x, _ in points], [math.log(y) for _, y in points])
    return math.exp(intercept), slope


def merge(ids: list[int], pair: tuple[int, int], new_id: int) -> list[int]:
    """Replace each occurrence of the pair, from left to right."""
    merged: list[int] = []
    for current in ids:
        if merged and (merged[-1], current) == pair:
            merged[-1] = new_id
        else:
            merged.append(current)
    return merged


def learn_byte_bpe(text: str, k: int) -> list[tuple[int, int]]:
    """The first k merges over the text's UTF-8 bytes."""
    ids = list(text.encode("utf-8"))
    merges = []
    for new_id in range(256, 256 + k):
        counts = Counter(pairwise(ids))
        if not counts:
            break
        best = max(counts, key=counts.__getitem__)
        merges.append(best)
        ids = merge(ids, best, new_id)
    return merges


def encode_bytes(text: str, merges: list[tuple[int, int]]) -> list[int]:
    """The text's ids."""
    ids = list(text.encode("utf-8"))
    for new_id, pair in enumerate(merges, start=256):
        ids = merge(ids, pair, new_id)
    return ids


def decode_bytes(ids: list[int], merges: list[tuple[int, int]]) -> str:
    """The text that the ids stand for."""
    vocabulary = [bytes([value]) for value in range(256)]
    for left, right in merges:
        vocabulary.append(vocabulary[left] + vocabulary[right])
    return b"".join(vocabulary[index] for index in ids).decode("utf-8", errors="replace")


# A word that ends in final marks and perhaps closing quotes, and the first letter or digit of what comes next.
CANDIDATE = re.compile(r"""(?<!\S)["'“‘(\[]*(?P<word>\S*[.?!…])(?P<closers>["'”’)\]]*)(?=\s+[^\w\s]*(?P<next>\w?))""")
# Something always follows a title or an initial. Other abbreviations can end a sentence too.
LEADS_ON = re.compile(
    r"(Mr|Mrs|Ms|Dr|Prof|Rev|Fr|Sen|Rep|Gov|Gen|Col|Maj|Capt|Lt|Sgt|Mt|St|Asst|vs|cf|e\.g|i\.e|[A-HJ-Z])\."
)
ABBREVIATION = re.compile(
    r"(\w{1,2}(\.[a-z]{1,2})+|inc|ltd|co|corp|bros|jr|sr|ave|rd|dept|etc|al|approx|no|p|pp|vol|figs?|eq|sec|ref|ext|hrs"
    r"|jan|feb|aug|sept?|oct|nov|dec)\.",
    re.IGNORECASE,
)


def ends_sentence(word: str, closers: str, following: str) -> bool:
    """Whether a sentence ends with this word, given the first letter or digit after it."""
    if closers or word.endswith(("...", "…")) or ABBREVIATION.fullmatch(word):
        return following.isupper()
    return not LEADS_ON.fullmatch(word)


def split_sentences(text: str) -> list[str]:
    """The text's sentences, unchanged but for the white space around them."""
    ends = [found.end() for found in CANDIDATE.finditer(text) if ends_sentence(*found.groups())]
    pieces = [text[start:end].strip() for start, end in pairwise([0, *ends, len(text)])]
    return [piece for piece in pieces if piece]
