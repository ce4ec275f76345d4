"""Whether a plain folder or zip is one student's work or a whole class's."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from grader.course.assignment import Assignment
from grader.errors import UserError
from grader.intake import manifest
from grader.intake.code import CodeFile
from grader.intake.gather import gather
from grader.intake.homework import Chooser
from grader.intake.junk import is_kit, without_junk
from grader.intake.limits import Allowances, Rejected
from grader.intake.names import CODE_SUFFIXES, is_called, module_name, original_stem, split, squashed, suffix
from grader.intake.source import read_codes
from grader.intake.tree import Node
from grader.text import shorten

FEW = 12  # so many children without the homework file among them are a class, and need not be read
_DRAFT = re.compile(r"(old|new|bak|backups?|copy|draft|final|tests?|scratch|untitled|v)?(\d?\.)?")


def is_one_folder(path: Path, children: list[Node], assignment: Assignment) -> bool:
    """Raises UserError if it could be either."""
    work = without_junk(children)
    if holds_homework(work, assignment):
        if is_kit(children) or any(child.name == manifest.NAME for child in work):
            return True
        if not (others := _other_submissions(work, assignment)):
            return True
        doubt = f"it holds {assignment.settings.file}, but also {shorten(', '.join(others), 200)}"
    elif is_kit(children) and any(child.name == "assignment.yaml" for child in children):
        return True
    elif len(work) > FEW or not (doubt := _signs_of_one(work, assignment)):
        return False
    raise _either(path, doubt)


def is_one_zip(path: Path, children: list[Node], assignment: Assignment) -> bool:
    """A zip is one student's, unless it is plainly a zipped class, for which this raises UserError."""
    work = without_junk(children)
    if not holds_homework(work, assignment) and len(others := _other_submissions(work, assignment)) > 2:
        raise _either(path, f"it holds answers in {shorten(', '.join(others), 200)}")
    return True


def _either(path: Path, doubt: str) -> UserError:
    return UserError(f"{path} could be one submission or a class: {doubt}. Pass --layout one or --layout class.")


def holds_homework(children: Sequence[Node], assignment: Assignment) -> bool:
    return any(_is_code(child) and is_called(child.name, assignment.module) for child in children)


def _is_code(node: Node) -> bool:
    return not node.is_folder and suffix(node.name) in CODE_SUFFIXES


def _codes(nodes: Sequence[Node], assignment: Assignment) -> list[tuple[str, CodeFile]]:
    """All the code in these children, each piece with its child's name."""
    codes = []
    for node in nodes:
        budget = Allowances()
        with suppress(Rejected):
            codes += [(node.name, code) for code in read_codes(gather([node], budget), assignment, budget)]
    return codes


def _other_submissions(children: list[Node], assignment: Assignment) -> list[str]:
    """The children that would be somebody's homework by themselves, and are not drafts or helpers."""
    module = squashed(assignment.module)
    names = {
        child.name
        for child in children
        if not _DRAFT.fullmatch(squashed(original_stem(child.name)).replace(module, ""))
    }
    own = [child for child in children if _is_code(child) and is_called(child.name, assignment.module)]
    if len(own) > 3:  # a class's files, downloaded one by one
        return [child.name for child in own[1:]]
    if not names:
        return []
    others = [
        child for child in children if child.name in names and (_is_code(child) or child.is_folder or child.is_zip)
    ]
    codes = _codes(own + others[: 4 * FEW], assignment)
    imported = {module for name, code in codes if name == str(code.path) for module in code.imports}
    attempts = set(Chooser([code for _, code in codes], assignment, Allowances()).attempts())
    return sorted({name for name, code in codes if code in attempts and module_name(name) not in imported} & names)


def _signs_of_one(children: list[Node], assignment: Assignment) -> str:
    written = [split(part.file)[0] for part in assignment.parts.values() if part.file]
    codes = _codes([child for child in children if _is_code(child) and suffix(child.name) == ".py"], assignment)
    for child in children:
        if any(is_called(child.name, stem) for stem in written):
            return f"it holds {child.name}, but no {assignment.settings.file}"
        for _, code in codes:
            if child.name != code.path.name and module_name(child.name) in code.imports:
                return f"it holds no {assignment.settings.file}, but {code.path} imports {child.name}"
    return ""
