"""The student's report: one page that needs nothing else."""

from grader.report.outline import first_to_fix, sections
from grader.report.templating import environment
from grader.result import Result


def render_report(result: Result, *, public_only: bool = False) -> str:
    result = result.for_student()
    outline = sections(result)
    template = environment().get_template("report.html")
    return template.render(result=result, outline=outline, advice=first_to_fix(outline), public_only=public_only)


def warm_up() -> None:
    """Compiles the templates and reads the styles, so that processes forked later need not."""
    from grader.report.staff import render_staff_view
    from grader.submission import Submission

    blank = Result(id="", assignment="", title="")
    render_report(blank)
    render_staff_view(blank, Submission(id=""))
