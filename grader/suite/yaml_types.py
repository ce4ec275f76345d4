"""Reading YAML's text as the type that an annotation names. Pydantic does all but arrays and data frames."""

import contextlib
import functools
import operator
import types
import typing
from typing import Annotated, Any, get_args, get_origin

from pydantic import BeforeValidator, TypeAdapter


def adapter_for(hint: Any) -> TypeAdapter[Any]:
    return TypeAdapter(_readable(hint))


def _readable(hint: Any) -> Any:
    origin, inner = get_origin(hint), get_args(hint)
    kind = origin or hint
    library = str(getattr(kind, "__module__", "")).partition(".")[0]
    if library == "numpy" and kind.__name__ in ("ndarray", "NDArray"):
        return Annotated[Any, BeforeValidator(functools.partial(_array, _dtype(inner)))]
    if library == "pandas":
        return Annotated[Any, BeforeValidator(functools.partial(_table, kind))]
    readable = tuple(map(_readable, inner))
    if readable == inner:
        return hint
    return functools.reduce(operator.or_, readable) if origin in (typing.Union, types.UnionType) else kind[readable]


def _dtype(inner: tuple[Any, ...]) -> Any:
    """The element type of `NDArray[np.float64]`, or None if the annotation leaves it open."""
    import numpy as np

    named = (get_args(inner[-1]) or inner[-1:]) if inner else ()
    return next((kind for kind in named if kind in np.sctypeDict.values() or kind in (int, float, str, bool)), None)


def _array(dtype: Any, given: Any) -> Any:
    """With no element type, whole numbers make an array of integers and other numbers one of floats."""
    import numpy as np

    texts = np.array(given, dtype=str)
    if dtype is None:
        with contextlib.suppress(ValueError, OverflowError):
            return texts.astype(int)
    if dtype in (bool, np.bool_):
        return np.vectorize(TypeAdapter(bool).validate_python, otypes=[bool])(texts)
    return texts.astype(dtype or float)


def _table(kind: Any, given: Any) -> Any:
    """A data frame from a mapping of columns, or a series from a list. A column of numbers alone is numeric."""
    import pandas as pd

    def numeric_if_possible(column: Any) -> Any:
        with contextlib.suppress(ValueError, TypeError):
            return pd.to_numeric(column)
        return column

    table = kind(given)
    return table.apply(numeric_if_possible) if isinstance(table, pd.DataFrame) else numeric_if_possible(table)
