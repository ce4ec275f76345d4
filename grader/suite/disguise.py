"""Hidden inputs that the seed decides, and that are equally hard under every seed."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

from grader.suite.case import Topic
from grader.suite.collecting import generated
from grader.suite.key import Arguments

T = TypeVar("T")


def disguised(
    topic: str, examples: Sequence[T], disguise: Callable[[T, Random], Arguments], function: str | None = None
) -> Topic:
    """A topic with one input for each example. `disguise(example, rng)` changes what does not matter, such as names.

    Inputs that are drawn freely catch a bug under one seed and miss it under the next. These keep what they test.
    """
    remaining = iter(examples)
    return generated(topic, lambda rng: disguise(next(remaining), rng), len(examples), function)
