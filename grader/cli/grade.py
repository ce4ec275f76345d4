"""`grader grade`."""

import contextlib
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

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
    from grader.batch.run import Run
    from grader.result import Result

app = typer.Typer()
MAX_LISTED = 10


@app.command()
def grade(
    homework: Homework,
    path: Annotated[Path, typer.Argument(help="One submission, a folder of them, or a Canvas or Gradescope download.")],
    out: Annotated[Path, typer.Option("--out", "-o", help="Where grades and feedback go.")],
    jobs: Annotated[int | None, typer.Option("--jobs", "-j", min=1, help="Default: the machine's cores.")] = None,
    layout: LayoutOption = None,
    duplicates: DuplicatesOption = Duplicates.refuse,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Grade on this Dask scheduler's workers.")
    ] = None,
    unconfined: Unconfined = False,
    course: CourseFolder = None,
) -> None:
    """Grade a class, or one submission: a grade and a report for everyone."""
    from grader import intake
    from grader.batch.out_folder import OutFolder
    from grader.batch.run import Run
    from grader.cli.console import say
    from grader.cli.gradebook import say_moves
    from grader.course import Course
    from grader.gradebook import Gradebook

    found = Course.find(course)
    assignment = found.assignment(homework)
    refuse_out_inside(path, out)
    gradebook = Gradebook.open_if_exists(found)
    user_ids = gradebook.user_ids() if gradebook else ()
    sources = intake.find(
        path, assignment, layout=layout.value if layout else None, user_ids=user_ids, on_duplicate=duplicates.value
    )
    if unconfined:
        say("Running unconfined: this code can read the answers, and read or change your files.", "yellow")
    with OutFolder.open(out) as folder:
        run = Run(assignment, path, sources, folder, jobs or cores(), not unconfined, cluster)
        with _progress(len(sources)) as advance:
            results = run.grade(advance)
        entries = [(run.covers[result.id], result) for result in results]
        attention = gradebook.record(assignment, entries, whole_class=len(sources) > 1) if gradebook else []
        overview = run.summarise(results, attention)
    if gradebook:
        say_moves(gradebook.moves)
    _say_summary(run, results, attention, overview.lessons())
    if any(result.status == "error" for result in results):
        raise typer.Exit(1)


@contextlib.contextmanager
def _progress(total: int) -> Iterator[Callable[[], None]]:
    """Redrawn by hand: a process that forks must have no other thread."""
    from rich.progress import MofNCompleteColumn, Progress

    from grader.cli.console import console

    columns = [*Progress.get_default_columns(), MofNCompleteColumn()]
    options = {"auto_refresh": False, "transient": True, "redirect_stdout": False, "redirect_stderr": False}
    with Progress(*columns, console=console, disable=not console.is_terminal, **options) as progress:  # type: ignore[arg-type]
        task, drawn = progress.add_task("Grading", total=total), 0.0

        def advance() -> None:
            nonlocal drawn
            progress.advance(task)
            if time.monotonic() - drawn > 0.1:
                drawn = time.monotonic()
                progress.refresh()

        yield advance


def _say_summary(run: "Run", results: "list[Result]", attention: list[tuple[str, str]], lessons: list[str]) -> None:
    import statistics

    from grader.batch.out_folder import CLASS_PAGE, GRADES
    from grader.cli.console import say
    from grader.report.wording import listed

    counts = ", ".join(f"{count} {status}" for status, count in Counter(result.status for result in results).items())
    say(
        f"{run.assignment.name}: {counts}"
        + (f" ({run.unchanged} unchanged, not run again)." if run.unchanged else "."),
        "bold",
    )
    if graded := [result for result in results if result.status == "graded"]:
        scores = [result.score for result in graded]
        say(
            f"Median {statistics.median(scores):g} of {graded[0].max_score:g}, from {min(scores):g} to {max(scores):g}."
        )
    problems = [(each.id, f"{each.status}: {each.message}") for each in results if each.status != "graded"] + attention
    for who, what in problems[:MAX_LISTED]:
        say(f"  {who}: {what}", "yellow")
    if len(problems) > MAX_LISTED:
        say(f"  ... and {len(problems) - MAX_LISTED} more, on the class page.", "yellow")
    for lesson in lessons:
        say(lesson)
    if run.gone:
        say(f"Not in {run.path}, so their earlier reports were removed: {listed(run.gone, 5)}.", "yellow")
    for moved in run.moved:
        say(f"A file that you had edited is kept as {moved}.")
    for label, name in (("Grades", GRADES), ("Feedback", "feedback"), ("Class page", CLASS_PAGE)):
        say(f"{label}: {run.out.path / name}")
