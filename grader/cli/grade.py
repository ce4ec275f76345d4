"""`grader grade`, `regrade` and `correct`: the commands that run student code."""

import contextlib
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grader.cli.bookkeeping import Comment, Points, Who, finish, open_book, refresh, say_all, say_score_moves, user
from grader.cli.console import say
from grader.cli.options import (
    CourseFolder,
    Duplicates,
    DuplicatesOption,
    Homework,
    LayoutOption,
    Unconfined,
    cores,
    refuse_out_inside,
)

if TYPE_CHECKING:
    from grader.actions import GradeRun, Options

app = typer.Typer()
MAX_LISTED = 10

Jobs = Annotated[int | None, typer.Option("--jobs", "-j", min=1, help="Default: the machine's cores.")]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Grade on this Dask scheduler's workers.")]
Fresh = Annotated[bool, typer.Option("--fresh", help="Run every submission again, even if nothing has changed.")]


@app.command()
def grade(
    homework: Homework,
    path: Annotated[Path, typer.Argument(help="One submission, a folder of them, or a platform's download.")],
    out: Annotated[Path, typer.Option("--out", "-o", help="Where grades and feedback go.")],
    jobs: Jobs = None,
    layout: LayoutOption = None,
    duplicates: DuplicatesOption = Duplicates.refuse,
    fresh: Fresh = False,
    prune: Annotated[bool, typer.Option("--prune", help="Remove the reports that earlier runs left in OUT.")] = False,
    cluster: Cluster = None,
    unconfined: Unconfined = False,
    course: CourseFolder = None,
) -> None:
    """Grade a class, or one submission: a grade and a report for everyone."""
    from grader import actions
    from grader.course import Course
    from grader.gradebook import Gradebook

    found = Course.find(course)
    found.assignment(homework)  # a misspelt homework is the first thing to say
    refuse_out_inside(path, out)
    options = _options(jobs, unconfined, cluster, fresh)
    with _progress() as progress:
        run = actions.grade(
            found,
            homework,
            path,
            by=user(),
            out=out,
            options=options,
            layout=layout.value if layout else None,
            duplicates=duplicates.value,
            prune=prune,
            progress=progress,
        )
    if run.done:
        say_score_moves([move for move in run.done.moves if move.before.result])
        refresh(Gradebook(found), run.done, but=out)
    _say_summary(run, out)
    if any(result.status == "error" for result in run.results):
        raise typer.Exit(1)


@app.command()
def regrade(
    hw: Homework,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say whose grade would move.")] = False,
    jobs: Jobs = None,
    fresh: Fresh = False,
    cluster: Cluster = None,
    unconfined: Unconfined = False,
    course: CourseFolder = None,
) -> None:
    """Grade all the work in the gradebook again, and say whose grade moves."""
    from grader import actions
    from grader.gradebook.needs import NeedKind

    book, name = open_book(course, hw)
    options = _options(jobs, unconfined, cluster, fresh)
    with _progress() as progress:
        preview = actions.preview_regrade(book, name, options=options, progress=progress)
    say_all(preview.remarks)
    say_score_moves(preview.moves)
    if not preview.moves:
        say("No grade moves.")
    if dry_run:
        say("Nothing has changed yet. To apply this, leave out --dry-run.")
        return
    done = actions.apply_regrade(book, name, preview.results, by=user())
    refresh(book, done)
    if preview.moves:
        say(f"To take it back: grader undo {done.change}")
    if failures := [item for item in done.after.attention(name) if item.kind is NeedKind.FAILED]:
        say_all(f"{item.who}: {item.text}" for item in failures)
        raise typer.Exit(1)


@app.command(rich_help_panel="Corrections")
def correct(
    hw: Homework,
    who: Who,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The corrected file, or a folder or zip of them.")],
    points: Points = "0",
    comment: Comment = "",
    unconfined: Unconfined = False,
    course: CourseFolder = None,
) -> None:
    """Grade a corrected copy in the place of a hand-in. The original, its lateness and its marks are kept."""
    from grader import actions
    from grader.cli.bookkeeping import number

    book, name = open_book(course, hw)
    options, amount = _options(1, unconfined), number(points, "--points")
    finish(book, actions.correct(book, name, who, file, by=user(), points=amount, comment=comment, options=options))


def _options(jobs: int | None, unconfined: bool, cluster: str | None = None, fresh: bool = False) -> "Options":
    from grader.batch.options import Options

    if unconfined:
        say("Running unconfined: this code can read the answers, and read or change your files.", "yellow")
    return Options(jobs or cores(), not unconfined, cluster, fresh)


@contextlib.contextmanager
def _progress() -> Iterator[Callable[[int, int], None]]:
    """Redrawn by hand: a process that forks must have no other thread."""
    from rich.progress import MofNCompleteColumn, Progress

    from grader.cli.console import console

    columns = [*Progress.get_default_columns(), MofNCompleteColumn()]
    options = {"auto_refresh": False, "transient": True, "redirect_stdout": False, "redirect_stderr": False}
    with Progress(*columns, console=console, disable=not console.is_terminal, **options) as progress:  # type: ignore[arg-type]
        task, drawn = progress.add_task("Grading", total=None), 0.0

        def show(done: int, total: int) -> None:
            nonlocal drawn
            progress.update(task, completed=done, total=total)
            if time.monotonic() - drawn > 0.1:
                drawn = time.monotonic()
                progress.refresh()

        yield show


def _say_summary(run: "GradeRun", out: Path) -> None:
    from grader.batch.out_folder import CLASS_PAGE, GRADES

    results = run.results
    counts = ", ".join(f"{count} {status}" for status, count in Counter(result.status for result in results).items())
    unchanged = f" ({run.unchanged} unchanged, not run again)" if run.unchanged else ""
    say(f"{run.homework}: {counts}{unchanged}.", "bold")
    say_all(run.spread)
    problems = [(each.id, f"{each.status}: {each.message}") for each in results if each.status != "graded"]
    problems += run.attention
    for who, what in problems[:MAX_LISTED]:
        say(f"  {who}: {what}", "yellow")
    if len(problems) > MAX_LISTED:
        say(f"  ... and {len(problems) - MAX_LISTED} more, on the class page.", "yellow")
    say_all([*run.lessons, *run.remarks])
    for label, name in (("Grades", GRADES), ("Feedback", "feedback"), ("Class page", CLASS_PAGE)):
        say(f"{label}: {out / name}")
