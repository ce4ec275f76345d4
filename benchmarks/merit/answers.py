"""Varied answers to a part: its key with some mistakes switched on, and hand-ins from folders."""

import functools
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from grader.authoring.answers import Bench
from grader.intake import find
from grader.judge.trusted_code import TrustedCode
from grader.suite import Key
from grader.suite.key import one_way
from grader.suite.oracle import Oracle
from grader.suite.student import Code
from grader.suite.switches import Switch, switched_on


class Answer(NamedTuple):
    name: str
    start: Callable[[], Code]


def switches_of(bench: Bench, part: str) -> list[Switch]:
    """Each form of each mistake that changes a step on some probe, and the mistakes that are whole functions."""
    found = set()
    for oracle in bench.answers.oracles(part).values():
        with switched_on([]) as panel:
            for arguments in oracle.key.probes:
                oracle.key.solve(**arguments)
        ids = {mistake.id for mistake in oracle.key.mistakes}
        found |= {Switch(name, form) for name, form in panel.reached if name in ids}
        found |= {Switch(mistake.id) for mistake in oracle.key.mistakes if mistake.solve and not mistake.remembers}
    return sorted(found)


def with_mistakes(bench: Bench, part: str, switches: Sequence[Switch]) -> Answer:
    def spoiled(oracle: Oracle) -> Oracle:
        whole = [mistake.solve for mistake in oracle.key.mistakes if mistake.solve and mistake.id in dict(switches)]

        @functools.wraps(oracle.key.solve)
        def solve(*args: Any, **kwargs: Any) -> Any:
            with switched_on(switches):
                return one_way(lambda: [*whole, oracle.key.solve][0](*args, **kwargs), 0)

        return Oracle(Key(solve), oracle.name)

    oracles = {name: spoiled(oracle) for name, oracle in bench.answers.oracles(part).items()}
    return Answer(" ".join(f"{name}/{form}" for name, form in switches) or "right", lambda: TrustedCode(oracles))


def combinations(bench: Bench, part: str, count: int, rng: Random) -> list[Answer]:
    """The right answer, and others with one to three mistakes."""
    forms: dict[str, list[Switch]] = {}
    for switch in switches_of(bench, part):
        forms.setdefault(switch.mistake, []).append(switch)
    drawn: dict[tuple[Switch, ...], None] = {(): None}
    for _ in range(10 * count):
        names = rng.sample(sorted(forms), rng.choice([1, 1, 2, 3]))
        drawn[tuple(rng.choice(forms[name]) for name in sorted(names))] = None
    return [with_mistakes(bench, part, switches) for switches in list(drawn)[:count]]


def hand_ins(bench: Bench, part: str, folder: Path) -> Iterator[Answer]:
    """Those in a class's folder that define a function of the part. They run in the sandbox."""
    assignment = bench.assignment
    for source in find(folder, assignment, layout="class"):
        submission = source.read()
        code = submission.files.get(assignment.settings.file, b"")
        if any(f"def {name}(".encode() in code for name in assignment.parts[part].functions):
            yield Answer(source.id, functools.partial(bench.code, submission))
