"""The results of a run in which the grader itself failed."""

from grader.gradescope.runner.settings import Settings
from grader.report.results_json import Json, results_json
from grader.result import Result


def our_failure(settings: Settings) -> Json:
    results = results_json(Result("", settings.assignment, settings.title, "error"), resubmittable=True)
    return results | {
        "output": f"{results['output']}\nYour files are stored. Tell the staff, who can grade them again."
    }
