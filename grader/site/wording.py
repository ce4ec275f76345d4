"""Grades, points and times as the site's pages write them."""

import re
from datetime import datetime, tzinfo

from grader.gradebook.grade import Grade
from grader.report.points import points

# With the sentence that leads up to it, if that is a sentence of its own.
_COMMAND = re.compile(
    r"(\. [\w ]+)?: grader (assign|extend|grade|groups|history|late|regrade|roster|settle|undo)\b.*", re.DOTALL
)
_FLAG = re.compile(
    r"--(zeros|overwrite|scale|individually|absent|encoding|duplicates|layout|days|until|at|all-reports)\b"
)


def standing(grade: Grade) -> str:
    if grade.state == "incomplete" and grade.result:
        return f"{points(grade.so_far)} so far"
    return points(grade.score) if grade.state == "graded" and grade.score is not None else str(grade.state.value)


def without_command(need: str) -> str:
    """The gradebook ends some sentences with the command to type. A page has a form in its place."""
    return _COMMAND.sub("", need).replace("with `grader similar`", "under “Similar work”")


def without_flags(message: str) -> str:
    """A page has a field, by much the same name, for each of these options of a command."""
    return _FLAG.sub(r"“\1”", message).replace("“zeros”", "“Send zeros”")


def signed(value: float) -> str:
    return f"+{points(value)}" if value > 0 else points(value).replace("-", "−")


def when(time: str | datetime, zone: tzinfo) -> str:
    moment = datetime.fromisoformat(time) if isinstance(time, str) else time
    local = moment.astimezone(zone) if moment.tzinfo else moment
    return f"{local:%a} {local.day} {local:%b, %H:%M}"
