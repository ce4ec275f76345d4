"""Telling that a download is another homework's, before any of it is graded."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from grader.course import Assignment, Course
from grader.errors import UserError
from grader.intake import Source
from grader.intake.names import CODE_SUFFIXES, is_called, suffix
from grader.submission import Submission

SAMPLE = 9
_DEFINITION = re.compile(rb"\b(?:def|class) +(\w+)")


def refuse_other_homework(course: Course, assignment: Assignment, path: Path, sources: Sequence[Source]) -> None:
    sample = sources[:: max(1, len(sources) // SAMPLE)]
    if name := other_homework(course, assignment, [source.read(writeups=False) for source in sample]):
        raise UserError(
            f"{path} holds work for {name}, not for {assignment.name}, so nothing was graded. "
            f"Did you mean: grader grade {name} {path}"
        )


def other_homework(course: Course, assignment: Assignment, submissions: Sequence[Submission]) -> str | None:
    """The homework that most of this work is plainly for, if that is not the one given."""
    others = []
    for name in course.assignment_names:
        with suppress(UserError):  # a broken draft stops nothing
            others += [course.assignment(name)] if name != assignment.name else []
    votes: Counter[str] = Counter()
    for submission in submissions:
        signs = {other.name: _signs_of(other, submission, assignment) for other in others}
        votes.update(name for name, count in signs.items() if 0 < count == max(signs.values()))
    return next((name for name, count in votes.most_common(1) if 2 * count > len(submissions)), None)


def _signs_of(other: Assignment, submission: Submission, ours: Assignment) -> int:
    """How many of the files' names and functions are the other homework's. None count if the work may be ours."""
    code = {path: data for path, data in submission.originals.items() if suffix(path) in CODE_SUFFIXES}
    defined = {name.decode() for data in code.values() for name in _DEFINITION.findall(data)}
    own_functions, other_functions = _functions(ours) - _functions(other), _functions(other) - _functions(ours)
    if defined & own_functions:
        return 0
    # An adopted homework names no functions, so any might be its own.
    functions = len(defined & other_functions) if own_functions else 0
    names = [PurePosixPath(path).name for path in code]
    if any(is_called(name, ours.module) for name in names):
        return functions if 2 * functions >= len(other_functions) else 0
    return functions + any(is_called(name, other.module) for name in names)


def _functions(assignment: Assignment) -> set[str]:
    return {function for part in assignment.parts.values() for function in part.functions}
