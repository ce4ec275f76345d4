"""Bugs that spoil every answer in one crude way, and would otherwise pass for several known mistakes."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from grader.judge.diagnosis.trial import Trial
from grader.suite.values import among

ENOUGH = 5  # wrong answers
NEARLY_ALL = 0.9
CONTAINERS: dict[type, str] = {list: "a list", str: "one string", dict: "a dictionary", set: "a set"}

# By id: what is done to the right answer, the message and the hint.
EDITS: dict[str, tuple[Callable[[Any], Any], str, str]] = {
    "end-lost": (
        lambda right: right[:-1],
        "Your answers lack their last {item}.",
        "`range` and slices stop one short of their end. Is anything still waiting to be added when your loop ends?",
    ),
    "start-lost": (
        lambda right: right[1:],
        "Your answers lack their first {item}.",
        "Python counts from 0. Where do your loops and slices start?",
    ),
    "end-repeated": (
        lambda right: right + right[-1:],
        "Your answers have their last {item} twice.",
        "Is it added both inside your loop and after it?",
    ),
    "extra-list": (
        lambda right: [right],
        "Your answers are wrapped in one list too many.",
        "`append` adds a list as one item, and `extend` adds its items. Look at the brackets in your `return` too.",
    ),
}


class CrudeBug(NamedTuple):
    id: str
    message: str
    hint: str
    spoilt: list[Trial]


def crude_bug(trials: Sequence[Trial]) -> CrudeBug | None:
    answered = [trial for trial in trials if not trial.fault]
    bugs = [*_edits(answered), *_wrong_container(answered)]
    return max((bug for bug in bugs if len(bug.spoilt) >= ENOUGH), key=lambda bug: len(bug.spoilt), default=None)


def _edits(trials: list[Trial]) -> Iterator[CrudeBug]:
    for name, (edit, message, hint) in EDITS.items():
        fitting = [
            trial
            for trial in trials
            if among(trial.answer, [edit(right) for right in trial.case.accepted if isinstance(right, list | str)])
        ]
        spoilt = [trial for trial in fitting if trial.why_wrong]
        right = sum(not trial.why_wrong for trial in fitting)  # such as an empty list, which no edit spoils
        if spoilt and len(spoilt) >= NEARLY_ALL * (len(trials) - right):
            item = "character" if isinstance(spoilt[0].case.accepted[0], str) else "item"
            yield CrudeBug(name, message.format(item=item), hint, spoilt)


def _wrong_container(trials: list[Trial]) -> Iterator[CrudeBug]:
    kinds = [(type(trial.answer), type(trial.case.accepted[0])) for trial in trials]
    for (got, right), count in Counter(kinds).most_common(1):
        alike = [trial for trial, kind in zip(trials, kinds, strict=True) if kind == (got, right)]
        is_never_right = got is not right and all(trial.why_wrong for trial in alike)
        if is_never_right and {got, right} <= CONTAINERS.keys() and count >= NEARLY_ALL * len(trials):
            message = f"You return {CONTAINERS[got]}, where the handout asks for {CONTAINERS[right]}."
            yield CrudeBug(
                "wrong-container", message, "Print the type of what you return. Which line makes it so?", alike
            )
