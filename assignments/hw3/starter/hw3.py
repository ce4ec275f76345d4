"""Homework 3. The handout has the rules; `python -m grader check` runs the public tests."""

START, END, UNKNOWN = "<s>", "</s>", "<unk>"


def build_vocabulary(sentences: list[list[str]], min_count: int) -> set[str]:
    """The words that occur at least min_count times."""
    raise NotImplementedError


def count_ngrams(sentences: list[list[str]], n: int, vocabulary: set[str]) -> dict[tuple[str, ...], int]:
    """How often each n-gram occurs, once unknown words are replaced and the markers added."""
    raise NotImplementedError


class NgramModel:
    def __init__(self, n: int, vocabulary: set[str]) -> None:
        raise NotImplementedError

    def train(self, sentences: list[list[str]]) -> None:
        """Add these sentences to the model's counts."""
        raise NotImplementedError

    def mle(self, word: str, context: list[str]) -> float:
        """The maximum-likelihood probability of the word, after the sentence so far."""
        raise NotImplementedError

    def add_k(self, word: str, context: list[str], k: float) -> float:
        """The same, with k added to every count."""
        raise NotImplementedError

    def interpolated(self, word: str, context: list[str], weights: list[float]) -> float:
        """A weighted sum of the estimates of every order. The first weight is the unigram's."""
        raise NotImplementedError

    def perplexity(self, sentences: list[list[str]], k: float) -> float:
        """Under add_k, or under mle if k is 0."""
        raise NotImplementedError

    def sample(self, count: int) -> list[list[str]]:
        """That many sentences, drawn with the probabilities of mle."""
        raise NotImplementedError


class Predictor:
    def __init__(self, vocabulary: set[str]) -> None:
        raise NotImplementedError

    def train(self, sentences: list[str]) -> None:
        """Learn from sentences whose tokens are characters."""
        raise NotImplementedError

    def predict(self, context: str) -> dict[str, float]:
        """The probability of each character, and of the sentence's end, after the sentence so far."""
        raise NotImplementedError
