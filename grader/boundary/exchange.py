"""The judge's end of the exchange: stand-ins for what arrives, and loans of the suite's own objects."""

import contextlib
import importlib
import io
import sys
import types
import unittest
from abc import ABCMeta
from collections.abc import Iterator
from functools import partial
from time import process_time
from typing import Any

from grader.boundary.mocks import is_mock, spying_on
from grader.boundary.refusal import unsupported
from grader.boundary.remote import Peer, Remote, RemoteClass, remote_class
from grader.boundary.source import SuiteSource
from grader.boundary.stand_ins import Method, StandInClass, StandInModule, make_class, remote_module
from grader.sandbox import value_types
from grader.sandbox.inside.exchange import ITEMS_PER_MESSAGE, Exchange, Linked, is_held
from grader.sandbox.inside.objects import SPECIAL_METHODS

_UNNAMED = {cls.__name__: cls for cls in vars(types).values() if isinstance(cls, type) and cls.__module__ == "builtins"}
_OF_THE_JUDGE = {"unittest", "grader", "pytest", "_pytest"}  # some of their exceptions would pass a test
_FUNCTIONS = (types.FunctionType, types.MethodType, types.BuiltinFunctionType, partial)
_HARMLESS = {"builtins.object", "types.SimpleNamespace", "argparse.Namespace", "random.Random", "re.Match"}
_HARMLESS |= {"tempfile._TemporaryFileWrapper", "operator.itemgetter", "operator.attrgetter"}
_HARMLESS |= {"numpy.random._generator.Generator", "numpy.random.mtrand.RandomState"}
_OF_A_LARGE_VALUE = SPECIAL_METHODS - {"__eq__", "__ne__", "__hash__", "__repr__", "__str__", "__format__"}
_FEW_ORIGINALS = 16


class JudgeExchange(Exchange):
    """Everything that `build` is given comes from student code."""

    def __init__(self, connection: Peer, source: SuiteSource) -> None:
        super().__init__(side=0)
        self._source, self.provided, self.libraries = source, source.provided, source.libraries
        self.remotes: dict[int, Remote] = {}  # by the id of a stand-in
        self.foreign_packages: set[str] = set()  # libraries of whose objects the tests hold only stand-ins
        self.seconds_on_large_values = 0.0  # spent on keeping them in step, which is no test's doing
        self._connection = connection
        self._originals: dict[int, Linked] = {}  # the suite's own containers, before student code changed them
        self._originals_allowed = _FEW_ORIGINALS
        self._received: dict[int, Any] = {}
        self._stand_in_classes: dict[int, type] = {}  # by the id of the class that tests see
        self._lent: list[Any] = []
        self._numbers_lent: dict[int, int] = {}
        self._builders: dict[str, Any] = {
            "class": self._class,
            "object": self._object,
            "large": self._large,
            "exception": self._exception,
        }

    def pack(self, values: list[Any], thorough: bool = False) -> list[Any]:
        with self._timed() if self.weight > ITEMS_PER_MESSAGE else contextlib.nullcontext():
            return super().pack(values, thorough)

    def unpack(self, message: list[Any]) -> list[Any]:
        with self._timed() if self.weight > ITEMS_PER_MESSAGE else contextlib.nullcontext():
            return super().unpack(message)

    @contextlib.contextmanager
    def _timed(self) -> Iterator[None]:
        started = process_time()
        yield
        self.seconds_on_large_values += process_time() - started

    def refill(self, link: Linked, items: list[Any]) -> None:
        is_the_suites = link.number % 2 == 0
        if is_the_suites and id(link.container) not in self._originals:
            if len(self._originals) >= self._originals_allowed:
                self._originals = {key: each for key, each in self._originals.items() if is_held(each)}
                self._originals_allowed = _FEW_ORIGINALS + 2 * len(self._originals)
            self._originals[id(link.container)] = Linked(link.container, link.number, link.kind, link.items)
        super().refill(link, items)

    def undo_changes(self) -> None:
        """What student code has changed in place may outlive the tests, as a corpus that the course caches does."""
        while self._originals:
            _, original = self._originals.popitem()
            with contextlib.suppress(ValueError):  # an array that is read-only, and so was never changed
                original.kind.refill(original.container, original.items)

    def build(self, tag: str, *fields: Any) -> Any:
        number, *details = fields
        if tag == "kept":
            return self._received[number]
        if tag == "yours":
            return self._lent[number]
        value = self._received[number] = self._builders[tag](number, *details)
        return value

    def _class(self, number: int, module: str, name: str, base_name: str | None, *rest: Any) -> type:
        parents, offered, refused, methods = rest
        if not SPECIAL_METHODS.issuperset(offered + refused):
            raise ValueError(offered)
        real, base = self._real_class(module, name), base_name and value_types.BASES[base_name]
        is_same = real is not None and self._is_safe_to_hold(real)
        if real and is_same:
            extendable = real in value_types.BASES.values() or issubclass(real, BaseException) or self.is_common(real)
            parents = (real,) if extendable and not hasattr(real, "__members__") else ()
        else:
            parents = tuple(parent for parent in parents if parent is not object and self._can_extend(parent))
            if base and not any(issubclass(parent, base) for parent in parents):
                parents += (base,)
        inherited = (remote_class(parent).real for parent in parents if type(parent) is StandInClass)
        nearest = real if real and module not in ("abc", "typing") else next(filter(None, inherited), None)
        if isinstance(nearest, ABCMeta) and not real:
            nearest = None  # registered below, which is all that isinstance needs
        known = RemoteClass(self._connection, base, nearest, frozenset(methods), "__eq__" in offered)
        known.is_iterator = "__next__" in offered
        cls = make_class(name, module, parents, known, offered, refused)
        if isinstance(real, ABCMeta):
            ABCMeta.register(real, cls)  # the class may have a `register` of its own
        seen = real if real and is_same else cls
        self._stand_in_classes[id(seen)] = cls
        if seen is cls:
            self.foreign_packages.add(module.partition(".")[0])
        self.remotes[id(seen)] = Remote(number, name=name)
        return seen

    def _real_class(self, module: str, name: str) -> type | None:
        package = module.partition(".")[0]
        if module in self.provided or package in self.libraries:
            importlib.import_module(module if module in self.provided else package)
        found: Any = sys.modules.get(module)
        if type(found) is not types.ModuleType or package in _OF_THE_JUDGE or self._source.has_module(module):
            return None
        for step in name.split("."):
            found = getattr(found, "__dict__", {}).get(step)
        found = found or (module == "builtins" and _UNNAMED.get(name))
        return found if isinstance(found, type) and found.__module__ == module else None

    def _is_safe_to_hold(self, real: type) -> bool:
        is_data = (
            real in value_types.ATOMS or real in value_types.BASES.values() or value_types.value_name(real) is not None
        )
        return is_data or real in (object, type) or issubclass(real, BaseException) or self.is_common(real)

    def _can_extend(self, parent: type) -> bool:
        if type(parent) is StandInClass:
            return True
        return (
            type(parent) in (type, ABCMeta) and parent is not type and value_types.value_name(parent) in (None, "tuple")
        )

    def _object(self, number: int, seen: type, makings: Any, link: int | None, *facts: Any) -> Any:
        cls = self._stand_in_classes[id(seen)]
        base = remote_class(cls).base
        value = value_types.make(cls, base, makings)
        if base in value_types.MUTABLE:
            self.link(value, value_types.MUTABLE[base], int(link))  # type: ignore[arg-type]
        hashed, hides_methods, name, attributes = facts
        remote = self.remotes[id(value)] = Remote(number, hashed and int(hashed), bool(hides_methods), str(name))
        remote.learn(attributes, self._connection.moment)
        return value

    def _large(self, number: int, seen: Any) -> Any:
        """A dict, an array or the like that stays in the student process. An array's class comes by name."""
        if type(seen) is str:
            seen = getattr(importlib.import_module("numpy"), "matrix" if seen == "matrix" else "ndarray")
        real = remote_class(seen).real if type(seen) is StandInClass else seen
        offered = [name for name in _OF_A_LARGE_VALUE if getattr(real, name, None)]
        known = RemoteClass(self._connection, None, real, frozenset(), False, is_large=True)
        value: Any = object.__new__(make_class(f"large {seen.__name__}", "builtins", (), known, offered, ()))
        self.remotes[id(value)] = Remote(number)
        return value

    def _exception(self, number: int, seen: Any, text: str, arguments: tuple[Any, ...], cause: Any) -> BaseException:
        """A built-in exception is rebuilt as itself, so that `type(error) is ValueError` holds."""
        error = None
        if seen.__module__ == "builtins" and type(seen) is type and issubclass(seen, BaseException):
            with contextlib.suppress(Exception):
                error = seen(*arguments)
        if error is None or type(error) is not seen or str(error) != text:
            cls: Any = self._stand_in_classes[id(seen)]
            root: Any = next(
                parent for parent in cls.__mro__ if type(parent) is type and parent.__module__ == "builtins"
            )
            error = root.__new__(cls)
            type.__setattr__(cls, "__str__", lambda self: remote_class(type(self)).connection.remote(self).name)
        self.remotes[id(error)] = Remote(number, name=str(text))
        assert isinstance(error, BaseException)
        error.__cause__ = cause
        return error

    def node(self, value: Any) -> list[Any]:
        remote = self.remotes.get(id(value))
        return ["yours", remote.number] if remote and not self.is_linked(value) else super().node(value)

    def describe(self, value: Any) -> list[Any]:
        cls = type(value)
        if cls is StandInModule:
            value = remote_module(value)
        if id(value) in self.remotes:
            return ["yours", self.remotes[id(value)].number]
        if cls is Method:
            return ["attribute", value.__self__, value.__name__]
        if cls is StandInClass or type(cls) is StandInClass:
            raise unsupported("passing an object from one run of a student's program to another")
        if name := self._known_name(value):
            return ["named", name]
        if self.is_copied(cls):
            return self.copy_node(value)
        if id(value) not in self._numbers_lent:
            self._numbers_lent[id(value)] = len(self._lent)
            self._lent.append(value)
        number = self._numbers_lent[id(value)]
        if isinstance(value, BaseException):
            return ["raised", number, next(filter(self._known_name, cls.__mro__)), value.args]
        if isinstance(value, tuple) and hasattr(value, "_fields"):
            return ["record", number, cls.__name__, value._fields, tuple(value)]
        if not self._may_lend(value):
            raise unsupported(f"passing a {cls.__module__}.{cls.__qualname__} to student code")
        special = [name for name in SPECIAL_METHODS if getattr(cls, name, None) not in (None, vars(object).get(name))]
        special = [name for name in special if name != "__call__" or callable(value)]
        name = value.__name__ if isinstance(value, types.FunctionType | type) else ""
        passes_for = cls if isinstance(value, io.IOBase) and self._known_name(cls) else None
        return ["lent", number, cls.__name__, name, tuple(special), passes_for]

    def _known_name(self, value: Any) -> str | None:
        """The name of a module, class or function that the student process has a copy of."""
        if value is type(None):
            return "types:NoneType"
        if isinstance(value, types.ModuleType):
            module, name = value.__name__, ""
        elif isinstance(value, type | types.FunctionType | types.BuiltinFunctionType) or _is_numpy_function(value):
            module, name = getattr(value, "__module__", "numpy") or "", getattr(value, "__qualname__", value.__name__)
            if getattr(sys.modules.get(module), name, None) is not value:
                return None
        elif isinstance(value, types.MethodDescriptorType):
            module, name = value.__objclass__.__module__, value.__qualname__
        else:
            return None
        return f"{module}:{name}" if self._source.is_known_to_both(module) else None

    def _may_lend(self, value: Any) -> bool:
        cls = type(value)
        if isinstance(value, unittest.TestCase) or value_types.base_of(cls):
            return False
        is_own = self._source.has_module((value if isinstance(value, type) else cls).__module__)
        harmless = f"{cls.__module__}.{cls.__name__}" in _HARMLESS or isinstance(value, (*_FUNCTIONS, Iterator))
        return is_own or harmless or is_mock(value) or self.is_common(cls)

    def use_loan(self, value: Any, method: str, args: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        """What student code may do with an object of the suite's. Nothing here leads on to frames or globals."""
        if id(value) not in self._numbers_lent:
            raise TypeError("this object was not lent")
        if method == "__call__":
            function = self._in_student_process(value) if type(value) is partial else value  # our `open` is one
            with spying_on(value, self._in_student_process):
                return function(*args, **keywords)
        if method in SPECIAL_METHODS:
            return getattr(value, method)(*args, **keywords)
        name = args[0]
        if type(name) is not str or not self._may_touch(value, name):
            raise AttributeError(f"{type(value).__name__!r} object has no attribute {name!r}")
        return setattr(value, name, args[1]) if method == "__setattr__" else getattr(value, name)

    def _in_student_process(self, function: Any) -> Any:
        """A library's function, such as `open`, must not run here on arguments that student code chose."""
        if type(function) not in (types.FunctionType, types.BuiltinFunctionType, partial):
            return function
        module, name = getattr(function, "__module__", None), getattr(function, "__qualname__", "")
        if not (module and name.isidentifier() and self._source.is_known_to_both(module)):
            return function
        return lambda *args, **kwargs: self._connection.do("unpatched", module, name, args, tuple(kwargs.items()))

    def _may_touch(self, value: Any, name: str) -> bool:
        if is_mock(value):
            return not name.startswith("_") and name not in dir(sys.modules["unittest.mock"].NonCallableMock)
        if isinstance(value, type) or self._source.has_module(type(value).__module__):
            return not name.startswith("__") and name != "mro"
        if isinstance(value, (*_FUNCTIONS, types.GeneratorType)):
            return name in ("send", "close")
        return not name.startswith("_")


def _is_numpy_function(value: Any) -> bool:
    return type(value).__name__ in ("ufunc", "_ArrayFunctionDispatcher")
