"""The student's report: one page that needs nothing else."""

from grader.report.outline import first_to_fix, sections
from grader.report.templating import environment
from grader.result import Diagnosis, Failure, Kind, Note, Outcome, PartResult, Result, Shown


def render_report(result: Result, *, public_only: bool = False) -> str:
    result = result.for_student()
    outline = sections(result)
    template = environment().get_template("report.html")
    return template.render(result=result, outline=outline, advice=first_to_fix(outline), public_only=public_only)


def warm_up() -> None:
    """Does before a fork what each child would otherwise repeat: compiling templates, and specializing bytecode."""
    from grader.report.results_json import results_json
    from grader.report.staff import render_staff_view
    from grader.submission import Submission

    failure = Failure(Kind.WRONG, "", "f()", Shown("a b", ["a", "b"]), Shown("a c", ["a", "c"]))
    tests = [Outcome("", "", 0, 1, hidden, failure=how) for hidden in (False, True) for how in (None, failure)]
    part = PartResult("", "", 0, 4, tests, [Diagnosis("", "", "", failure)])
    sample = Result("", "", "", parts=[part], notes=[Note("")])
    for _ in range(10):
        render_report(sample)
        results_json(sample)
        render_staff_view(sample, Submission("", {"sample.py": b"pass"}))
