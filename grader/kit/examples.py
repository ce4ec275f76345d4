"""The handout's text and its examples, which run on the model answer."""

import contextlib
import doctest
import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from markdown_it import MarkdownIt

from grader.course import Assignment
from grader.course.filling import written_line
from grader.errors import UserError
from grader.text import decode

_COMPUTED = "pycon computed"


class Example(NamedTuple):
    doctest: doctest.Example
    line: int  # of the filled handout, from 0
    computed: bool  # its output is whatever the model answer gives, and not what the handout says


def handout_text(assignment: Assignment) -> str:
    """handout.md with the settings filled in, and with the model's output in each `pycon computed` block."""
    text = _filled_handout(assignment)
    if _COMPUTED not in text:
        return text
    lines = text.replace(f"```{_COMPUTED}", "```pycon").split("\n")
    for example, output in reversed(run_examples(assignment)):
        if example.computed:
            start = example.line + example.doctest.source.count("\n")
            indent = lines[example.line].partition(">>>")[0]
            lines[start : start + example.doctest.want.count("\n")] = [indent + line for line in output.splitlines()]
    return "\n".join(lines)


def run_examples(assignment: Assignment) -> list[tuple[Example, str]]:
    """Each example with what it prints or raises. Later examples may use the names of earlier ones."""
    examples = list(_examples(assignment))
    if not examples:
        return []
    with _as_a_student(assignment) as names:
        return [(example, _output(assignment, example, names)) for example in examples]


def place(assignment: Assignment, example: Example) -> str:
    path = assignment.folder / "handout.md"
    return f"{path.name}, line {written_line(path.read_bytes(), assignment.read(path), example.line + 1)}"


def _filled_handout(assignment: Assignment) -> str:
    path = assignment.folder / "handout.md"
    if not path.is_file():
        raise UserError(f"{path} is missing. A kit needs a handout.")
    return decode(assignment.read(path))


def _examples(assignment: Assignment) -> Iterator[Example]:
    for token in MarkdownIt().parse(_filled_handout(assignment)):
        kind = token.info.strip()
        if token.type == "fence" and token.map and (kind.startswith("pycon") or token.content.startswith(">>> ")):
            for example in doctest.DocTestParser().get_examples(token.content, "handout.md"):
                yield Example(example, token.map[0] + 1 + example.lineno, kind == _COMPUTED)


def _output(assignment: Assignment, example: Example, names: dict[str, Any]) -> str:
    printed = io.StringIO()
    try:
        with contextlib.redirect_stdout(printed):
            exec(compile(example.doctest.source, "<example>", "single"), names)
    except Exception as error:
        if example.computed:
            raise UserError(f"{place(assignment, example)}: the example raises {error!r}.") from None
        return f"{type(error).__name__}: {error}\n"
    return printed.getvalue()


@contextlib.contextmanager
def _as_a_student(assignment: Assignment) -> Iterator[dict[str, Any]]:
    """The model's names, with ./data at hand and with the homework's module there to import."""
    folder, modules = Path.cwd(), str(assignment.model_answer.parent)
    os.chdir(assignment.folder)
    sys.path.insert(0, modules)
    try:
        model = sys.modules[assignment.module] = assignment.load_model()
        yield dict(vars(model))
    finally:
        sys.modules.pop(assignment.module, None)
        sys.path.remove(modules)
        os.chdir(folder)
