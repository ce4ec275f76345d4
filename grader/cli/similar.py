"""`grader similar`."""

from pathlib import Path
from typing import Annotated

import typer

from grader.cli.options import CourseFolder, Duplicates, DuplicatesOption, Homework, LayoutOption, refuse_out_inside

app = typer.Typer()
PAGE = "staff/similar.html"
MAX_LISTED = 5


@app.command()
def similar(
    homework: Homework,
    path: Annotated[Path, typer.Argument(help="A folder of submissions, or a platform's download.")],
    out: Annotated[Path, typer.Option("--out", "-o", help=f"The page goes in {PAGE} here.")],
    pairs: Annotated[int, typer.Option(min=1, help="How many pairs to show.")] = 50,
    layout: LayoutOption = None,
    duplicates: DuplicatesOption = Duplicates.refuse,
    course: CourseFolder = None,
) -> None:
    """Show the most similar work side by side, as leads for a person. Runs no code and changes no score."""
    from rich.progress import track

    from grader import intake
    from grader.cli.console import console, say
    from grader.course import Course
    from grader.files import refuse_to_replace, write_atomically
    from grader.report.wording import counted, listed
    from grader.similarity.page import is_similar_page, render_similar_page
    from grader.similarity.search import find_similar

    assignment = Course.find(course).assignment(homework)
    refuse_out_inside(path, out)
    refuse_to_replace(out / PAGE, ours=is_similar_page(out / PAGE))
    sources = intake.find(path, assignment, layout=layout.value if layout else None, on_duplicate=duplicates.value)
    (out / PAGE).parent.mkdir(parents=True, exist_ok=True)  # so that a bad OUT shows before the long part
    tracked = track(sources, "Reading", console=console, transient=True, disable=not console.is_terminal)
    findings = find_similar(assignment, (source.read(writeups=False) for source in tracked), pairs)
    write_atomically(out / PAGE, render_similar_page(assignment.settings.title, findings))

    say(f"{assignment.name}: {counted(findings.compared, 'submission')} compared.", "bold")
    for ring in findings.rings[:MAX_LISTED]:
        say(f"  A ring of {len(ring)}: {listed(ring, MAX_LISTED)}")
    for lead in findings.leads[:MAX_LISTED]:
        say(f"  {lead.left.name} ({lead.left.share:.0%} shared) and {lead.right.name} ({lead.right.share:.0%})")
    if findings.left_off:
        say(f"The page shows the closest {pairs} of {pairs + findings.left_off} pairs. For more, pass --pairs N.")
    if findings.gaps:
        say(f"{len(findings.gaps)} not compared, or only in part; the page says why.", "yellow")
    say(f"Leads for a person to judge: {out / PAGE}")
