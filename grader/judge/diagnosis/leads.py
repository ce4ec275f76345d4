"""What can still be said of wrong answers that no known cause explains."""

import difflib
from collections import Counter
from collections.abc import Sequence

from grader.judge.diagnosis.trial import Trial
from grader.result import Diagnosis
from grader.sandbox.process import Fault
from grader.sandbox.student_code import StudentCode
from grader.suite.catalogue import digest
from grader.suite.course_answers import MAX_EXAMPLE_CHARACTERS
from grader.suite.student import Code
from grader.suite.values import python_text
from grader.text import shorten

ENOUGH_TRIALS = 5
FEW_LINES = 3
NOTHING_FOUND = "No small input was found on which your code fails. The hidden tests' topics say which kinds to try."
WORK_IT = "Work the example by hand, then step through your code to the first place where the two part."


def clearest(unexplained: Sequence[Trial], trials: Sequence[Trial], rules: Sequence[str]) -> Trial:
    """The smallest failure of the rule that fails most surely. Among equals, the key's first rule is the most basic."""
    tried = Counter(trial.case.topic for trial in trials)
    failed = Counter(trial.case.topic for trial in unexplained)
    broken = [rule for rule in rules if failed[rule]]
    if broken:
        rule = max(broken, key=lambda rule: failed[rule] / tried[rule])
        unexplained = [trial for trial in unexplained if trial.case.topic == rule]
    return max(unexplained, key=lambda trial: trial.has_input)


def same_answer(trials: Sequence[Trial], code: Code) -> Diagnosis | None:
    """For code that takes no notice of its input."""
    wrong = [trial for trial in trials if trial.why_wrong and not trial.fault and trial.got is not None]
    if len(wrong) < ENOUGH_TRIALS or len({digest(trial.answer) for trial in trials}) > 1:
        return None
    example = max(wrong, key=lambda trial: trial.has_input)
    message = f"Your function returned `{shorten(python_text(example.got), 60)}` for every input that was tried."
    hint = "Follow the arguments through your code. Where do they stop having an effect on what you return?"
    return Diagnosis("same-answer", message, hint, example.as_example(code))


def what_is_broken(example: Trial) -> str:
    if example.case.topic:
        return f"Your code fails a test of this rule of the handout: {example.case.topic}"
    if len(str(example.case.call)) > MAX_EXAMPLE_CHARACTERS:
        return "Your code goes wrong on this input. What does it have that a short one lacks?"
    return "Your code goes wrong on this small input."


def nearest_passing(example: Trial, trials: Sequence[Trial]) -> str:
    passing = [str(trial.case.call) for trial in trials if not trial.why_wrong and trial.has_input]
    short = [call for call in passing if len(call) <= MAX_EXAMPLE_CHARACTERS]
    failing = str(example.case.call)[:MAX_EXAMPLE_CHARACTERS]
    nearest = difflib.get_close_matches(failing, short, n=1)
    return f"The nearest input that it gets right is `{nearest[0]}`: what is different there?" if nearest else ""


def telling_lines(example: Trial, trials: Sequence[Trial], code: Code) -> str:
    """The lines that the example runs and no passing input does, if they are few."""
    passing = [
        trial.case.call
        for trial in trials
        if not trial.why_wrong and len(str(trial.case.call)) <= MAX_EXAMPLE_CHARACTERS
    ]
    if not isinstance(code, StudentCode) or example.fault or len(passing) < ENOUGH_TRIALS:
        return ""
    try:
        *passed, failed = code.lines_run([*passing, example.case.call])
    except Fault:
        return ""
    lines = sorted(failed.difference(*passed))
    if not 0 < len(lines) <= FEW_LINES:
        return ""
    quoted = "; ".join(code.quote(*line) for line in lines)
    return (
        f"No input that passes runs {'this line' if len(lines) == 1 else 'these lines'}, but the example does. {quoted}"
    )
