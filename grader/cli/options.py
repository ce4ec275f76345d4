"""Arguments that several commands share."""

import os
from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

from grader.errors import UserError


class Layout(str, Enum):
    one = "one"
    whole_class = "class"


class Duplicates(str, Enum):
    refuse = "refuse"
    newest = "newest"
    both = "both"


Homework = Annotated[str, typer.Argument(metavar="HW", help="A folder of assignments/, such as hw1.")]
CourseFolder = Annotated[
    Path | None, typer.Option("--course", metavar="DIR", help="The course. Default: the nearest course.yaml upward.")
]
Unconfined = Annotated[
    bool, typer.Option("--unconfined", help="Run the code even though it could read the answers and your files.")
]
LayoutOption = Annotated[Layout | None, typer.Option(help="Whether PATH is one submission or a class.")]
DuplicatesOption = Annotated[Duplicates, typer.Option(help="What to do about two hand-ins with one id.")]


def refuse_out_inside(path: Path, out: Path) -> None:
    if out.resolve().is_relative_to(path.resolve()):
        raise UserError(f"{out} is inside {path}, so it would be taken for a submission. Put it somewhere else.")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
