"""Validates HW1 under every value of every option, one at a time: ``python -m benchmarks.house_rules``."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import print_table
from grader.course.options import read_offers

ROOT = Path(__file__).parents[1]
PARTS = {
    "end_marker": ["bpe-learn", "bpe-encode"],
    "clitics": ["tokenize", "web"],
    "keep_hyphens": ["tokenize", "web"],
    "porter_steps": ["stem"],
}


def values() -> Iterator[tuple[str, str | list[str]]]:
    """All but the defaults. Of a list's many subsets: none of it, each item alone, and all but each item."""
    for name, offer in read_offers(ROOT / "assignments/hw1").items():
        yield from ((name, value) for value in offer.one_of[1:])
        if offer.some_of:
            yield name, []
        for item in offer.some_of:
            yield name, [item]
            yield name, [other for other in offer.some_of if other != item]


def copy_course(target: Path, options: str, parts: list[str]) -> Path:
    """A course with HW1 alone, under these options and with every other part turned off."""
    for folder in ("assignments/hw1", "reference", "fixtures/web", "fixtures/chinese"):
        shutil.copytree(ROOT / folder, target / folder, ignore=shutil.ignore_patterns("__pycache__"))
    (target / "course.yaml").write_text("seed: house rules\n")
    path = target / "assignments/hw1/assignment.yaml"
    text = re.sub(r"(?m)^options:\n(?:  .*\n)+", f"options: {{{options}}}\n", path.read_text("utf-8"))
    text = re.sub(rf"(?m)^  (?!(?:{'|'.join(parts)}):)[\w-]+:$", r"\g<0>\n    mode: off", text)
    path.write_text(text, "utf-8")
    return target


def main() -> None:
    rows = []
    for name, value in values():
        if sys.argv[1:] and name not in sys.argv[1:]:
            continue
        option = f"{name}: {json.dumps(value)}"
        with tempfile.TemporaryDirectory() as folder:
            course = copy_course(Path(folder), option, PARTS[name])
            command = [sys.executable, "-m", "grader", "validate", "hw1", "--course", str(course)]
            done = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=course)
        if done.returncode:
            print(option, done.stdout, done.stderr, sep="\n", flush=True)
        rows.append((option, "not valid" if done.returncode else "valid"))
    print_table(["option", "verdict"], rows)


if __name__ == "__main__":
    main()
