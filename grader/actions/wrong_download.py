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
    others = []
    for name in course.assignment_names:
        with suppress(UserError):  # a broken draft stops nothing
            others += [course.assignment(name)] if name != assignment.name else []
    if not others:
        return
    sample = sources[:: max(1, len(sources) // SAMPLE)]
    submissions = [source.read(writeups=False) for source in sample]
    votes = Counter(other.name for each in submissions for other in others if _is_rather(each, other, assignment))
    for name, count in votes.most_common(1):
        if 2 * count > len(sample):
            raise UserError(
                f"{path} holds work for {name}, not for {assignment.name}. Nothing was graded. "
                f"Did you mean: grader grade {name} {path}"
            )


def _is_rather(submission: Submission, other: Assignment, ours: Assignment) -> bool:
    """Whether the files' names or the functions in them speak for the other homework, and hardly at all for ours."""
    code = {path: data for path, data in submission.originals.items() if suffix(path) in CODE_SUFFIXES}
    defined = {name.decode() for data in code.values() for name in _DEFINITION.findall(data)}
    own_functions, other_functions = _functions(ours) - _functions(other), _functions(other) - _functions(ours)
    if defined & own_functions:
        return False
    if other_functions and own_functions:
        return 2 * len(defined & other_functions) >= len(other_functions)
    names = [PurePosixPath(path).name for path in code]
    return any(is_called(name, other.module) for name in names) and not any(is_called(n, ours.module) for n in names)


def _functions(assignment: Assignment) -> set[str]:
    return {function for part in assignment.parts.values() for function in part.functions}
