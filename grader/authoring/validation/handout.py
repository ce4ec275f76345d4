"""The handout's examples, run against the model answer."""

import contextlib
import doctest
import os
import runpy
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt

from grader.authoring.validation.checks import Check, Problem
from grader.course import Assignment
from grader.errors import UserError
from grader.intake.encoding import decode
from grader.text import shorten


def check_handout(assignment: Assignment) -> Iterator[Problem]:
    path = assignment.folder / "handout.md"
    if not path.is_file():
        raise UserError(f"{path} is missing.")
    runner = _Runner(optionflags=doctest.NORMALIZE_WHITESPACE)
    runner.false = []
    with _as_a_student(assignment):
        names = runpy.run_path(str(assignment.model_answer))
        for token in MarkdownIt().parse(decode(path.read_bytes())):
            if token.type == "fence" and token.map and (token.info.strip() == "pycon" or token.content[:4] == ">>> "):
                test = doctest.DocTestParser().get_doctest(token.content, {}, path.name, str(path), token.map[0] + 1)
                test.globs = names  # later examples may use the names of earlier ones
                runner.run(test, clear_globs=False)
    yield from (Problem(Check.HANDOUT, message) for message in runner.false)


class _Runner(doctest.DocTestRunner):
    false: list[str]

    def report_failure(self, out: Any, test: doctest.DocTest, example: doctest.Example, got: str) -> None:
        line = (test.lineno or 0) + example.lineno + 1
        source, given, wanted = (
            shorten(text.strip(), 200) or "nothing" for text in (example.source, got, example.want)
        )
        self.false.append(f"{test.filename}, line {line}: {source} gives {given}, but the handout says {wanted}")

    def report_unexpected_exception(self, out: Any, test: doctest.DocTest, example: doctest.Example, info: Any) -> None:
        self.report_failure(out, test, example, repr(info[1]))


@contextlib.contextmanager
def _as_a_student(assignment: Assignment) -> Iterator[None]:
    """With ./data, and with the homework's module there to import."""
    folder, model = Path.cwd(), str(assignment.model_answer.parent)
    os.chdir(assignment.folder)
    sys.path.insert(0, model)
    try:
        yield
    finally:
        sys.path.remove(model)
        os.chdir(folder)
