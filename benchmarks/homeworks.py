"""Submissions a second on the bundled homeworks, beside bare gradescope-utils making the same calls.

Every submission is the model answer with a line of its own. Both graders are pinned to one core and timed by the wall
clock, ours with confinement, start-up and reports. The peer's suite is written from the calls that ours makes of the
model answer: a test for each of our tests, which compares each answer with the recorded one by equality.
"""

import argparse
import json
import pickle
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.graders import RUN_TESTS, run, write
from benchmarks.timing import print_table
from grader.authoring.answers import open_bench, run_model
from grader.course import Assignment, Course

ROOT = Path(__file__).parents[1]
PEER_SUITE = """\
import pickle
import random
import unittest

from gradescope_utils.autograder_utils.decorators import weight

import {module} as student


def answer(name, args, kwargs, then, latest):
    owner, _, function = name.rpartition(".")
    value = made = latest[name] = getattr(latest[owner] if owner else student, function)(*args, **kwargs)
    for method, method_args, method_kwargs in then:
        value = getattr(made, method)(*method_args, **method_kwargs)
    return value


def make_test(calls):
    @weight(1)
    def test(self):
        random.seed(0)
        latest = {{}}
        for call, expected in calls:
            got = answer(*call, latest)
            self.assertTrue(expected is None or got == expected)

    return test


with open("calls.pickle", "rb") as file:
    tests = {{f"test_{{number}}": make_test(calls) for number, calls in enumerate(pickle.load(file))}}
Tests = type("Tests", (unittest.TestCase,), tests)
"""


def write_peer(assignment: Assignment, folder: Path) -> int:
    """Gives the number of calls. A method is called on the object of its class that the test made last."""
    with open_bench(assignment, diagnose="never") as bench:
        transcript = run_model(bench)
    tests = [
        [
            ((call.function, call.args, call.kwargs, [step[:3] for step in call.then]), exchange.answer)
            for exchange in exchanges
            for call in [exchange.call]
        ]
        for _, exchanges in transcript
    ]
    write(folder / "tests/test_all.py", PEER_SUITE.format(module=assignment.module))
    write(folder / "run_tests.py", RUN_TESTS)
    (folder / "calls.pickle").write_bytes(pickle.dumps(tests))
    return sum(map(len, tests))


def measure(name: str, size: int, sample: int, folder: Path) -> list[object]:
    assignment = Course.find(ROOT).assignment(name)
    calls = write_peer(assignment, folder / "peer")
    model = assignment.read(assignment.model_answer).decode()
    submissions = [folder / f"class/s{number:04}" / assignment.settings.file for number in range(size)]
    for number, path in enumerate(submissions):
        write(path, f"{model}\nNUMBER = {number}\n")
    if (assignment.folder / "data").is_dir():
        (folder / "peer/data").symlink_to(assignment.folder / "data")

    def peer(path: Path) -> str:
        return run(sys.executable, "run_tests.py", cwd=folder / "peer", path=path)

    def ours(path: Path, out: str) -> None:
        run(sys.executable, "-m", "grader", "grade", name, path, "-o", folder / out, "--jobs", 1, cwd=ROOT)

    peer(submissions[0]), ours(submissions[0], "warm")  # type: ignore[func-returns-value]
    start = time.perf_counter()
    ours(folder / "class", "out")
    our_ms = (time.perf_counter() - start) * 1000 / size
    start = time.perf_counter()
    for path in submissions[:sample]:
        peer(path)
    peer_ms = (time.perf_counter() - start) * 1000 / min(sample, size)
    results = [json.loads(path.read_text()) for path in folder.glob("out/feedback/*/results.json")]
    parts = [part for result in results for part in result["extra_data"]["parts"].values() if part["score"] is not None]
    if len(results) != size or any(part["score"] < part["max_score"] for part in parts):
        raise SystemExit(f"{name}: the grader did not give every submission full marks.")
    return [name, calls, size, our_ms, peer_ms, peer_ms / our_ms]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("homeworks", nargs="*", default=sorted(path.name for path in ROOT.glob("assignments/hw*")))
    parser.add_argument("--size", type=int, default=300, help="submissions in the class")
    parser.add_argument("--sample", type=int, default=40, help="submissions for gradescope-utils")
    options = parser.parse_args()
    rows = []
    for name in options.homeworks:
        with tempfile.TemporaryDirectory() as folder:
            rows.append(measure(name, options.size, options.sample, Path(folder)))
    print_table(["homework", "calls", "submissions", "our ms each", "gradescope-utils' ms", "our rate over its"], rows)


if __name__ == "__main__":
    main()
