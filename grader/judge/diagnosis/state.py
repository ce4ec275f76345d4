"""Code that carries something over from one call to the next."""

from collections.abc import Sequence

from grader.judge.diagnosis.trial import Trial
from grader.result import Diagnosis
from grader.suite.case import HUNG
from grader.suite.catalogue import KnownMistake
from grader.suite.student import Code

EARLIER_CALLS_TRIED = 4
KEEPS_STATE = KnownMistake(
    "keeps-state",
    "Your code remembers something from earlier calls.",
    "Look for a list or a dictionary that is made only once: a global, or a default argument such as `seen=[]`.",
    remembers=True,
)


def kept_state(code: Code, wrong: Trial, trials: Sequence[Trial], known: Sequence[KnownMistake]) -> Diagnosis | None:
    """Named if a wrong answer is right in a fresh process. The example has the call that spoils it."""
    if wrong is trials[0] or wrong.answer == HUNG:
        return None
    code.stop()
    if Trial.run(code, wrong.case).why_wrong:
        return None
    mistake = next((mistake for mistake in known if mistake.remembers), KEEPS_STATE)
    earlier = trials[: next(index for index, trial in enumerate(trials) if trial is wrong)]
    for first in [wrong, *earlier[::-1][:EARLIER_CALLS_TRIED]]:
        code.stop()
        Trial.run(code, first.case)
        second = Trial.run(code, wrong.case)
        if second.why_wrong and not code.budget.spent:
            return Diagnosis(mistake.id, mistake.message, mistake.hint, second.as_example(code, f"{first.case.call}; "))
    return Diagnosis(mistake.id, mistake.message, mistake.hint, wrong.as_example(code))
