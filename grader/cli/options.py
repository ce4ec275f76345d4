"""Arguments that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Homework = Annotated[str, typer.Argument(metavar="HW", help="A folder of assignments/, such as hw1.")]
CourseFolder = Annotated[
    Path | None, typer.Option("--course", metavar="DIR", help="The course. Default: the nearest course.yaml upward.")
]
Unconfined = Annotated[
    bool, typer.Option("--unconfined", help="Run the code even though it could read the answers and your files.")
]
