"""The libraries that student code may import, and the calls in them that it may not make."""

import functools
import importlib
import pkgutil
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from grader.sandbox.inside import drawing, rules

_ADAPTED = ("nltk", "numpy", "multiprocessing")


class Forbidden(BaseException):
    """Raised by a forbidden call. Catching it changes nothing: the call is on record."""


class Libraries:
    """An import hook, so that a laptop with more installed behaves as the grading machine does."""

    def __init__(self, provided: list[str], watched: list[str], own_rights: bool = False) -> None:
        self._own_rights = own_rights
        self.provided = provided
        self.watched = watched  # dotted names that some part forbids
        self.forbidden: Sequence[str] = ()  # those that the call under way may not use
        self.violation: str | None = None
        self.nltk_data = ""
        self.own: set[str] = set()
        self.find_helper: Callable[[str], ModuleSpec | None] = lambda name: None
        self.note: Callable[[str], None] = lambda message: None

    def install(self) -> None:
        sys.meta_path.insert(0, self)
        for name in {*_ADAPTED, *(name.partition(".")[0] for name in self.watched)}.intersection(sys.modules):
            self._adapt(sys.modules[name])

    def find_spec(self, name: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        if self._only_draws(name):
            return drawing.stand_in(name)
        if path is not None or name in self.own:
            return None
        if name not in self.provided and name not in sys.stdlib_module_names and not name.startswith("_sysconfig"):
            if helper := self.find_helper(name):
                return helper
            raise ModuleNotFoundError(f"No module named {name!r}: the course does not provide it", name=name)
        if name not in _ADAPTED and not any(watched.startswith(f"{name}.") for watched in self.watched):
            return None
        spec = PathFinder.find_spec(name)
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_and_adapt(module: ModuleType) -> None:
                execute(module)
                self._adapt(module)

            spec.loader.exec_module = execute_and_adapt  # type: ignore[method-assign]
        return spec

    def use_nltk_data(self, folder: str) -> None:
        self.nltk_data = folder
        if "nltk.data" in sys.modules:
            sys.modules["nltk.data"].path[:] = [folder]

    def _only_draws(self, name: str) -> bool:
        if name == "tqdm.notebook":  # it needs Jupyter
            return True
        library = "matplotlib" if name == "pandas.plotting._matplotlib" else name.partition(".")[0]
        return library in drawing.LIBRARIES and library not in self.provided and library not in self.own

    def _adapt(self, module: ModuleType) -> None:
        if module.__name__ == "multiprocessing" and not self._own_rights:
            rules.keep_to_one_process(module)
        if module.__name__ == "nltk":
            self.use_nltk_data(self.nltk_data)
            module.download = module.downloader.download = self._no_download  # type: ignore[attr-defined]
        if module.__name__ == "numpy":
            importlib.import_module("numpy.random").seed(0)
        for name in self.watched:
            if name.partition(".")[0] == module.__name__:
                self._watch(name)

    def _no_download(self, *args: object, **kwargs: object) -> bool:
        self.note("nltk.download(...) was skipped: grading has no network, and only the data that the handout lists.")
        return True

    def _watch(self, name: str) -> None:
        owner_name, _, attribute = name.rpartition(".")
        try:
            owner = pkgutil.resolve_name(owner_name)
            original = getattr(owner, attribute)
        except (ImportError, AttributeError):
            return  # this release of the library has no such thing to call
        if isinstance(original, type):
            owner, attribute, original = original, "__init__", original.__init__  # type: ignore[misc]

        @functools.wraps(original)
        def guarded(*args: Any, **kwargs: Any) -> Any:
            if name in self.forbidden:
                self.violation = name
                raise Forbidden(name)
            return original(*args, **kwargs)

        if isinstance(owner, type):
            bound = isinstance(vars(owner).get(attribute), staticmethod | classmethod)
            setattr(owner, attribute, staticmethod(guarded) if bound else guarded)
            return
        package = name.partition(".")[0]
        for module in [owner, *(module for key, module in sys.modules.items() if key.partition(".")[0] == package)]:
            for alias in [key for key, value in vars(module).items() if value is original]:
                setattr(module, alias, guarded)
