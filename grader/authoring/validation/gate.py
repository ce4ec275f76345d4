"""What `kit` and `gradescope` make sure of before anything goes out to students."""

from grader.authoring.validation.checks import Check
from grader.authoring.validation.run import validate
from grader.course import Assignment
from grader.errors import UserError
from grader.report.wording import counted

MAX_LISTED = 5
# The limits are a margin, which depends on the machine. A case that outranks its key is still graded as it says.
_NOT_ABOUT_SCORES = {Check.LIMITS, Check.AGREEMENT, Check.HANDOUT, Check.KIT}


def refuse_misgrading(assignment: Assignment, at_once: int) -> list[str]:
    """Raises UserError if `validate` finds that some answer would get a wrong score. Gives remarks for staff."""
    if not assignment.model_answer.exists():
        return [f"There is no {assignment.model_answer}, so nothing shows that the tests can be passed."]
    skip = set(_NOT_ABOUT_SCORES)
    if not (assignment.folder / "starter" / assignment.settings.file).exists():
        skip.add(Check.STARTER)
    if assignment.settings.adopted:  # a suite that draws its inputs at random did so under its own runner too
        skip.add(Check.HASH_SEEDS)
    problems = [problem for problem in validate(assignment, at_once, skip).problems if problem.is_about_scores]
    if problems:
        listed = "".join(f"\n  - {problem.message}" for problem in problems[:MAX_LISTED])
        raise UserError(
            f"{assignment.name} would misgrade, so nothing was written. It has {counted(len(problems), 'problem')}:"
            f"{listed}\nFor more: grader validate {assignment.name}"
        )
    return []
