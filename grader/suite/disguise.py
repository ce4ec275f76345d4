"""Hidden inputs that the seed decides, and that are equally hard under every seed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import TypeVar

from grader.suite.case import Topic
from grader.suite.collecting import generated
from grader.suite.key import Arguments

T = TypeVar("T")


def disguised(
    topic: str,
    examples: Sequence[T],
    disguise: Callable[[T, Random], Arguments],
    function: str | None = None,
    verify: Callable[..., str | None] | None = None,
) -> Topic:
    """A topic with one input for each example. `disguise(example, rng)` changes what does not matter, such as names.

    Inputs that are drawn freely catch a bug under one seed and miss it under the next. These keep what they test.
    `verify(got, **arguments)` judges an answer that is not the key's, for a topic that forgives some slip.
    """
    inputs: list[Arguments] = []

    def make(rng: Random) -> Arguments:
        inputs.append(disguise(examples[len(inputs)], rng))
        return inputs[-1]

    made = generated(topic, make, len(examples), function)
    if verify is None:
        return made
    pairs = zip(made.cases, inputs, strict=True)
    return Topic(topic, [replace(case, verify=partial(verify, **arguments)) for case, arguments in pairs])
