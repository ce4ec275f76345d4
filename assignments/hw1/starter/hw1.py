"""Homework 1: from text to tokens.

Replace each `raise NotImplementedError` with your code. The handout has the rules. Add any helpers you like.
"""


def tokenize(text: str) -> list[str]:
    """The tokens of the text, in order: "Well, hello!" gives ["Well", ",", "hello", "!"]."""
    raise NotImplementedError


def normalize(tokens: list[str]) -> list[str]:
    """The tokens in lower case, without those that have no letter or digit."""
    raise NotImplementedError


def page_vocabulary(html: str) -> list[str]:
    """The word types of a web page, normalized and sorted."""
    raise NotImplementedError


def stem(word: str) -> str:
    """The word after Porter's 1980 algorithm, up to and including step {{ options.porter_steps }}."""
    raise NotImplementedError


def lemmatize(tokens: list[str], lexicon: list[str], irregular: dict[str, str]) -> list[str]:
    """The lemma of each token. `lexicon` lists the known lemmas; `irregular` maps a form to its lemma."""
    raise NotImplementedError


def learn_bpe(word_counts: dict[str, int], k: int) -> list[tuple[str, str]]:
    """The first k merges, in the order learned.

    Each word starts as its characters{% if options.end_marker %} and then "{{ options.end_marker }}"{% endif %}.
    """
    raise NotImplementedError


def encode_bpe(word: str, merges: list[tuple[str, str]]) -> list[str]:
    """The subwords of one word, after the merges in their order.

    The word starts as its characters{% if options.end_marker %} and then "{{ options.end_marker }}"{% endif %}.
    """
    raise NotImplementedError


def segment_chinese(text: str, word_counts: dict[str, int]) -> list[str]:
    """The words of the text, on the path with the highest product of count / total."""
    raise NotImplementedError
