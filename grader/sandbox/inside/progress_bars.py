"""A tqdm that draws nothing: a progress bar is no part of an answer, so the lack of one must not cost a point."""

from collections.abc import Callable, Iterable, Iterator
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


class Bar:
    n = 0

    def __init__(self, iterable: Iterable[Any] = (), *args: object, **options: object) -> None:
        self.iterable = iterable

    def __iter__(self) -> Iterator[Any]:
        return iter(self.iterable)

    def __enter__(self) -> "Bar":
        return self

    def __exit__(self, *exception: object) -> None:
        pass

    @staticmethod
    def write(*args: object, **options: object) -> None:
        pass

    def __getattr__(self, name: str) -> Callable[..., None]:
        if name.startswith("_"):
            raise AttributeError(name)
        return self.write  # update, close, set_description and the like


class _Loader:
    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(tqdm=Bar, tqdm_notebook=Bar, trange=lambda *bounds, **options: Bar(range(*bounds)))


def stand_in(name: str) -> ModuleSpec:
    return ModuleSpec(name, _Loader(), is_package=True)  # type: ignore[arg-type]
