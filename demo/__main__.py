"""Makes a sample term in a course of its own: python -m demo FOLDER [STUDENTS]"""

import os
import shlex
import subprocess
import sys
from pathlib import Path

from demo.answers import RUBRIC_ITEMS
from demo.downloads import write_downloads
from grader import actions
from grader.authoring.staging import staged
from grader.cli.refusal import EXIT_STATUS as CANNOT_CONFINE
from grader.course import Course
from grader.gradebook import Gradebook

STUDENTS = 24
MARKER = "the demo"


def grader(*arguments: object, folder: Path | None = None) -> int:
    command = [sys.executable, "-m", "grader", *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode not in (0, CANNOT_CONFINE):
        sys.exit(done.stdout + done.stderr)
    return done.returncode


def make_term(course: Path, size: int) -> None:
    grader("init", course)
    write_downloads(course / "downloads", size)
    grader("roster", "downloads/Grades.csv", folder=course)
    for homework in ("hw1", "hw2"):
        grader("groups", homework, "downloads/groups.csv", folder=course)
        grade = ["grade", homework, f"downloads/{homework}.zip", "-o", f"out/{homework}"]
        if grader(*grade, folder=course) == CANNOT_CONFINE:
            grader(*grade, "--unconfined", folder=course)  # the samples are our own
    with Gradebook.open(Course.find(course)) as book:
        actions.late(book, "hw2", ["Team 2"], by=MARKER, days=1)
        for criterion, items in RUBRIC_ITEMS.items():
            for text, points in items.items():
                actions.add_rubric_item(book, "hw2", "writeup", criterion, text, -points, by=MARKER)


def main() -> None:
    course = Path(sys.argv[1])
    size = int(sys.argv[2]) if sys.argv[2:] else STUDENTS
    if (course / "course.yaml").exists():
        print(f"The sample term in {course} is kept as you left it. Remove that folder to start again.")
    else:
        with staged(course) as folder:
            make_term(folder.resolve(), size)
        print(f"A sample term of {size} students is in {course}. HW1 is graded, and HW2's write-ups wait for marks.")
    command = [os.path.relpath(Path(sys.executable).with_name("grader")), "serve", "--course", str(course)]
    print(f"To open it: {shlex.join(command)}{'' if sys.platform == 'linux' else ' --unconfined'}")


if __name__ == "__main__":
    main()
