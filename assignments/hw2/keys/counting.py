"""What the keys that take a list of tokens share."""

from random import Random

from grader.suite.key import Arguments

FOLDS_CASE = (
    "You count words that differ only in case as one type.",
    "Case is the tokenizer's decision. By the time you count, it has been made.",
)


def as_counted(slip: str, tokens: list[str]) -> list[str]:
    if slip.endswith("-folds-case"):
        return [token.lower() for token in tokens]
    if slip == "count-drops-punctuation":
        return [token for token in tokens if any(map(str.isalnum, token))]
    return tokens


def some_tokens(rng: Random) -> Arguments:
    return {"tokens": rng.choices(["ox", "Ox", "we", "go", "up", ","], [5, 1, 3, 2, 1, 1], k=rng.randint(1, 8))}


def real_tokens(tokens: list[str], step: int = 1) -> bool:
    return step >= 1 and all(token.split() == [token] for token in tokens)
