"""pandas' tables and SciPy's sparse matrices as arrays and plain data, so that they cross the pipe without pickle.

Neither library is imported until one of its values crosses.
"""

import importlib
from collections.abc import Callable
from typing import Any

CHANGEABLE = {"pandas.DataFrame", "pandas.Series"}  # a change in place must reach the other side's copy


def _pandas() -> Any:
    return importlib.import_module("pandas")


def empty(name: str) -> Any:
    """One of CHANGEABLE, to be filled."""
    return _pandas().DataFrame() if name == "pandas.DataFrame" else _pandas().Series(dtype=object)


def _column_fields(column: Any) -> list[Any]:
    """Of a Series or an Index."""
    dtype = column.dtype
    if dtype.name == "category":
        return ["category", column.array.codes, dtype.categories, dtype.ordered]
    if type(dtype).__module__.startswith("numpy"):
        return ["numpy", column.to_numpy()]
    return [str(dtype), column.tolist()]


def _column(dtype: str, items: Any, categories: Any = None, ordered: bool = False) -> Any:
    if dtype == "category":
        return _pandas().Categorical.from_codes(items, categories, ordered)
    return items if dtype == "numpy" else _pandas().array(items, dtype=str(dtype))


def _array(column: list[Any]) -> Any:
    items = _column(*column)
    return _pandas().array(items, dtype=items.dtype)


def _dtype_fields(dtype: Any) -> list[Any]:
    return ["category", dtype.categories, dtype.ordered] if dtype.name == "category" else [str(dtype)]


def _dtype(name: str, *fields: Any) -> Any:
    return _pandas().CategoricalDtype(*fields) if name == "category" else _pandas().api.types.pandas_dtype(str(name))


def _index_fields(index: Any) -> list[Any]:
    return [_column_fields(index), index.name, getattr(index, "freqstr", None)]


def _index(column: list[Any], name: Any, frequency: str | None) -> Any:
    items = _column(*column)
    if frequency and items.dtype.kind == "M":
        return _pandas().DatetimeIndex(items, name=name, freq=frequency)
    return _pandas().Index(items, dtype=items.dtype, name=name, tupleize_cols=False)


def _range_index(start: int, stop: int, step: int, name: Any) -> Any:
    if len(range(start, stop, step)) > 10**8:
        raise ValueError(stop)
    return _pandas().RangeIndex(start, stop, step, name=name)


def _series(column: list[Any], index: Any = None, name: Any = None) -> Any:
    items = _column(*column)
    return _pandas().Series(items, index=index, name=name, dtype=items.dtype)


def _frame_fields(frame: Any) -> list[Any]:
    return [[_column_fields(column) for _, column in frame.items()], frame.index, frame.columns]


def _frame(columns: list[list[Any]], index: Any, names: Any) -> Any:
    frame = _pandas().DataFrame(dict(enumerate(map(_series, columns))), index=range(len(index)))
    frame.index, frame.columns = index, names
    return frame


def _sparse_fields(matrix: Any) -> list[Any]:
    entries = matrix.tocoo()
    return [entries.data, entries.row, entries.col, matrix.shape]


def _sparse(cls: str) -> Callable[..., Any]:
    def build(values: Any, rows: Any, columns: Any, shape: tuple[int, int]) -> Any:
        if max(shape) > 10**8:
            raise ValueError(shape)
        sparse = importlib.import_module("scipy.sparse")
        # Through COO, which checks its indices: the compressed forms would trust a student's.
        return getattr(sparse, cls)(sparse.coo_matrix((values, (rows, columns)), shape=shape))

    return build


_INDEXES = ("Index", "CategoricalIndex", "DatetimeIndex", "TimedeltaIndex", "PeriodIndex", "IntervalIndex")
_SPARSE = [f"{layout}_{kind}" for layout in ("csr", "csc", "coo", "lil", "dok") for kind in ("matrix", "array")]
VALUES: dict[str, tuple[Callable[[Any], Any], Callable[..., Any]]] = {
    "pandas.DataFrame": (_frame_fields, _frame),
    "pandas.Series": (lambda series: [_column_fields(series), series.index, series.name], _series),
    **{f"pandas.{cls}": (_index_fields, _index) for cls in _INDEXES},
    "pandas.RangeIndex": (lambda index: [index.start, index.stop, index.step, index.name], _range_index),
    "pandas.MultiIndex": (
        lambda index: [[index.get_level_values(level) for level in range(index.nlevels)]],
        lambda levels: _pandas().MultiIndex.from_arrays(levels),
    ),
    "pandas.Timestamp": (
        lambda when: [when.isoformat(), when.tz and str(when.tz)],
        lambda text, zone: _pandas().Timestamp(text, tz=zone),
    ),
    "pandas.Timedelta": (lambda span: [span.isoformat()], lambda text: _pandas().Timedelta(text)),
    "pandas.Period": (
        lambda span: [span.ordinal, span.freqstr],
        lambda ordinal, frequency: _pandas().Period(ordinal=ordinal, freq=frequency),
    ),
    "pandas.Interval": (lambda span: [span.left, span.right, span.closed], lambda *fields: _pandas().Interval(*fields)),
    "pandas.ExtensionArray": (lambda array: [_column_fields(_pandas().Series(array))], _array),
    "pandas.ExtensionDtype": (_dtype_fields, _dtype),
    "pandas.NAType": (lambda _: [], lambda: _pandas().NA),
    "pandas.NaTType": (lambda _: [], lambda: _pandas().NaT),
    **{f"scipy.{cls}": (_sparse_fields, _sparse(cls)) for cls in _SPARSE},
}
