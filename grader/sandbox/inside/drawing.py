"""Stand-ins for the libraries that only draw. A plot or a progress bar is no part of an answer, and costs nothing."""

import dis
import sys
from collections.abc import Iterable, Iterator
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

LIBRARIES = {"matplotlib", "mpl_toolkits", "pylab", "seaborn", "plotly", "altair", "bokeh", "wordcloud", "graphviz"}
LIBRARIES |= {"IPython", "ipywidgets", "tqdm"}
_STARRED = "figure subplot subplots plot loglog semilogx semilogy scatter bar barh hist imshow title xlabel ylabel xlim"
_STARRED += " ylim xscale yscale xticks yticks legend grid tight_layout savefig show close display HTML Markdown"
_OPERATORS = "add sub mul truediv floordiv pow or and"


class Nothing:
    """A figure, an axis, or whatever else such a library gives. All that is done to it gives it back."""

    def _itself(self, *args: object, **options: object) -> "Nothing":
        return self

    __call__ = __getitem__ = __setitem__ = __enter__ = __neg__ = _itself

    def __getattr__(self, name: str) -> "Nothing":
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __iter__(self) -> Iterator["Nothing"]:
        """As many items as `figure, (left, right) = ...` has names for, and none for a loop."""
        caller = sys._getframe(1)
        operation, count = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        return iter([self] * count if dis.opname[operation].startswith("UNPACK_") else [])

    def __len__(self) -> int:
        return 0

    def __float__(self) -> float:
        return 0.0

    def __format__(self, specification: str) -> str:
        return ""

    def __exit__(self, *exception: object) -> None:
        pass

    def __repr__(self) -> str:
        return "<nothing: plots are not drawn here>"


for _operator in _OPERATORS.split():
    setattr(Nothing, f"__{_operator}__", Nothing._itself)
    setattr(Nothing, f"__r{_operator}__", Nothing._itself)


class Bar(Nothing):
    """A progress bar, which passes its items on."""

    n = 0
    write = pandas = Nothing()

    def __init__(self, iterable: Iterable[Any] = (), *args: object, **options: object) -> None:
        self.iterable = iterable

    def __iter__(self) -> Iterator[Any]:
        return iter(self.iterable)


class _Loader:
    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        names = vars(module)
        if module.__name__.startswith("tqdm"):
            names.update(tqdm=Bar, tqdm_notebook=Bar, trange=lambda *bounds, **options: Bar(range(*bounds)))
        else:
            names.update(__getattr__=Nothing().__getattr__, __all__=_STARRED.split())


def stand_in(name: str) -> ModuleSpec:
    return ModuleSpec(name, _Loader(), is_package=True)  # type: ignore[arg-type]
