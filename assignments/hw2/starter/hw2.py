"""Homework 2. The handout has the rules; `python -m grader check` runs the public tests."""


def tokenize(
    text: str, *, lowercase: bool, split_clitics: bool, split_hyphens: bool, keep_punctuation: bool
) -> list[str]:
    """The text's tokens under the four choices."""
    raise NotImplementedError


def count_words(tokens: list[str]) -> tuple[int, int, float]:
    """The number of tokens, the number of types, and the type/token ratio (0.0 with no tokens)."""
    raise NotImplementedError


def text_size(text: str) -> tuple[int, int]:
    """The number of code points, and the number of bytes in UTF-8."""
    raise NotImplementedError


def zipf_points(tokens: list[str]) -> list[tuple[int, int]]:
    """(rank, frequency) for each type, the most frequent first. Ranks start at 1."""
    raise NotImplementedError


def heaps_points(tokens: list[str], step: int) -> list[tuple[int, int]]:
    """(tokens so far, types so far) after every `step` tokens."""
    raise NotImplementedError


def fit_power_law(points: list[tuple[float, float]]) -> tuple[float, float]:
    """(a, b) of y = a * x ** b, by ordinary least squares of log y on log x."""
    raise NotImplementedError


def learn_byte_bpe(text: str, k: int) -> list[tuple[int, int]]:
    """The first k merges over the text's UTF-8 bytes, as pairs of ids. The first merge makes id 256."""
    raise NotImplementedError


def encode_bytes(text: str, merges: list[tuple[int, int]]) -> list[int]:
    """The text's ids: its UTF-8 bytes, with the merges applied in order."""
    raise NotImplementedError


def decode_bytes(ids: list[int], merges: list[tuple[int, int]]) -> str:
    """The text that the ids stand for, with U+FFFD in place of bytes that are not UTF-8."""
    raise NotImplementedError


def split_sentences(text: str) -> list[str]:
    """The paragraph's sentences, unchanged but for the white space around them."""
    raise NotImplementedError
