"""Submissions a second: this grader beside gradescope-utils, pytest and Otter, on one 40-case unittest suite.

Each is timed by the wall clock, start-up and reports included, pinned to one core, with the suite's bytecode cached.
A peer starts anew for each submission, as its users run it, so a sample of the class gives its rate.
"""

import argparse
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.timing import print_table

CASES = 40
TEXT = "the cat didn't pay $4.30 for well-known U.S. films , she said . Why ? It's 9 o'clock !"
RIGHT = r"\$?\d+(?:\.\d+)?|\w+(?:[-']\w+)*|\S"
PATTERNS = [RIGHT, RIGHT, RIGHT, RIGHT.replace("[-']", "'")]  # a quarter of the class splits at hyphens
RUN_TESTS = """\
import sys
import unittest
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner

JSONTestRunner(stream=sys.stdout, visibility="visible").run(unittest.defaultTestLoader.discover("tests"))
"""


def cases() -> list[tuple[str, list[str]]]:
    rng = random.Random(0)
    texts = [" ".join(rng.choices(TEXT.split(), k=8)) for _ in range(CASES)]
    return [(text, re.findall(RIGHT, text)) for text in texts]


def answer(number: int, library: str) -> str:
    pattern = PATTERNS[number % len(PATTERNS)]
    finding = "re.findall(PATTERN, text)" if library == "re" else "nltk.regexp_tokenize(text, PATTERN)"
    return (
        f"import {library}\n\nNUMBER = {number}\nPATTERN = {pattern!r}\n\n\ndef tokenize(text):\n    return {finding}\n"
    )


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def run(*command: object, cwd: Path, cores: int = 1, check: bool = True, path: Path | None = None) -> str:
    def pin() -> None:
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])

    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    if path:  # a submission, which has not been seen before and so has no bytecode
        shutil.rmtree(path.parent / "__pycache__", ignore_errors=True)
        environment["PYTHONPATH"] = str(path.parent)
    pinning = pin if sys.platform == "linux" else None
    done = subprocess.run(
        [*map(str, command)], cwd=cwd, env=environment, capture_output=True, text=True, preexec_fn=pinning
    )
    if check and done.returncode:
        raise SystemExit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


class Bench:
    """A class whose submissions all import one library, and the suite in the form that each grader takes."""

    def __init__(self, folder: Path, library: str, size: int, otter: str) -> None:
        self.folder, self.source, self._otter = folder, folder / "source", otter
        self.submissions = [folder / f"class/s{number:04}/solution.py" for number in range(size)]
        for number, path in enumerate(self.submissions):
            write(path, answer(number, library))
        tests = "".join(
            f"\n    @weight(1)\n    def test_{number:02}(self):\n"
            f"        self.assertEqual(tokenize({text!r}), {tokens!r})\n"
            for number, (text, tokens) in enumerate(cases())
        )
        imports = "import unittest\nfrom gradescope_utils.autograder_utils.decorators import weight\n"
        imports += "from solution import tokenize\n"
        write(self.source / "tests/test_tokenize.py", f"{imports}\n\nclass TestTokenize(unittest.TestCase):{tests}")
        write(self.source / "run_tests.py", RUN_TESTS)
        write(self.source / "requirements.txt", "gradescope-utils\n" + "nltk\n" * (library == "nltk"))
        write(folder / "course/course.yaml", "seed: bench\n")
        self._grader("new", "hw", "--from", self.source)
        self._grader("grade", "hw", self.submissions[0], "-o", "warm")

    def ours(self, jobs: int) -> tuple[float, list[float]]:
        out = Path(tempfile.mkdtemp(dir=self.folder))
        start = time.perf_counter()
        self._grader("grade", "hw", "class", "-o", out, "--jobs", jobs, cores=jobs)
        seconds = time.perf_counter() - start
        return seconds, [json.loads(path.read_text())["score"] for path in sorted(out.glob("feedback/*/results.json"))]

    def peer(self, name: str, count: int) -> tuple[float, list[float]]:
        graders: dict[str, Callable[[Path], float]]
        graders = {"gradescope-utils": self._gradescope_utils, "pytest": self._pytest, "otter": self._run_otter}
        if name == "otter":
            self._generate_otter()
        else:
            graders[name](self.submissions[0])  # caches the bytecode
        start = time.perf_counter()
        scores = [graders[name](path) for path in self.submissions[:count]]
        return time.perf_counter() - start, scores

    def _grader(self, *arguments: object, cores: int = 1) -> None:
        run(sys.executable, "-m", "grader", *arguments, "--course", "course", cwd=self.folder, cores=cores)

    def _gradescope_utils(self, path: Path) -> float:
        return float(json.loads(run(sys.executable, "run_tests.py", cwd=self.source, path=path))["score"])

    def _pytest(self, path: Path) -> float:
        command = [sys.executable, "-m", "pytest", "-q", "--tb=line", "--disable-plugin-autoload", "tests"]
        passed = re.search(r"(\d+) passed", run(*command, cwd=self.source, check=False, path=path))
        return float(passed[1]) if passed else 0

    def _generate_otter(self) -> None:
        """Otter cannot run unittest, so it gets the same cases in its own form."""
        tests = "".join(
            f"\n@test_case(points=1)\ndef test_{number:02}(tokenize):\n    assert tokenize({text!r}) == {tokens!r}\n"
            for number, (text, tokens) in enumerate(cases())
        )
        header = 'from otter.test_files import test_case\n\nOK_FORMAT = False\nname = "tokenize"\n'
        write(self.folder / "otter/tests/tokenize.py", header + tests)
        run(self._otter, "generate", cwd=self.folder / "otter")

    def _run_otter(self, path: Path) -> float:
        folder = self.folder / "otter"
        run(self._otter, "run", "-a", "autograder.zip", "-o", ".", path, cwd=folder)
        results = json.loads((folder / "results.json").read_text())
        return float(sum(test.get("score", 0) for test in results["tests"]))


def measure(bench: Bench, library: str, samples: dict[str, int], two_jobs: bool) -> list[list[object]]:
    seconds, scores = bench.ours(jobs=1)
    if len(scores) != len(bench.submissions) or max(scores) != CASES:
        raise SystemExit(f"The grader gave {len(scores)} grades, the best of them {max(scores, default=0)}.")
    runs = {"grader --jobs 1": (seconds, scores)}
    if two_jobs:
        runs["grader --jobs 2, two cores"] = bench.ours(jobs=2)
    runs |= {name: bench.peer(name, count) for name, count in samples.items()}
    rows: list[list[object]] = []
    for name, (taken, theirs) in runs.items():
        if theirs != scores[: len(theirs)]:
            raise SystemExit(f"{name} disagrees on scores: {theirs[:8]} against {scores[:8]}.")
        rate = len(theirs) / taken
        ratio = len(scores) / seconds / rate
        rows.append([library, name, len(theirs), taken, 1000 / rate, rate, 1 / ratio if "--jobs" in name else ratio])
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=300, help="submissions in the class")
    parser.add_argument("--peers", nargs="*", choices=["gradescope-utils", "pytest", "otter"])
    parser.add_argument("--sample", type=int, default=60, help="submissions for gradescope-utils and pytest")
    parser.add_argument("--otter-sample", type=int, default=2)
    parser.add_argument("--otter", default=shutil.which("otter", path=Path(sys.executable).parent), help="its command")
    parser.add_argument("--imports", nargs="+", choices=["re", "nltk"], default=["re", "nltk"])
    parser.add_argument("--one-core", action="store_true", help="leave out --jobs 2")
    options = parser.parse_args()
    peers = ["gradescope-utils", "pytest", "otter"] if options.peers is None else options.peers
    if "otter" in peers and not options.otter:
        print("Otter is left out: install the extra `bench`, or pass --otter.\n")
        peers.remove("otter")
    samples = {name: options.otter_sample if name == "otter" else options.sample for name in peers}
    rows = []
    for library in options.imports:
        with tempfile.TemporaryDirectory() as folder:
            bench = Bench(Path(folder), library, options.size, options.otter)
            rows += measure(bench, library, samples, two_jobs=not options.one_core)
    print_table(["students import", "grader", "submissions", "seconds", "ms each", "a second", "ratio"], rows)
    print("The ratio is our one-core rate over a peer's, and for --jobs 2 its rate over --jobs 1. All scores agree.")


if __name__ == "__main__":
    main()
