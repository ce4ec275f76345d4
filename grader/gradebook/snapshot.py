"""The facts as they stood after one change. Facts are only added, so reading them needs no lock and can be put off."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, Generic, TypeVar

from grader.gradebook.tables import table_of, where

T = TypeVar("T")
Query = Callable[[str, Iterable[object]], list[Any]]
_CHANGE = attrgetter("change")
SINGLE_QUERIES = 500  # after so many, a lookup reads its whole table


class Snapshot:
    def __init__(self, query: Query, revision: int) -> None:
        self.query, self.revision = query, revision
        self.read_whole: set[object] = set()  # the homeworks of which the whole class is about to be asked for
        self.undone: set[int] = set()
        for change, target in query("SELECT change, target FROM undo WHERE change <= ? ORDER BY 1 DESC", [revision]):
            if change not in self.undone:
                self.undone.add(target)
        self._stands = f"change <= {revision} AND change NOT IN ({', '.join(map(str, self.undone))})"

    def select(self, fact: type[T], *conditions: str, **equal: object) -> list[T]:
        """Oldest first."""
        table = table_of(fact)
        if table.is_undoable:
            conditions += (self._stands,)
        return table.facts(self.query(f"{table.select}{where(equal, conditions)} ORDER BY rowid", equal.values()))

    def latest(self, fact: type[T], key: str) -> list[T]:
        """The last fact for each value of the column `key`."""
        last = f'SELECT max(rowid) FROM {table_of(fact).name} WHERE {self._stands} GROUP BY "{key}"'
        return self.select(fact, f"rowid IN ({last})")

    def has(self, fact: type[T], **equal: object) -> bool:
        table = table_of(fact)
        conditions = [self._stands] if table.is_undoable else []
        return bool(self.query(f"SELECT 1 FROM {table.name}{where(equal, conditions)} LIMIT 1", equal.values()))


class Lookup(Generic[T]):
    """Facts by the value of one column: a small query for one student, and one large one for a class."""

    def __init__(self, snapshot: Snapshot, fact: type[T], by: str, **equal: object) -> None:
        self._snapshot, self._fact, self._by, self._equal = snapshot, fact, by, equal
        self._found: dict[object, list[T]] = {}
        self._complete = False

    def __getitem__(self, value: object) -> list[T]:
        if not self._complete and value not in self._found:
            if len(self._found) < SINGLE_QUERIES and self._equal.get("assignment") not in self._snapshot.read_whole:
                self._found[value] = self._snapshot.select(self._fact, **self._equal, **{self._by: value})
            else:
                self.everything()
        return self._found.get(value, [])

    def everything(self) -> dict[Any, list[T]]:
        if not self._complete:
            self._found, self._complete = defaultdict(list), True
            value_of = attrgetter(self._by)
            for fact in self._snapshot.select(self._fact, f'"{self._by}" IS NOT NULL', **self._equal):
                self._found[value_of(fact)].append(fact)
        return self._found


class About(Generic[T]):
    """Facts that are about either a student or a hand-in."""

    def __init__(self, snapshot: Snapshot, fact: type[T], assignment: str) -> None:
        self._by_student = Lookup(snapshot, fact, "student", assignment=assignment)
        self._by_hand_in = Lookup(snapshot, fact, "hand_in", assignment=assignment)

    def of(self, students: Iterable[int], hand_ins: Iterable[int]) -> list[T]:
        """Oldest first."""
        facts: list[T] = []
        for key in students:
            facts += self._by_student[key]
        for key in hand_ins:
            facts += self._by_hand_in[key]
        return sorted(facts, key=_CHANGE)
