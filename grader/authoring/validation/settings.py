"""Slips in an assignment's own files that would otherwise pass in silence."""

import contextlib
import math
import pkgutil
import re
from collections import Counter
from collections.abc import Iterator
from typing import get_args

from grader.authoring.answers import Bench, Transcript
from grader.authoring.validation.checks import Check, Finding, Problem, Tried
from grader.course import Assignment
from grader.course.assignment import Portion
from grader.suite.course_answers import file_stem
from grader.suite.exploring import MAX_PROBE_WAYS
from grader.suite.key import TooManyWays
from grader.text import decode, shorten


def check_points(bench: Bench) -> Iterator[Problem]:
    for name in bench.coded_parts:
        points = bench.assignment.parts[name].points
        total = sum(test.max_score for test in bench.judge.tests if test.part == name)
        if not math.isclose(total, points, abs_tol=1e-6):
            yield Problem(Check.POINTS, f"The tests of {name} are worth {total:g} points, but the part has {points:g}.")


def check_cases_are_run(bench: Bench, model_run: Transcript) -> Iterator[Problem]:
    made = {repr(exchange.call) for _, exchanges in model_run for exchange in exchanges}
    for part in bench.coded_parts:
        for portion in get_args(Portion):
            path = bench.answers.case_file(part, portion)
            cases = bench.answers.cases(part, portion) if path.exists() else []
            if unused := next((case for case in cases if repr(case.call) not in made), None):
                advice = "A suite beside the file must check each of cases() or topics()."
                yield Problem(Check.POINTS, f"{path}: no test runs {shorten(str(unused.call), 160)}. {advice}")


def check_files_are_used(bench: Bench) -> Iterator[Problem]:
    """A slip in a file's name would leave its cases, tests or key out."""
    folder = bench.assignment.folder
    stems = set(map(file_stem, bench.assignment.settings.parts))
    sources = {path: decode(path.read_bytes()) for path in folder.glob("*/*.py")}
    suspects = [path for portion in get_args(Portion) for path in sorted(folder.glob(f"{portion}/*.y*ml"))]
    suspects = [path for path in suspects if path.stem not in stems or path.suffix != ".yaml"]
    for path, source in sorted(sources.items()):
        is_lost_key = path.parent.name == "keys" and "Key(" in source and path.stem not in stems
        is_lost_suite = path.parent.name in get_args(Portion) and "def test_" in source and not path.match("test_*")
        suspects += [path] * (is_lost_key or is_lost_suite)
    for path in suspects:
        mention = rf"(import|from) .*\b{re.escape(path.stem)}\b" if path.suffix == ".py" else re.escape(path.name)
        if not any(re.search(mention, source) for other, source in sources.items() if other != path):
            names = "PART.yaml, test_PART.py or keys/PART.py"
            yield Problem(
                Check.POINTS, f"Nothing uses {path}. Name it {names}, where PART is {' or '.join(sorted(stems))}."
            )


def check_keys(bench: Bench, part: str) -> Iterator[Finding]:
    oracles = bench.answers.oracles(part)
    for catalogue, oracle in zip(bench.answers.catalogues(part), oracles.values(), strict=True):
        for name, count in Counter(mistake.id for mistake in oracle.key.mistakes).items():
            if count > 1:
                yield Problem(Check.MISTAKES, f"The key of {oracle.name} has {count} mistakes called {name}.")
        for given in oracle.key.probes:
            if not oracle.allows(given):
                yield Problem(Check.KEYS, f"The probe {oracle.call(given)} is refused by its own key's `allows`.")
        has_choices = oracle.key.verify is not None or any(len(probe.accepted) > 1 for probe in catalogue.probes)
        yield Tried(Check.KEYS, int(has_choices))
        for probe in catalogue.probes:
            with contextlib.suppress(TooManyWays):
                ways = oracle.right_answers(probe.call, MAX_PROBE_WAYS) if probe.verify else []
                if why := next(filter(None, map(probe.verify, ways)), None) if probe.verify else None:
                    yield Problem(Check.KEYS, f"`verify` rejects the key's own answer to {probe.call}: {why}")
                    break


def check_forbidden(assignment: Assignment) -> Iterator[Finding]:
    """The sandbox passes over a name that it cannot find, so a typo would forbid nothing."""
    for part, settings in assignment.parts.items():
        yield Tried(Check.FORBIDDEN, len(settings.forbid))
        for name in settings.forbid:
            try:
                found = "." in name and callable(pkgutil.resolve_name(name))
            except (ImportError, AttributeError, ValueError):
                found = False
            if not found:
                yield Problem(
                    Check.FORBIDDEN, f"{part} forbids {name}, which is no function or class of a library here."
                )
