"""The starter as students get it: a .py file and a notebook, without the functions of parts that are turned off."""

import ast
import re
from typing import Any, NamedTuple

from grader.course import Assignment
from grader.errors import UserError
from grader.intake.homework import starter_text
from grader.intake.members import PLACEHOLDER
from grader.intake.notebook import KIT_MARK, KIT_TAG
from grader.kit.handout import handout_sections
from grader.report.templating import static

MEMBERS = f'# You, and everyone else in your group: ["{PLACEHOLDER}", "{PLACEHOLDER}"]\nMEMBERS = ["{PLACEHOLDER}"]'


class Block(NamedTuple):
    """A top-level statement, with the comments and blank lines above it."""

    statement: ast.stmt
    text: str
    parts: list[str]  # that ask for the function which it defines


def starter_script(assignment: Assignment) -> str:
    blocks = _blocks(assignment)
    texts = [block.text for block in blocks]
    if not any(re.search(r"^MEMBERS\b", text, re.MULTILINE) for text in texts):
        preamble = next((at for at, block in enumerate(blocks) if not _is_preamble(block.statement)), len(blocks))
        texts.insert(preamble, f"\n{MEMBERS}\n")
    return "".join(texts).strip("\n") + "\n"


def starter_notebook(assignment: Assignment) -> str:
    """The handout's own text stays out, since a marker is shown a notebook's text cells as its write-up."""
    import nbformat

    new: Any = nbformat.v4
    ours = {"tags": [KIT_TAG]}
    blocks = [block for block in _blocks(assignment) if not isinstance(block.statement, ast.Expr)]
    blocks = [block for block in blocks if not re.search(r"^MEMBERS\b", block.text, re.MULTILINE)]
    headings = {section.part: section.text.partition("\n")[0] for section in handout_sections(assignment)}
    setup = static("setup_cell.txt", "grader.kit").replace("HOMEWORK", assignment.settings.file).strip()
    opening = static("notebook_opening.md", "grader.kit").strip()
    cells = [
        new.new_code_cell(str(setup), metadata=ours),
        new.new_markdown_cell(f"# {assignment.settings.title}\n\n{opening}", metadata=ours),
        new.new_code_cell(MEMBERS),
    ]
    if shared := "".join(block.text for block in blocks if not block.parts).strip():
        cells.append(new.new_code_cell(shared))
    for name, part in sorted(assignment.parts.items(), key=lambda item: item[1].written):
        cells.append(new.new_markdown_cell(headings.get(name, f"## `{name}`: {part.title}"), metadata=ours))
        if part.file:
            questions = starter_text(assignment, part.file).strip()
            cells.append(new.new_markdown_cell(f"<!-- {name} -->\n{questions}", metadata={"tags": [name]}))
            continue
        cells += [new.new_code_cell(block.text.strip()) for block in blocks if block.parts[:1] == [name]]
        cells.append(new.new_code_cell(f'{KIT_MARK} checks this part\nkit.check("{name}")', metadata=ours))
    cells.append(
        new.new_code_cell(f"{KIT_MARK} checks every part. Do this before you hand in.\nkit.check()", metadata=ours)
    )
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"  # not random, so that the same course gives the same kit
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return str(new.writes(new.new_notebook(cells=cells, metadata={"kernelspec": kernel}))) + "\n"


def _blocks(assignment: Assignment) -> list[Block]:
    text = starter_text(assignment, assignment.settings.file)
    try:
        statements = ast.parse(text).body
    except SyntaxError as error:
        path = assignment.folder / "starter" / assignment.settings.file
        raise UserError(f"{path}, line {error.lineno}: {error.msg}.") from None
    lines, start, blocks = text.split("\n"), 0, []
    every_function = {name for part in assignment.settings.parts.values() for name in part.functions}
    for statement in statements:
        end = len(lines) if statement is statements[-1] else statement.end_lineno or start
        name = getattr(statement, "name", None)
        parts = [part for part, settings in assignment.parts.items() if name in settings.functions]
        if parts or name not in every_function:
            blocks.append(Block(statement, "".join(f"{line}\n" for line in lines[start:end]), parts))
        start = end
    return blocks


def _is_preamble(statement: ast.stmt) -> bool:
    is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_docstring or isinstance(statement, ast.Import | ast.ImportFrom)
