"""A key's `verify` for one input, cut down to what a kit may carry.

Whatever can be worked out from the input alone may be a solution, so it is worked out here and only its value travels.
What is left is the code that looks at the student's answer. For the input a="ab", b="b":

    def verify(got, a, b):                      def verify(got, a, b):
        best = distance(a, b)           ->          if sum(x != y for x, y in got) != 1:
        if sum(x != y for x, y in got) != best:         return 'Too costly.'
            return "Too costly."
"""

import ast
import builtins
import copy
import inspect
import pkgutil
import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from grader.imports import read_tree
from grader.suite.case import Case
from grader.suite.key import Key
from grader.suite.values import same

_LIBRARY = "_library"
_MUTATORS = {"append", "add", "extend", "insert", "update", "pop", "popleft", "remove", "discard", "clear", "sort"}
_MUTATORS |= {"reverse", "setdefault", "subtract"}
_OWN_SCOPE = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class CannotTravel(Exception):
    """`verify` needs some of the course's code in order to look at an answer. The message says which."""


class PortableVerify(NamedTuple):
    """What a kit calls in place of `verify`. With no source, it can refuse only the answers known to be wrong."""

    source: str
    arguments: dict[str, Any]
    known_wrong: list[tuple[Any, str]]

    def __call__(self, got: Any) -> str | None:
        if not self.source:
            return next((why for answer, why in self.known_wrong if same(got, answer)), None)
        names: dict[str, Any] = {_LIBRARY: pkgutil.resolve_name}
        exec(self.source, names)
        verdict: str | None = names["verify"](got, **copy.deepcopy(self.arguments))
        return verdict


def portable_verify(key: Key, arguments: dict[str, Any], case: Case, course: Path) -> PortableVerify:
    """Raises CannotTravel, also if what is left of `verify` misjudges one of the case's known answers."""
    assert key.verify
    portable = PortableVerify(portable_source(key.verify, key.solve, arguments, course), arguments, [])
    wrong = [answer for answer, _ in case.reasons if answer is not None]
    try:
        is_faithful = not any(portable(got) for got in case.accepted) and all(portable(got) for got in wrong)
    except Exception as error:
        raise CannotTravel(f"without the course it raises {error!r}") from None
    if not is_faithful:
        raise CannotTravel("without the course it judges otherwise")
    return portable


def portable_source(
    verify: Callable[..., Any], solve: Callable[..., Any], arguments: dict[str, Any], course: Path
) -> str:
    """Python that defines `verify` for these arguments alone. Raises CannotTravel."""
    cutter = _Cutter(course, _reached_from(solve))
    main = cutter.cut(verify, "verify", arguments)
    return "\n".join(ast.unparse(ast.fix_missing_locations(node)) for node in [*cutter.helpers.values(), main])


class _Cutter:
    def __init__(self, course: Path, solving: set[Any]) -> None:
        self.helpers: dict[str, ast.AST] = {}
        self.course, self.solving = course, solving

    def cut(self, function: Any, name: str, arguments: dict[str, Any]) -> ast.AST:
        """The parameters that `arguments` lacks are unknown until the student answers."""
        definition = _definition(function)
        parameters = inspect.signature(function).parameters
        known = function.__globals__ | inspect.getclosurevars(function).nonlocals | copy.deepcopy(arguments)
        body = _Body(self, function.__module__, known, unknown=set(parameters) - set(arguments))
        body.given = {parameter: known[parameter] for parameter in arguments}
        statements = [ast.Return(definition.body)] if isinstance(definition, ast.Lambda) else definition.body
        kept = [each for statement in statements for each in body.remainder(statement)]

        shell: Any = ast.parse(f"def {name}(): pass").body[0]
        shell.args = body.visit(definition.args)
        shell.body = kept or shell.body
        return shell  # type: ignore[no-any-return]


class _Body(ast.NodeTransformer):
    """Goes through one function. It runs the statements that need nothing unknown, and rewrites the others."""

    def __init__(self, cutter: _Cutter, module: str, known: dict[str, Any], unknown: set[str]) -> None:
        self._cutter, self._module, self._known = cutter, module, known
        self._unknown: set[str] = set()
        self.given: dict[str, Any] = {}  # the arguments, which the kit passes again
        self._forget(unknown)

    def remainder(self, statement: ast.stmt) -> list[ast.stmt]:
        leaves = any(isinstance(node, ast.Return | ast.Raise) for node in _in_scope(statement))
        if (isinstance(statement, ast.FunctionDef) or not leaves) and self._unknown.isdisjoint(_needed(statement)):
            try:
                exec(compile(ast.Module([statement], []), "verify", "exec"), self._known)
            except Exception as error:
                raise CannotTravel(f"its line {statement.lineno} raises {error!r} without an answer") from None
            self._unknown -= _assigned(statement)
            return []
        changed = _assigned(statement) | _mutated(statement)
        earlier = sorted(name for name in changed & _loaded(statement) if name in self._known)
        starts = [ast.parse(f"{name} = {ast.unparse(self.visit(ast.Name(name, ast.Load())))}") for name in earlier]
        self._forget(changed)
        return [*(start.body[0] for start in starts), self.visit(statement)]

    def visit(self, node: ast.AST) -> Any:
        is_value = isinstance(node, ast.expr) and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        if is_value and not isinstance(node, ast.Constant | ast.Starred | ast.Slice | ast.FormattedValue):
            if isinstance(node, ast.Name):
                return self._name(node)
            if self._unknown.isdisjoint(_loaded(node)) and (written := self._written(self._value(node))):
                return written
        if isinstance(node, _OWN_SCOPE):
            outer = set(self._unknown)
            self._unknown |= _bound_within(node)
            self.generic_visit(node)
            self._unknown = outer
            return node
        return super().visit(node)

    def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.AST:
        node.value = self.visit(node.value)  # its format stays an f-string
        return node

    def visit_arg(self, node: ast.arg) -> ast.arg:
        return ast.arg(node.arg)  # without the annotation

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        return self.generic_visit(ast.Assign([node.target], node.value, lineno=0)) if node.value else ast.Pass()

    def visit_Call(self, node: ast.Call) -> ast.AST:
        """A helper of the key's travels if it is given only the answer and numbers: it cannot solve an unseen input."""
        name = node.func.id if isinstance(node.func, ast.Name) and node.func.id not in self._unknown else ""
        helper = self._known.get(name)
        if not isinstance(helper, FunctionType) or helper.__module__ != self._module:
            return self.generic_visit(node)
        values = [*node.args, *(keyword.value for keyword in node.keywords)]
        settled = [self._value(value) for value in values if self._unknown.isdisjoint(_loaded(value))]
        sees_input = len(settled) == len(values) or not all(isinstance(value, int | float) for value in settled)
        if sees_input or helper in self._cutter.solving:
            raise CannotTravel(f"it passes the answer to {name}, which may also solve the task")
        if name not in self._cutter.helpers:
            self._cutter.helpers[name] = ast.Pass()  # it may call itself
            self._cutter.helpers[name] = self._cutter.cut(helper, name, {})
        return ast.Call(node.func, [*map(self.visit, node.args)], [*map(self.visit, node.keywords)])

    def _name(self, node: ast.Name) -> ast.expr:
        name = node.id
        if name in self._unknown or name not in self._known and hasattr(builtins, name):
            return node
        value = self._known.get(name, self)
        if name in self.given and value is self.given[name] and not isinstance(value, str | int | float):
            return node
        if written := self._written(value):
            return written
        raise CannotTravel(f"it looks at the answer with {name}, which is the course's own")

    def _value(self, node: Any) -> Any:
        """`self` stands for no value: the code may be guarded so that it never runs on this input."""
        try:
            expression = ast.fix_missing_locations(ast.Expression(copy.deepcopy(node)))
            mutates = _mutated(node) or any(isinstance(inner, ast.NamedExpr) for inner in ast.walk(node))
            return self if mutates else eval(compile(expression, "verify", "eval"), self._known)
        except Exception:
            return self

    def _written(self, value: Any) -> ast.expr | None:
        """Plain data as a literal, and a library's function, class or module by its name."""
        if isinstance(value, float):
            return ast.Constant(float(value)) if value >= 0 else ast.UnaryOp(ast.USub(), ast.Constant(-float(value)))
        if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
            items = self._written(value.tolist())
            return ast.Call(_library("numpy:array"), [items], []) if items and value.ndim else items
        if isinstance(value, re.Pattern):
            return ast.Call(_library("re:compile"), [ast.Constant(value.pattern), ast.Constant(int(value.flags))], [])
        if isinstance(value, ModuleType):
            return _library(f"{value.__name__}:") if self._is_library(value.__name__) else None
        if inspect.isroutine(value) or inspect.isclass(value):
            module, name = getattr(value, "__module__", None), getattr(value, "__name__", "")
            is_named = module and getattr(sys.modules.get(module), name, None) is value
            return _library(f"{module}:{name}") if is_named and self._is_library(str(module)) else None
        try:
            is_literal = type(ast.literal_eval(repr(value))) is type(value)
        except (ValueError, SyntaxError, TypeError):
            return None
        return ast.parse(repr(value), mode="eval").body if is_literal else None

    def _is_library(self, module: str) -> bool:
        top = module.partition(".")[0]
        own = (self._cutter.course / top, self._cutter.course / f"{top}.py")
        return module != self._module and (top == "grader" or not any(path.exists() for path in own))

    def _forget(self, names: Iterable[str]) -> None:
        for name in names:
            self._known.pop(name, None)
            self._unknown.add(name)


def _library(name: str) -> ast.expr:
    return ast.Call(ast.Name(_LIBRARY, ast.Load()), [ast.Constant(name)], [])


def _definition(function: Any) -> ast.FunctionDef | ast.Lambda:
    if isinstance(function, FunctionType):
        code = function.__code__
        for node in ast.walk(read_tree(Path(code.co_filename))):
            if isinstance(node, ast.FunctionDef | ast.Lambda) and node.lineno == code.co_firstlineno:
                parameters = tuple(argument.arg for argument in node.args.args)
                if parameters == code.co_varnames[: code.co_argcount]:
                    return node
    raise CannotTravel("it is not a plain function")


def _reached_from(function: Any) -> set[Any]:
    """The function, and those that it names, at any depth."""
    found = [function]
    for each in found:  # grows
        codes = [each.__code__] if isinstance(each := inspect.unwrap(each), FunctionType) else []
        for code in codes:  # grows: functions nest
            codes += filter(inspect.iscode, code.co_consts)
            named = (each.__globals__.get(name) for name in code.co_names)
            found += [value for value in named if inspect.isfunction(value) and value not in found]
    return set(found)


def _in_scope(node: ast.AST) -> list[ast.AST]:
    """The node and all within it, but for what comprehensions and inner functions hold."""
    nodes = [node]
    for each in nodes:  # grows
        if not isinstance(each, (*_OWN_SCOPE, ast.FunctionDef)):
            nodes += ast.iter_child_nodes(each)
    return nodes


def _assigned(node: ast.AST) -> set[str]:
    nodes = _in_scope(node)
    names = {each.id for each in nodes if isinstance(each, ast.Name) and not isinstance(each.ctx, ast.Load)}
    return names | {each.name for each in nodes if isinstance(each, ast.FunctionDef)}


def _bound_within(node: ast.AST) -> set[str]:
    """A comprehension's variables, or a function's parameters and local names."""
    names = {each.id for each in ast.walk(node) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}
    return names | {each.arg for each in ast.walk(node) if isinstance(each, ast.arg)}


def _loaded(node: ast.AST) -> set[str]:
    """The names from outside it that it reads."""
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    names = {name for child in ast.iter_child_nodes(node) for name in _loaded(child)}
    if isinstance(node, ast.AugAssign):
        names |= _assigned(node.target)
    return names - _bound_within(node) if isinstance(node, (*_OWN_SCOPE, ast.FunctionDef)) else names


def _needed(statement: ast.stmt) -> set[str]:
    """Without a loop's own variables, whose names an earlier loop over the answer may have used."""
    loops = [node.target for node in _in_scope(statement) if isinstance(node, ast.For)]
    return _loaded(statement) - {name for target in loops for name in _assigned(target)}


def _mutated(node: ast.AST) -> set[str]:
    """The names whose values it changes in place."""
    names = set()
    for each in ast.walk(node):
        is_target = isinstance(each, ast.Subscript | ast.Attribute) and not isinstance(each.ctx, ast.Load)
        if is_target or isinstance(each, ast.Attribute) and each.attr in _MUTATORS:
            while isinstance(each, ast.Subscript | ast.Attribute):
                each = each.value
            names |= {each.id} if isinstance(each, ast.Name) else set()
    return names
