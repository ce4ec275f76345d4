"""One of a student's files, as the finders of slips read and edit it."""

import ast
import copy
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from grader.sandbox.inside import parsing
from grader.submission import Submission
from grader.text import shorten

Edits = Mapping[ast.stmt, Sequence[ast.stmt]]  # a statement -> those that take its place
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef)
_parse = lru_cache(maxsize=4)(parsing.parse)  # each part that is not begun has its file read


class SourceFile:
    def __init__(self, submission: Submission, name: str) -> None:
        self.submission = submission
        self.name = name
        self.text = parsing.decode(submission.files[name])

    @cached_property
    def _parsed(self) -> tuple[list[ast.stmt], list[parsing.Broken]]:
        return _parse(self.text)

    @property
    def statements(self) -> list[ast.stmt]:
        return self._parsed[0]

    @property
    def broken(self) -> list[parsing.Broken]:
        return self._parsed[1]

    @cached_property
    def functions(self) -> list[ast.FunctionDef]:
        """At any depth."""
        return [node for each in self.statements for node in ast.walk(each) if isinstance(node, ast.FunctionDef)]

    def definitions(self, name: str, owner: str = "") -> list[ast.FunctionDef]:
        """At the top level, or in the class called `owner`."""
        classes = [each for each in self.statements if isinstance(each, ast.ClassDef) and each.name == owner]
        block = [each for node in classes[-1:] for each in node.body] if owner else self.statements
        return [each for each in block if isinstance(each, ast.FunctionDef) and each.name == name]

    def function_at(self, line: int) -> ast.FunctionDef | None:
        around = [each for each in self.functions if line in lines_of(each)]
        return max(around, key=lambda each: each.lineno, default=None)

    def place(self, line: int) -> str:
        return self.submission.place(self.name, line)

    def quote(self, line: int) -> str:
        """Such as: hw1.py, line 12 (`return words`)."""
        source = "".join(self.text.split("\n")[line - 1 : line]).strip().replace("`", "'")
        return f"{self.place(line)} (`{shorten(source, 100)}`)" if source else self.place(line)

    def edited(self, edits: Edits) -> Submission:
        module = ast.Module(_apply(self.statements, edits), [])
        text = ast.unparse(ast.fix_missing_locations(module))
        return replace(self.submission, files=self.submission.files | {self.name: text.encode(errors="replace")})


def _apply(statements: Sequence[ast.AST], edits: Edits) -> list[ast.stmt]:
    """A copy with the edits made. What takes a statement's place may hold that statement."""
    result: list[ast.stmt] = []
    for original in statements:
        if not isinstance(original, ast.stmt) or original not in edits:
            result.append(_with_edited_blocks(original, edits))
        else:
            result += [_with_edited_blocks(each, edits) for each in edits[original] or [ast.Pass()]]
    return result


def _with_edited_blocks(statement: ast.AST, edits: Edits) -> ast.stmt:
    statement = copy.copy(statement)
    for field in ("body", "orelse", "finalbody", "handlers", "cases"):
        if block := getattr(statement, field, None):
            setattr(statement, field, _apply(block, edits))
    return statement  # type: ignore[return-value]  # or a handler or a case, which hold blocks as statements do


def lines_of(statement: ast.stmt) -> range:
    return range(statement.lineno, (statement.end_lineno or statement.lineno) + 1)


def own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    """All that is in a function, without what is in the functions and classes that it defines."""
    nodes = list(ast.iter_child_nodes(scope))
    for node in nodes:  # grows
        yield node
        if not isinstance(node, _SCOPES):
            nodes += ast.iter_child_nodes(node)


def names_read(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Load)}


def names_set(statement: ast.AST) -> set[str]:
    """The names that a statement gives a value, in the scope where it stands."""
    nodes = [statement] if isinstance(statement, _SCOPES) else list(own_nodes(statement))
    targets = [node.target for node in nodes if isinstance(node, ast.comprehension)]
    private = {name for target in targets for name in ast.walk(target)}
    names = set()
    for node in nodes:
        match node:
            case ast.Name(name, ast.Store()) if node not in private:
                names.add(name)
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                names.add(name)
            case ast.alias(name, alias):
                names.add(alias or name.partition(".")[0])
    return names
