"""Between a dataclass of facts.py and its table."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields
from enum import Enum
from functools import cache
from importlib.resources import files
from itertools import starmap
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class FactTable(Generic[T]):
    def __init__(self, fact: type[T]) -> None:
        self._fact = fact
        self.name = '"' + re.sub(r"(?<=.)(?=[A-Z])", "_", fact.__name__).lower() + '"'
        described = fields(fact)  # type: ignore[arg-type]
        self.columns = [column.name for column in described]
        self.is_undoable = "change" in self.columns
        self._conversions: list[tuple[int, Callable[[Any], Any]]] = [
            (index, cache(column.type))
            for index, column in enumerate(described)
            if isinstance(column.type, type) and issubclass(column.type, Enum | bool)
        ]
        names = ", ".join(f'"{column}"' for column in self.columns)
        self.select = f"SELECT {names} FROM {self.name}"
        self.insert = f"INSERT INTO {self.name} ({names}) VALUES ({', '.join('?' * len(self.columns))})"

    def facts(self, rows: list[Any]) -> list[T]:
        if self._conversions:
            rows = [list(row) for row in rows]
        for index, convert in self._conversions:
            for row in rows:
                row[index] = convert(row[index])
        return list(starmap(self._fact, rows))


_tables: dict[type, FactTable[Any]] = {}


def table_of(fact: type[T]) -> FactTable[T]:
    if fact not in _tables:
        _tables[fact] = FactTable(fact)
    return _tables[fact]


def where(equal: Mapping[str, object], others: Iterable[str] = ()) -> str:
    conditions = [*(f'"{column}" = ?' for column in equal), *others]
    return f" WHERE {' AND '.join(conditions)}" if conditions else ""


def schema_statements() -> list[str]:
    """One at a time, since `executescript` would end the transaction."""
    schema = (files("grader.gradebook") / "schema.sql").read_text(encoding="utf-8")
    return [statement for statement in schema.split(";\n") if statement.strip()]
