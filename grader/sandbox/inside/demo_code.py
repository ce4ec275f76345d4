"""Telling the top-level code that a file's functions depend on from its demo code. In doubt, they depend on it."""

import ast
from collections.abc import Collection, Iterable, Iterator, Sequence

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_SETTINGS = {"setrecursionlimit", "stack_size", "chdir", "path", "environ"}


def passed_over(statement: ast.stmt) -> list[ast.stmt]:
    """What ran on the laptop and may not have here: a main block, or what follows a missing library in a `try`."""
    match statement:
        case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]), body):
            return body
        case ast.Try(body):
            return [inner for inner in body if isinstance(inner, (ast.Import, ast.ImportFrom, *_DEFINITIONS))]
    return []


def bound_names(statement: ast.AST) -> set[str]:
    """The global names that a statement sets, or whose values it changes."""
    names = set()
    for node in outside_functions(statement):
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                names.add(name)
            case ast.alias(name, alias):
                names.add(alias or name.partition(".")[0])
            case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                names.add(root_name(node))
            case ast.Expr(ast.Call(ast.Attribute() as method)):
                names.add(root_name(method))
    return names


def root_name(node: ast.expr) -> str:
    """The `a` of `a.b[0](c)`."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def supplying(block: Sequence[ast.stmt], module: Sequence[ast.stmt], asked: set[str], has: set[str]) -> list[ast.stmt]:
    """The statements of `block` that give the names which the module lacks, and which it is asked for or reads."""
    wanted = (asked | _read_by_functions(module)) - has
    chosen = []
    for statement in reversed(block):
        if wanted & bound_names(statement):
            wanted |= _mentioned(ast.walk(statement)) - has
            chosen.append(statement)
    return chosen[::-1]


def demos(module: Sequence[ast.stmt], asked: Collection[str] | None) -> set[ast.stmt]:
    """`asked` are the names that will be used from outside; None, if any may be."""
    nodes = [node for statement in module for node in outside_functions(statement)]
    values = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    wanted = values if asked is None else values & {*asked, *_read_by_functions(module)}
    wanted = wanted | _with_effects([node for node in nodes if isinstance(node, _DEFINITIONS)], values)
    found = set()
    for statement in reversed(module):
        inside = list(outside_functions(statement))
        if wanted & _mentioned(inside) or any(map(_is_set_up, inside)):
            wanted |= _mentioned(inside) & values
        else:
            found.add(statement)
    return found


def _is_set_up(node: ast.AST) -> bool:
    if isinstance(node, ast.Attribute):
        return node.attr in _SETTINGS or isinstance(node.ctx, ast.Store)
    return isinstance(node, (*_DEFINITIONS, ast.alias))


def _with_effects(
    definitions: Sequence[ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef], values: set[str]
) -> set[str]:
    """The functions whose calls may change a global value, and the classes, which may keep values of their own."""
    found = {each.name for each in definitions if isinstance(each, ast.ClassDef)}
    shared = values | {each.name for each in definitions}
    for each in definitions:
        changed = set().union(*map(bound_names, each.body)) - _locals(each)
        if changed & shared or any(isinstance(node, ast.Global) for node in ast.walk(each)):
            found.add(each.name)
    mentions = {each.name: _mentioned(ast.walk(each)) for each in definitions}
    while callers := {name for name, names in mentions.items() if names & found} - found:
        found |= callers
    return found


def _read_by_functions(module: Sequence[ast.stmt]) -> set[str]:
    scopes = (node for statement in module for node in outside_functions(statement) if isinstance(node, _SCOPES))
    return {name for scope in scopes for name in _mentioned(ast.walk(scope)) - _locals(scope)}


def _locals(scope: ast.AST) -> set[str]:
    names, declared = set(), set()
    for node in ast.walk(scope):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name):
                names.add(name)
            case ast.Global(listed):
                declared.update(listed)
    defaults = (node for each in ast.walk(scope) if isinstance(each, ast.arguments) for node in ast.walk(each))
    return names - declared - _mentioned(defaults)


def _mentioned(nodes: Iterable[ast.AST]) -> set[str]:
    return {node.id for node in nodes if isinstance(node, ast.Name)}


def outside_functions(statement: ast.AST) -> Iterator[ast.AST]:
    nodes = [statement]
    for node in nodes:  # grows
        yield node
        if not isinstance(node, _SCOPES):
            nodes += ast.iter_child_nodes(node)
