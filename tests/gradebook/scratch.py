"""A tiny course, its class, and the files that Canvas would give a TA."""

import csv
import io
import subprocess
import sys
import zipfile
from functools import cache
from textwrap import dedent

from typer.testing import CliRunner

from grader.actions import Done
from grader.cli import build_app
from grader.course import Course
from grader.errors import UserError
from grader.gradebook import Gradebook, recording, storage
from grader.gradebook.facts import ChangeKind, Role
from grader.result import Diagnosis, PartResult, Result
from grader.submission import Origin, Submission

POLICY = """
time_zone: Asia/Hong_Kong
assignments:
  hw1: {due: 2031-03-07 09:00, weight: 5}
  hw2: {due: 2031-03-14 09:00, weight: 5}
late: {free_days: 3, penalty: 1, of: course}
"""
PARTS = "parts:\n  double: {points: 60, functions: [double]}\n"
ASSIGNMENTS = {
    "hw1": PARTS + "  shout: {points: 40, functions: [shout]}\n",
    "hw2": PARTS
    + dedent("""\
    #
      essay:
        points: 40
        file: writeup.md
        rubric:
          - {name: clarity, points: 15, description: Says what it means.}
          - {name: evidence, points: 25, description: Gives examples.}
    """),
}
DOUBLE, SHOUT = "def double(n: int):\n    return 2 * n\n", "def shout(text: str):\n    return text.upper()\n"
TESTS = {
    "double": "def test_double(student):\n    assert student.double(3) == 6\n",
    "shout": "def test_shout(student):\n    assert student.shout('a') == 'A'\n",
}
app = cache(build_app)


def user(n):
    return str(4100 + n)


class Scratch:
    """Student n is "Family<n>, Given<n>", with Canvas id 4100 + n, SIS id 00<n> and login s<n>."""

    def __init__(self, folder, policy=POLICY):
        self.folder, self.root = folder, folder / "course"
        self.set_policy(policy)
        for name, parts in ASSIGNMENTS.items():
            self.write(f"course/assignments/{name}/assignment.yaml", f"title: Tiny {name}\nfile: {name}.py\n{parts}")
            self.write(f"course/assignments/{name}/model/{name}.py", DOUBLE + SHOUT)
            for part, test in TESTS.items():
                if part in parts:
                    self.write(f"course/assignments/{name}/public/test_{part}.py", test)

    def set_policy(self, policy):
        self.write("course/course.yaml", f"seed: scratch\n{policy}")

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def run(self, *arguments, input=None, code=0):
        """A command, in this process."""
        done = CliRunner().invoke(app(), [*map(str, arguments), "--course", str(self.root)], input=input)
        if done.exception and not isinstance(done.exception, SystemExit):
            raise done.exception
        assert done.exit_code == code, done.output
        return done.output

    def refusal(self, *arguments):
        try:
            output = self.run(*arguments)
        except UserError as error:
            return str(error)
        raise AssertionError(f"not refused: {output}")

    def spawn(self, *arguments, input="", code=0):
        """A command, in a process of its own."""
        command = [sys.executable, "-m", "grader", *map(str, arguments), "--course", self.root]
        done = subprocess.run(command, input=input, capture_output=True, text=True, cwd=self.folder)
        assert done.returncode == code, done.stdout + done.stderr
        return done.stdout + done.stderr

    def roster_file(self, students, cells=None, points="100.00"):
        rows = [
            "Student,ID,SIS User ID,SIS Login ID,Section,HW 1 (7001),Homework 2: Essays (7002),Current Score",
            ",,,,,Manual Posting,,",
            f"    Points Possible,,,,,{points},100.00,(read only)",
            *(f'"Family{n}, Given{n}",{user(n)},00{n},s{n},A,{(cells or {}).get(n, "")},,' for n in students),
            '"Student, Test",4099,,a1b2c3,A,,N/A,',
        ]
        return self.write("roster.csv", "\ufeff" + "\r\n".join(rows))

    def groups_file(self, groups):
        rows = ["name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id"]
        for id, (name, members) in enumerate(groups.items(), 1):
            rows += [f'"Family{n}, Given{n}",{user(n)},00{n},s{n},A,{name},{id},' for n in members]
        return self.write("groups.csv", "\n".join(rows))

    def enrol(self, count=4, groups=None, hw="hw1"):
        grouped = ["--groups", hw, self.groups_file(groups)] if groups else []
        return self.run("roster", self.roster_file(range(1, count + 1)), *grouped)

    def download(self, name, files):
        with zipfile.ZipFile(self.folder / name, "w") as archive:
            for file, content in files.items():
                archive.writestr(file, content)
        return self.folder / name

    def record(self, hw, *entries, whole_class=True):
        """What `grade` does, with made-up scores in the place of the judge's. Returns who needs a person."""
        self.book = book = Gradebook.open(Course.find(self.root))
        homework, graded = book.homework(hw), {}
        with book.database.transaction():
            for submission, score in entries:
                row = storage.put_submission(book.database, hw, submission, whole_class)
                result = storage.put_result(book.database, row, result_for(hw, submission, score), None)
                role = Role.HANDED_IN if whole_class else recording.role_alone(book.homework(hw), row)
                graded[row.key] = row, result, role
        for work in homework.works.everything if whole_class else []:
            graded.setdefault(work.key, (work.row, work.gradings[-1].result, Role.REGRADE))
        kind = ChangeKind.GRADE if whole_class else ChangeKind.GRADE_ONE
        self.change = recording.record(book.homework(hw), kind, "made up", "ta", graded.values())
        self.moves = [(move.before.so_far, move.after.so_far) for move in Done.to(homework, self.change).moves]
        return "\n".join(f"{item.who}: {item.text}" for item in book.term().attention(hw))

    def term(self):
        """The term's sheet, by student number."""
        self.run("term", "-o", self.folder / "term.csv")
        return {int(row["SIS Login ID"][1:]): row for row in read_csv(self.folder / "term.csv")}

    def column(self, heading):
        return [row[heading] for _, row in sorted(self.term().items())]

    def export(self, hw="hw1", *options):
        """The grades in the file for Canvas, by student number."""
        self.said = self.run("export", hw, "-o", self.folder / "up", *options)
        path = self.folder / "up" / f"{hw}-canvas-grades.csv"
        rows = read_csv(path)[1:] if path.exists() else []
        return {int(row["ID"]) - 4100: list(row.values())[-1] for row in rows}


def read_csv(path):
    return list(csv.DictReader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline="")))


def upload(n, attachment=None, late=False, file="hw1.py", **fields):
    """A hand-in from Canvas's download."""
    name = f"family{n}{'_LATE' * late}_{user(n)}_{attachment or 9000 + n}_{file}"
    return Submission(f"family{n}_{user(n)}", origin=Origin("canvas", user(n), late=late, uploads=(name,)), **fields)


def result_for(hw, submission, score):
    """A score goes to the code parts; a string is a status; a pair is a score and the id of a diagnosis."""
    score, diagnoses = (score[0], [Diagnosis(score[1], "A mistake.")]) if isinstance(score, tuple) else (score, [])
    if isinstance(score, str):
        return Result(submission.id, hw, "Tiny", score, "the cause")
    second = PartResult("shout", "Shout", max(0, score - 60), 40)
    second = second if hw == "hw1" else PartResult("essay", "Essay", None, 40, written=True)
    parts = [PartResult("double", "Double", min(score, 60), 60, diagnoses=diagnoses), second]
    return Result(submission.id, hw, "Tiny", parts=parts, members=submission.members)
