"""Carrying a test's replacements, such as `patch("builtins.input")`, into the student process."""

import contextlib
import os
import sys
from collections.abc import Iterable, Iterator
from types import ModuleType
from typing import Any

from grader.adopt.source import Source
from grader.sandbox.inside.shared_state import Patch

_ASSIGNED = (("sys", "stdin"), ("sys", "argv"), ("builtins", "input"), ("builtins", "print"))  # often without mock
_STAYS_HERE = {("sys", name) for name in ("stdout", "stderr", "path", "modules", "dont_write_bytecode")}


@contextlib.contextmanager
def patched(patches: Iterable[Patch]) -> Iterator[None]:
    originals: list[Patch] = []
    try:
        for owner, name, value in patches:
            originals.append((owner, name, vars(owner).get(name, originals)))
            setattr(owner, name, value)
        yield
    finally:
        for owner, name, original in reversed(originals):
            delattr(owner, name) if original is originals else setattr(owner, name, original)


class TestPatches:
    def __init__(self, source: Source) -> None:
        self._is_known = source.is_known_to_both
        self._assigned = {*_ASSIGNED, *source.assigned} - _STAYS_HERE
        self._watches_environment = "environ" in source.text
        self._environment: dict[str, str] = {}
        self._entered: list[tuple[Any, Any, tuple[str, str]]] = []  # a patcher, its target, and the names of both
        self._usual: dict[tuple[str, str], Any] = {}

    def patches(self) -> Iterator[Patch]:
        """To be applied last: whatever differs from these afterwards is the test's doing."""
        for module, name in self._assigned:
            if hasattr(sys.modules.get(module), name) and self._is_known(module):
                self._usual[module, name] = getattr(sys.modules[module], name)
                yield sys.modules[module], name, self._usual[module, name]
        self._judges_variables = dict(os.environ) if self._watches_environment else {}
        if mock := sys.modules.get("unittest.mock"):
            enter, leave = mock._patch.__enter__, mock._patch.__exit__

            def entering(patcher: Any) -> Any:
                new = enter(patcher)
                self._entered.append((patcher, patcher.target, (self._name(patcher.target), patcher.attribute)))
                return new

            def leaving(patcher: Any, *exception: Any) -> Any:
                self._entered = [entry for entry in self._entered if entry[0] is not patcher]
                return leave(patcher, *exception)

            yield from ((mock._patch, "__enter__", entering), (mock._patch, "__exit__", leaving))

    def active(self) -> dict[tuple[str, str], Any]:
        found = {key: getattr(target, key[1]) for _, target, key in self._mirrored()}
        for key, usual in self._usual.items():
            if (value := getattr(sys.modules[key[0]], key[1])) is not usual:
                found[key] = value
        return found

    def changed_variables(self) -> list[tuple[str, str | None]]:
        """What the test has done to the environment since this was last asked. The judge's own values stay here."""
        if not self._watches_environment:
            return []
        now = {name: value for name, value in os.environ.items() if self._judges_variables.get(name) != value}
        before, self._environment = self._environment, now
        return [(name, now.get(name)) for name in before | now if before.get(name) != now.get(name)]

    def undone(self) -> list[Patch]:
        """For while the judge itself works, which needs the real `open` and the real clock."""
        return [(target, key[1], patcher.temp_original) for patcher, target, key in reversed(self._mirrored())]

    def stop_all(self) -> None:
        for patcher, _, _ in reversed(self._entered):
            with contextlib.suppress(BaseException):
                patcher.__exit__(None, None, None)

    def _mirrored(self) -> list[tuple[Any, Any, tuple[str, str]]]:
        return [entry for entry in self._entered if entry[2][0] and entry[2] not in _STAYS_HERE]

    def _name(self, target: Any) -> str:
        if type(target) is ModuleType:
            return target.__name__ if self._is_known(target.__name__) else ""
        is_known = type(target) is type and self._is_known(target.__module__)
        return f"{target.__module__}:{target.__qualname__}" if is_known else ""
