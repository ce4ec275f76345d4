"""The handout's examples, held to what the model answer gives."""

import doctest
from collections.abc import Iterator

from grader.authoring.validation.checks import Check, Finding, Problem, Tried
from grader.course import Assignment
from grader.kit.examples import place, run_examples
from grader.text import shorten


def check_handout(assignment: Assignment) -> Iterator[Finding]:
    outputs = run_examples(assignment)
    yield Tried(Check.HANDOUT, len(outputs))
    for example, output in outputs:
        if not example.computed and not _is_true(example.doctest, output):
            texts = (example.doctest.source, output, example.doctest.want)
            source, given, wanted = (shorten(text.strip(), 200) or "nothing" for text in texts)
            message = f"{place(assignment, example)}: {source} gives {given}, but the handout says {wanted}"
            yield Problem(Check.HANDOUT, message)


def _is_true(example: doctest.Example, output: str) -> bool:
    flags = doctest.NORMALIZE_WHITESPACE | sum(flag for flag, is_on in example.options.items() if is_on)
    if flags & doctest.SKIP:
        return True
    return doctest.OutputChecker().check_output(example.exc_msg or example.want, output, flags)
