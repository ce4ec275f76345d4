"""Carrying a test's replacements, such as `patch("builtins.input")`, into the student process."""

import contextlib
import os
import pkgutil
import sys
from collections.abc import Iterable, Iterator
from types import ModuleType
from typing import Any

from grader.boundary.source import SuiteSource
from grader.sandbox.inside.path_hooks import Patch

Key = tuple[str, str]  # the name of a module or a class, and of its attribute

_OFTEN_ASSIGNED = (("sys", "stdin"), ("sys", "argv"), ("builtins", "input"), ("builtins", "print"))
_STAYS_HERE = {("sys", name) for name in ("stdout", "stderr", "path", "modules", "dont_write_bytecode")}
_ABSENT = object()


@contextlib.contextmanager
def patched(patches: Iterable[Patch]) -> Iterator[None]:
    originals: list[Patch] = []
    try:
        for owner, name, value in patches:
            originals.append((owner, name, vars(owner).get(name, _ABSENT)))
            _put(owner, name, value)
        yield
    finally:
        for original in reversed(originals):
            _put(*original)


def _put(owner: Any, name: str, value: Any) -> None:
    if value is not _ABSENT:
        setattr(owner, name, value)
    elif name in vars(owner):
        delattr(owner, name)


class Replacements:
    """Watches the attributes that a test may replace, whether by mock, by monkeypatch or by assignment."""

    def __init__(self, source: SuiteSource) -> None:
        self._source = source
        self._watched: dict[Key, Patch] = {}  # with the usual value
        self._watches_environment = source.mentions("environ|setenv")
        self._judges_variables: dict[str, str] = {}
        self._tests_variables: dict[str, str] = {}

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        """To be entered last: whatever changes afterwards is the test's doing, and is undone at the end."""
        for module, name in (*_OFTEN_ASSIGNED, *self._source.assigned):
            if hasattr(sys.modules.get(module), name):
                self._watch(sys.modules[module], name)
        self._judges_variables = dict(os.environ) if self._watches_environment else {}
        try:
            with patched(self._hooks()):
                yield
        finally:
            if mock := sys.modules.get("unittest.mock"):
                with contextlib.suppress(BaseException):
                    mock.patch.stopall()
            for usual in self.undone():
                _put(*usual)

    def active(self) -> dict[Key, Any]:
        return {
            key: getattr(owner, name)
            for key, (owner, name, usual) in self._watched.items()
            if vars(owner).get(name, usual) is not usual
        }

    def undone(self) -> list[Patch]:
        """For while the judge itself works, which needs the real `open` and the real clock."""
        return [
            watched for watched in self._watched.values() if vars(watched[0]).get(watched[1], _ABSENT) is not watched[2]
        ]

    def changed_variables(self) -> list[tuple[str, str | None]]:
        """What the test has done to the environment since this was last asked. The judge's own values stay here."""
        if not self._watches_environment:
            return []
        now = {name: value for name, value in os.environ.items() if self._judges_variables.get(name) != value}
        before, self._tests_variables = self._tests_variables, now
        return [(name, now.get(name)) for name in before | now if before.get(name) != now.get(name)]

    def _watch(self, owner: Any, name: str) -> None:
        """Only what the student process has a copy of."""
        if type(owner) is ModuleType:
            module = owner_name = owner.__name__
        elif type(owner) is type:
            module, owner_name = owner.__module__, f"{owner.__module__}:{owner.__qualname__}"
        else:
            return
        if self._source.is_known_to_both(module) and (owner_name, name) not in _STAYS_HERE:
            self._watched.setdefault((owner_name, name), (owner, name, vars(owner).get(name, _ABSENT)))

    def _hooks(self) -> Iterator[Patch]:
        if mock := sys.modules.get("unittest.mock"):
            get_original = mock._patch.get_original

            def watch_and_get_original(patcher: Any) -> Any:
                self._watch(patcher.getter(), patcher.attribute)
                return get_original(patcher)

            yield mock._patch, "get_original", watch_and_get_original
        if pytest := sys.modules.get("pytest"):
            replace = pytest.MonkeyPatch.setattr

            def watch_and_replace(patcher: Any, target: Any, *args: Any, **kwargs: Any) -> None:
                with contextlib.suppress(ImportError, AttributeError, ValueError):  # monkeypatch will say so itself
                    if type(target) is str:
                        owner, _, name = target.rpartition(".")
                        self._watch(pkgutil.resolve_name(owner), name)
                    else:
                        self._watch(target, args[0] if args else kwargs["name"])
                replace(patcher, target, *args, **kwargs)

            yield pytest.MonkeyPatch, "setattr", watch_and_replace
