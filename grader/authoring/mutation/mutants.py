"""Making mutants, with mutmut's operators and two kinds that it lacks: in tables and in regular expressions."""

import ast
import difflib
import warnings
from collections.abc import Iterator
from dataclasses import dataclass

import libcst as cst
from mutmut.mutation.mutators import mutation_operators

from grader.authoring.answers import names_bound
from grader.authoring.mutation.patterns import weakened_patterns

_IMPORTS = (ast.Import, ast.ImportFrom)


@dataclass(frozen=True)
class Mutant:
    source: str
    reaches: frozenset[str] | None  # the top-level names whose behaviour it may change; None for any

    def diff(self, original: str) -> str:
        lines = difflib.unified_diff(original.splitlines(), self.source.splitlines(), n=1, lineterm="")
        return "\n".join(list(lines)[2:])


def make_mutants(source: str) -> list[Mutant]:
    module = cst.parse_module(source)
    pieces = [module.code_for_node(statement) for statement in module.body]
    header, footer = ("".join(map(module.code_for_node, lines)) for lines in (module.header, module.footer))
    trees = [ast.parse(piece) for piece in pieces]
    mutants = []
    for index, statement in enumerate(module.body):
        reaches, seen = _reach(trees, index), {ast.dump(trees[index])}
        for node in _nodes(statement):
            for replacement in _replacements(node):
                piece = module.code_for_node(statement.deep_replace(node, replacement))
                if (tree := _parsed(piece)) and tree not in seen:
                    seen.add(tree)
                    mutants.append(
                        Mutant("".join([header, *pieces[:index], piece, *pieces[index + 1 :], footer]), reaches)
                    )
    return mutants


def _nodes(node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    if not isinstance(node, cst.Annotation | cst.BaseParenthesizableWhitespace | cst.EmptyLine):
        yield node
        for child in node.children:
            yield from _nodes(child)


def _replacements(node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    for kind, _, operator in mutation_operators:
        if isinstance(node, kind):
            yield from operator(node)
    if isinstance(node, cst.Dict | cst.List | cst.Set) and len(items := node.elements) > 1:
        yield from (node.with_changes(elements=[*items[:at], *items[at + 1 :]]) for at in range(len(items)))
    if isinstance(node, cst.SimpleString) and node.prefix == "r":
        for pattern in weakened_patterns(node.raw_value):
            yield node.with_changes(value=f"r{node.quote}{pattern}{node.quote}")


def _parsed(piece: str) -> str | None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            compile(piece, "mutant", "exec")
        except SyntaxError:
            return None
        return ast.dump(ast.parse(piece))


def _reach(trees: list[ast.Module], start: int) -> frozenset[str] | None:
    uses = [{node.id for node in ast.walk(tree) if isinstance(node, ast.Name)} for tree in trees]
    binds = [{name for statement in tree.body for name in names_bound(statement)} for tree in trees]
    kinds = [type(tree.body[0]) for tree in trees]
    own = {name for bound, kind in zip(binds, kinds, strict=True) for name in bound if kind not in _IMPORTS}
    reached = [start]
    names: set[str] = set()
    for index in reached:  # grows as the users of each name turn up
        # A statement that runs at load may change whatever it mentions, as TABLE.update(...) does.
        changed = binds[index] | (set() if kinds[index] is ast.FunctionDef else uses[index] & own)
        if not changed:
            return None
        names |= changed
        reached += [other for other, used in enumerate(uses) if other not in reached and used & changed]
    return frozenset(names)
