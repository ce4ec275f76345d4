"""What the keys that take a list of tokens share."""

from random import Random

from grader.suite import Arguments, Mistake, vary


def as_counted(prefix: str, tokens: list[str]) -> list[str]:
    """`prefix` starts the ids of the mistakes, which are counted apart for each function."""
    tokens = vary(f"{prefix}-folds-case", tokens, [token.lower() for token in tokens])
    return vary(f"{prefix}-drops-punctuation", tokens, [token for token in tokens if any(map(str.isalnum, token))])


def counting_mistakes(prefix: str) -> list[Mistake]:
    return [
        Mistake(
            f"{prefix}-folds-case",
            "You count words that differ only in case as one type.",
            "Case is the tokenizer's decision. By the time you count, it has been made.",
        ),
        Mistake(
            f"{prefix}-drops-punctuation",
            "You leave punctuation tokens out of the count.",
            "What is a token was decided before your function was called.",
        ),
    ]


AS_THEY_COME = "Take tokens exactly as they come: `The` and `the` are two types, and a comma is a token."
UNTIDY = [text.split() for text in ["Go go", "A a a", "We go we", "go , go", "up !", "ox . ."]]


def some_tokens(rng: Random) -> Arguments:
    return {"tokens": rng.choices(["ox", "Ox", "we", "go", "up", ","], [5, 1, 3, 2, 1, 1], k=rng.randint(1, 8))}


def real_tokens(tokens: list[str], step: int = 1) -> bool:
    return step >= 1 and all(token.split() == [token] for token in tokens)
