"""CPU time of the gradebook's commands: python -m benchmarks.gradebook [STUDENTS]

The class is made up. Its results are those of HW2's samples, repeated, and nobody is in a group.
"""

import itertools
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from grader.course import Course
from grader.gradebook import Gradebook
from grader.intake import find
from grader.judge import Judge
from grader.sheets import read_sheet, write_sheet
from grader.submission import Origin, Submission

ROOT = Path(__file__).parent.parent
WRITEUP = "A sentence of about the length that a write-up's sentences have, more or less.\n" * 50


def timed(folder: Path, *arguments: str) -> None:
    process = subprocess.Popen([sys.executable, "-m", "grader", *arguments], cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    print(f"{' '.join(arguments):44} {usage.ru_utime + usage.ru_stime:5.1f} s")


def record(folder: Path, ids: range) -> None:
    samples = Course.find(ROOT).assignment("hw2")
    with Judge(samples) as judge:
        results = [judge.grade(source.read()) for source in find(samples.folder / "samples", samples)]
    entries = []
    for id, result in zip(ids, itertools.cycle(result for result in results if result.status == "graded")):
        origin = Origin("canvas", str(id), uploads=(f"s_{id}_{9 * id}_hw2.py",))
        submission = Submission(f"s_{id}", writeups={"writeup": f"{WRITEUP}{id}"}, origin=origin)
        entries.append((submission.cover(), replace(result, id=submission.id, members=[])))
    start = time.process_time()
    Gradebook.open(Course.find(folder)).record(samples, entries, whole_class=True)
    print(f"{'what the gradebook adds to `grade`':44} {time.process_time() - start:5.1f} s")


def main(students: int, folder: Path) -> None:
    shutil.copy(ROOT / "course.yaml", folder)
    shutil.copytree(ROOT / "assignments", folder / "assignments")
    ids = range(10_000, 10_000 + students)
    rows = [[f"Student {id}", str(id), "A", ""] for id in ids]
    write_sheet(folder / "roster.csv", [["Student", "ID", "Section", "HW2 (7)"], *rows])
    timed(folder, "roster", "roster.csv")
    record(folder, ids)
    timed(folder, "writeups", "hw2", "-o", "marks.xlsx")
    sheet = read_sheet(folder / "marks.xlsx", {"submission": []}, ["submission"])
    headings = sheet.header.cells
    rows = [
        ["2" if "(of " in heading else row.at(index) for index, heading in enumerate(headings)] for row in sheet.rows
    ]
    write_sheet(folder / "marks.xlsx", [headings, *rows])
    timed(folder, "marks", "hw2", "marks.xlsx")
    timed(folder, "status", "hw2")
    timed(folder, "extend", "hw2", "10000", "--days", "1")
    timed(folder, "export", "hw2", "-o", "upload")
    timed(folder, "term", "-o", "term.xlsx")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if sys.argv[1:] else 3_000, Path(scratch))
