"""From one failing example to the slip behind it."""

from collections.abc import Callable, Sequence

from grader.course import Assignment
from grader.judge.slips import definitions, exceptions, loops, names, returns
from grader.judge.slips.evidence import Evidence, ExampleRun, Retry, Slip
from grader.result import Diagnosis, Kind, Note
from grader.submission import Submission

Finder = Callable[[Evidence], Slip | None]

OVERRULED = (definitions.syntax_error, names.rebound_name)  # the definition that ran is not the one that was meant
FINDERS = (  # a cause comes before what it may lead to
    definitions.syntax_error,
    definitions.code_in_docstring,
    definitions.leftover_raise,
    definitions.misplaced_function,
    definitions.misspelt_function,
    definitions.wrong_parameters,
    loops.endless_loop,
    names.missing_name,
    names.hidden_function,
    names.rebound_name,
    definitions.swapped_parameters,
    returns.return_inside_loop,
    returns.missing_return,
    returns.in_place_method,
    exceptions.explained_exception,
)


def find_slips(
    submission: Submission,
    notes: Sequence[Note],
    attempt: ExampleRun,
    retry: Retry,
    assignment: Assignment,
    finders: Sequence[Finder] = FINDERS,
) -> list[Diagnosis]:
    """The slip that makes this example fail, if there is one.

    `notes` are those from loading the code. `retry` runs the same example on an edited submission, in a new process.
    The example must not be a hidden one, and the process that ran it must have seen none.
    """
    if attempt.failure is None or attempt.failure.kind in (Kind.FORBIDDEN, Kind.SKIPPED, Kind.ERROR):
        return []
    evidence = Evidence(submission, notes, attempt, retry, assignment)
    for finder in finders:
        try:
            slip = finder(evidence)
        except RecursionError:  # the code is nested too deeply to be read
            return []
        if slip:
            return [Diagnosis(slip.id, slip.message, slip.hint, attempt.failure)]
    return []
