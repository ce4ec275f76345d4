"""A student's file as top-level statements that can be run one at a time.

Building a syntax tree costs as much as compiling does, so a statement is compiled straight from its text, and gets a
tree only when something needs one.
"""

import ast
import dis
import re
import sys
import warnings
from functools import cached_property
from types import CodeType

from grader.sandbox.inside import parsing

MAX_JOINS = 50  # of lines at the margin that turn out to be inside a string or a bracket

# The instructions with which a plain `def` or a constant is made. None of them runs the student's code.
_QUIET = """CACHE RESUME NOP EXTENDED_ARG POP_TOP RETURN_VALUE RETURN_CONST LOAD_CONST LOAD_SMALL_INT LOAD_NAME
    STORE_NAME MAKE_FUNCTION SET_FUNCTION_ATTRIBUTE BINARY_SUBSCR BUILD_TUPLE BUILD_LIST BUILD_SET BUILD_MAP
    BUILD_CONST_KEY_MAP MAP_ADD DICT_UPDATE"""
_QUIET_OPERATIONS = {dis.opmap[name] for name in _QUIET.split() if name in dis.opmap}
_PLAIN_IMPORT = re.compile(r"(?:import (\w+)|from (\w+) import \w+(?:, \w+)*)\s*(?:#.*\s*)?")


class Statement:
    def __init__(self, line: int, text: str = "", code: CodeType | None = None) -> None:
        self.line = line
        self.text = text  # empty if it was made from a tree
        self.code = code

    @classmethod
    def of(cls, node: ast.stmt) -> "Statement":
        statement = cls(node.lineno)
        statement.node = node
        return statement

    @cached_property
    def node(self) -> ast.stmt:
        nodes = parsing.parse(self.text)[0] or ast.parse("pass").body  # it may compile, yet be too deep for a tree
        return ast.increment_lineno(nodes[0], self.line - 1)

    def compile(self, path: str, flags: int) -> CodeType:
        self.code = self.code or compile(ast.Module([self.node], []), path, "exec", flags, dont_inherit=True)
        return self.code

    @property
    def is_quiet(self) -> bool:
        """Whether it is sure to end at once."""
        if plain := _PLAIN_IMPORT.fullmatch(self.text):
            return (name := plain[1] or plain[2]) in sys.stdlib_module_names and name in sys.modules
        return self.code is not None and _QUIET_OPERATIONS.issuperset(self.code.co_code[::2])

    def may_start_with(self, *keywords: str) -> bool:
        return not self.text or self.text.startswith(keywords)


def split(source: str, path: str) -> tuple[list[Statement], list[parsing.Broken]]:
    """The statements that are valid Python, and the blocks that are not."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        if statements := _compiled_blocks(source, path):
            return statements, []
    nodes, broken = parsing.parse(source)
    return list(map(Statement.of, nodes)), broken


def _compiled_blocks(source: str, path: str) -> list[Statement] | None:
    """None unless the file is tidy: valid, with each statement starting a line of its own."""
    lines = source.split("\n")
    starts = [*parsing.block_starts(lines), len(lines)]
    statements, flags, joins = [], 0, 0
    start = starts[0]
    for end in starts[1:]:
        text = "\n".join(lines[start:end])
        try:
            code = compile(text, path, "exec", flags, dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            joins += 1
            if joins > MAX_JOINS or end == len(lines):
                return None
            continue
        flags |= code.co_flags & parsing.LAZY_HINTS
        if _may_be_several(text, code) or not parsing.starts_a_statement(text):
            nodes = parsing.parse(text)[0]
            statements += [Statement.of(ast.increment_lineno(node, start)) for node in nodes]
        else:
            statements.append(Statement(start + 1, text, _moved_down(code, start)))
        start = end
    return statements


def _may_be_several(text: str, code: CodeType) -> bool:
    """As `a = 1; b = 2` is."""
    in_strings = sum(each.count(";") for each in code.co_consts if isinstance(each, str))
    return text.count(";") > in_strings and not text.startswith(("def ", "class "))


def _moved_down(code: CodeType, lines: int) -> CodeType:
    constants = tuple(_moved_down(each, lines) if isinstance(each, CodeType) else each for each in code.co_consts)
    return code.replace(co_firstlineno=code.co_firstlineno + lines, co_consts=constants)
