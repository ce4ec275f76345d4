"""CPU time of the gradebook's commands, and the size of its file: python -m benchmarks.gradebook [STUDENTS [FOLDER]]

The term is made up, of ten copies of HW2. Each student hands in a sample's code and a write-up, both made unique, and
gets that sample's result, in which each part that loses points is made unique too.
 Nobody is in a group, a tenth are late, and all but the last homework are marked.
With FOLDER, the course is kept there.
"""

import itertools
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from benchmarks.timing import print_table
from grader import actions
from grader.course import Course
from grader.gradebook import Gradebook, recording, storage
from grader.gradebook.facts import ChangeKind, Mark, Role
from grader.gradebook.written import criteria
from grader.intake import find
from grader.judge import Judge
from grader.result import Result
from grader.sheets import read_sheet, write_sheet
from grader.submission import Origin, Submission

ROOT = Path(__file__).parent.parent
HOMEWORKS = [f"hw{number}" for number in range(1, 11)]
WRITEUP_WORDS = 700
Timing = tuple[str, float]


def timed(folder: Path, command: str) -> Timing:
    arguments = [sys.executable, "-m", "grader", *command.split()]
    _, status, usage = os.wait4(subprocess.Popen(arguments, cwd=folder, stdout=subprocess.DEVNULL).pid, 0)
    assert status == 0, command
    return f"`{command}`", usage.ru_utime + usage.ru_stime


def make_course(folder: Path, ids: range) -> None:
    policies = [f"  {name}: {{due: 2031-03-{day:02} 09:00, weight: 5}}" for day, name in enumerate(HOMEWORKS, 1)]
    settings = ["seed: s", "time_zone: UTC", "late: {free_days: 3, penalty: 10, of: assignment}", "assignments:"]
    folder.mkdir(exist_ok=True)
    (folder / "course.yaml").write_text("\n".join([*settings, *policies]))
    for name in HOMEWORKS:
        shutil.copytree(ROOT / "assignments/hw2", folder / "assignments" / name)
    header = ["Student", "ID", "SIS Login ID", "Section", *(f"{name} ({n})" for n, name in enumerate(HOMEWORKS, 1))]
    write_sheet(folder / "roster.csv", [header, *([f"Student {id}, A", str(id), f"s{id}", "A"] for id in ids)])


def graded_samples() -> list[tuple[Submission, Result]]:
    hw2 = Course.find(ROOT).assignment("hw2")
    with Judge(hw2) as judge:
        submissions = [source.read() for source in find(hw2.folder / "samples", hw2)]
        graded = [(submission, judge.grade(submission)) for submission in submissions]
    return [(submission, result) for submission, result in graded if result.status == "graded"]


def record(book: Gradebook, name: str, ids: range, samples: list[tuple[Submission, Result]]) -> None:
    rng, words = random.Random(name), (ROOT / "assignments/hw2/handout.md").read_text("utf-8").split()
    graded = []
    with book.database.transaction():
        for id, (sample, result) in zip(ids, itertools.cycle(samples)):
            text = " ".join(rng.choices(words, k=WRITEUP_WORDS))
            files = {"hw2.py": sample.files["hw2.py"] + f"# {name} {id}\n".encode(), "writeup.md": text.encode()}
            origin = Origin("canvas", str(id), late=rng.random() < 0.1, uploads=(f"s_{id}_{9 * id}_hw2.py",))
            submission = Submission(f"s_{id}", files, {"writeup": text}, origin=origin, originals=files)
            row = storage.put_submission(book.database, name, submission, in_download=True)
            parts = [
                part if part.score == part.max_score else replace(part, comment=f"{name} {id}") for part in result.parts
            ]
            own = replace(result, assignment=name, members=[], parts=parts)
            graded.append((row, storage.put_result(book.database, row, own, None), Role.HANDED_IN))
    recording.record(book.homework(name), ChangeKind.GRADE, "made up", "ta", graded)


def settle(book: Gradebook, name: str, with_marks: bool) -> None:
    homework = book.homework(name)
    late = [paper.key for paper in homework.papers if paper.work.origin.late]
    actions.late(book, name, late, by="ta", days=2)
    with book.database.change(ChangeKind.MARKS, name, "made up", "ta"):
        for paper in homework.papers if with_marks else []:
            for criterion in criteria(homework.marking.parts["writeup"]):
                where = name, "writeup", criterion, paper.work.version("writeup")
                book.database.insert(Mark(*where, 2, "", "ta", "", 0, hand_in=paper.work.key))


def fill_in(sheet_path: Path) -> None:
    sheet = read_sheet(sheet_path, {"submission": []}, ["submission"])
    headings = sheet.header.cells
    rows = [["2" if "(of " in name else row.at(index) for index, name in enumerate(headings)] for row in sheet.rows]
    write_sheet(sheet_path, [headings, *rows])


def main(students: int, folder: Path) -> None:
    ids = range(10_000, 10_000 + students)
    make_course(folder, ids)
    timings = [timed(folder, "roster roster.csv")]
    samples = graded_samples()
    with Gradebook.open(Course.find(folder)) as book:
        for name in HOMEWORKS:
            start = time.process_time()
            record(book, name, ids, samples)
            storing = time.process_time() - start
            settle(book, name, with_marks=name != HOMEWORKS[-1])
    timings += [("storing one homework's work and results", storing), timed(folder, "writeups hw10 -o marks.xlsx")]
    fill_in(folder / "marks.xlsx")
    commands = [
        "marks hw10 marks.xlsx",
        "status hw10",
        "status hw10 10000",
        "adjust hw10 10000 --points=-3 --comment Why.",
        "extend hw1 10000 --days 1",
        "reports hw10 -o out",
        "adjust hw10 10001 --points=-3 --comment With-OUT.",
        "export hw10 -o upload",
        "term -o term.xlsx",
    ]
    print_table(["", "CPU seconds"], [*timings, *(timed(folder, command) for command in commands)])
    print(f"gradebook.sqlite: {(folder / 'gradebook.sqlite').stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if sys.argv[1:] else 3_000, Path(sys.argv[2] if sys.argv[2:] else scratch))
