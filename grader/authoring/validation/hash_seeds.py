"""The same run in new interpreters: the order of a set, or an unseeded `random`, must not change a test."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from hashlib import sha256
from itertools import zip_longest
from pathlib import Path
from typing import Any

from grader.authoring.answers import Transcript, name_test, open_bench, run_model
from grader.authoring.validation.checks import Check, Problem
from grader.course import Assignment, Course

HASH_SEEDS = (1, 2)


def check_hash_seed(assignment: Assignment, model_run: Transcript, seed: int) -> Iterator[Problem]:
    command = [sys.executable, "-m", __name__, str(assignment.course_root), assignment.name, str(seed)]
    engine = Path(__file__).parents[3]
    child = subprocess.run(
        command,
        cwd=engine,
        env=os.environ | {"PYTHONHASHSEED": str(seed)},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if child.returncode:
        yield Problem(
            Check.HASH_SEEDS, f"The run under hash seed {seed} failed: {child.stderr.strip().splitlines()[-1:]}"
        )
        return
    for ours, theirs in zip_longest(_summary(model_run), json.loads(child.stdout.splitlines()[-1])):
        if not ours or not theirs or ours["test"] != theirs["test"]:
            yield Problem(
                Check.HASH_SEEDS, f"The tests, or their order, change between runs, from {(ours or theirs)['test']} on."
            )
            return
        if ours["score"] != theirs["score"]:
            yield Problem(Check.HASH_SEEDS, f"The model answer's score in {ours['test']} depends on the hash seed.")
        elif _inputs_differ(ours["calls"], theirs["calls"]):
            advice = "Draw only from the `rng` that generated() gives, and sort any set first."
            yield Problem(Check.HASH_SEEDS, f"The inputs of {ours['test']} change between runs. {advice}")


def _inputs_differ(ours: list[list[str]], theirs: list[list[str]]) -> bool:
    """After two right answers that differ, a test may well go on differently."""
    difference = next(((a, b) for a, b in zip_longest(ours, theirs, fillvalue=[""]) if a != b), None)
    return bool(difference and difference[0][0] != difference[1][0])


def _summary(run: Transcript) -> list[dict[str, Any]]:
    return [
        {
            "test": name_test(outcome),
            "score": round(outcome.score, 6),
            "calls": [[_digest(exchange.call), _digest(exchange.answer)] for exchange in exchanges],
        }
        for outcome, exchanges in run
    ]


def _digest(value: Any) -> str:
    return sha256(ascii(_ordered(value)).encode()).hexdigest()


def _ordered(value: Any) -> Any:
    if isinstance(value, set | frozenset):
        return sorted(map(_digest, value))
    if isinstance(value, dict):
        return _ordered(list(value.items()))
    return [_ordered(item) for item in value] if isinstance(value, list | tuple) else value


if __name__ == "__main__":
    root, name, seed = sys.argv[1:]
    with open_bench(Course.find(Path(root)).assignment(name), diagnose="never", hash_seed=int(seed)) as bench:
        run = run_model(bench)
    print("\n" + json.dumps(_summary(run)))
