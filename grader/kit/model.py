"""The last look before anything goes out to students: does the model answer pass?"""

from grader.errors import UserError
from grader.intake import read_one
from grader.judge import Judge
from grader.report.wording import counted


def require_passing_model(judge: Judge) -> None:
    """Raises UserError if the model answer fails a test. An adopted assignment may have none to try."""
    assignment = judge.assignment
    model = assignment.model_answer
    if not model.exists():
        return
    result = judge.grade(read_one(model.parent, assignment))
    failed = [(part, test, test.failure) for part in result.parts for test in part.tests if test.failure]
    excused = {test.id for test in judge.tests if test.model_may_fail}
    failed = [(part, test, failure) for part, test, failure in failed if test.id not in excused]
    if failed:
        part, test, failure = failed[0]
        cause = " ".join(filter(None, [failure.input and f"{failure.input}:", failure.message]))
        raise UserError(
            f"{model} fails {counted(len(failed), 'test')}, so students would too. Nothing was written.\n"
            f"The first is “{test.name}”, in {part.name}. {cause}\nFor more: grader validate {assignment.name}"
        )
    if result.status != "graded":
        raise UserError(f"{model} could not be graded, so nothing was written. {result.message}")
