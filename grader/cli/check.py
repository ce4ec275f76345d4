"""`grader check` and `grader pack`, the two commands of a kit."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from grader.kit.student.work import Kit
    from grader.result import Result

app = typer.Typer()

HomeworkFile = Annotated[
    Path | None, typer.Option("--file", metavar="FILE", help="Your .py file or notebook, if the kit holds several.")
]
KitFolder = Annotated[
    Path | None, typer.Option("--kit", metavar="DIR", help="The kit. Default: this folder, or the nearest above.")
]
NoCourse = Annotated[Path | None, typer.Option("--course", hidden=True)]  # any command takes it; a kit needs none


@app.command()
def check(
    parts: Annotated[
        list[str] | None, typer.Argument(metavar="[PART]...", help="Parts, or your file. Default: every part.")
    ] = None,
    part: Annotated[list[str] | None, typer.Option("--part", hidden=True)] = None,
    file: HomeworkFile = None,
    kit: KitFolder = None,
    course: NoCourse = None,
) -> None:
    """In a kit: run the public tests on your work, and explain what fails."""
    from grader.kit.student.checking import check_work
    from grader.kit.student.work import Kit, read_work

    found = Kit.find(kit)
    named_files = [name for name in parts or () if name.lower().endswith((".py", ".ipynb"))]
    for name in named_files:
        file = Path(name) if Path(name).exists() else found.folder / name
    asked = [name for name in (*(parts or ()), *(part or ())) if name not in named_files]
    result = check_work(found, read_work(found, file), asked)
    _show(found, result)
    if result.status != "graded" or any(test.failure for each in result.parts for test in each.tests):
        raise typer.Exit(1)


@app.command()
def pack(
    members: Annotated[
        list[str] | None,
        typer.Option("--member", "-m", metavar="'NAME, ID'", help="Once for each. Default: MEMBERS in your file."),
    ] = None,
    out: Annotated[Path | None, typer.Option("--out", "-o", metavar="FILE.zip", help="Default: in the kit.")] = None,
    file: HomeworkFile = None,
    kit: KitFolder = None,
    course: NoCourse = None,
) -> None:
    """In a kit: check your work, then write the zip to hand in, whether or not it passes."""
    from grader.cli.console import say
    from grader.errors import UserError
    from grader.files import write_atomically
    from grader.intake import manifest
    from grader.kit.student.archive import refuse_foreign_zip
    from grader.kit.student.checking import check_work, what_is_missing
    from grader.kit.student.work import Kit, read_work
    from grader.report.wording import listed

    found = Kit.find(kit)
    out = out or found.folder / f"{found.assignment.name}-handin.zip"
    if out.suffix.lower() != ".zip":
        raise UserError(f"{out}: the name must end in .zip.")
    refuse_foreign_zip(out, manifest.NAME)
    work = read_work(found, file, members)
    write_atomically(out, work.archive)  # first, so that no trouble with the check can cost a deadline
    try:
        result = check_work(found, work)
        _show(found, result)
        missing = what_is_missing(found, work, result)
    except (UserError, OSError) as error:
        missing = [f"The check could not run. {error}"]
    say(f"\nPacked: {listed(list(work.files), 12)}")
    if work.submission.members:
        say(f"Members: {'; '.join(work.submission.members)}")
    if missing:
        say("\n  ".join(["Packed all the same, but:", *missing]), "yellow")
    say(f"Hand in {out}. Nothing has been uploaded.", "bold")


def _show(kit: "Kit", result: "Result") -> None:
    from grader.cli.console import console, say
    from grader.kit.student.listing import REPORT
    from grader.report.terminal import render_text

    console.print(render_text(result, public_only=True))
    if result.status == "error":
        say(f"Tell the staff: {result.message}", "red")
    say(f"Checked {result.id}. The full report: {kit.folder / REPORT}")
