"""Finding people. A match is never by likeness, and one that fits two people fits nobody."""

import difflib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from grader.gradebook.facts import Student
from grader.text import name_key, name_words

ID_FIELDS = ("canvas_id", "sid", "login", "email")
MAX_NAME_WORDS = 8


def name_orders(name: str) -> set[str]:
    """The keys of a name begun at each of its words, which puts the family name first or last."""
    words = [name_key(word) for word in re.split(r"[\s,，]+", name)[:MAX_NAME_WORDS]]
    return {"".join(words[turn:] + words[:turn]) for turn in range(len(words))} - {""}


def sections_in(cell: str) -> set[str]:
    """Canvas writes a student's several sections as “L1, T2 and T3”."""
    return {cell, *re.split(r",? and |, ", cell)}


class Roster:
    def __init__(self, students: Iterable[Student]) -> None:
        self._students = {student.key: student for student in students}
        self._last_key = max(self._students, default=0)
        self._indexes: dict[str, dict[str, set[int]]] = {}

    def __getitem__(self, key: int) -> Student:
        return self._students[key]

    def __contains__(self, key: int) -> bool:
        return key in self._students

    @property
    def everyone(self) -> list[Student]:
        return sorted(self._students.values(), key=lambda student: (student.name.casefold(), student.key))

    @cached_property
    def enrolled(self) -> list[Student]:
        return [student for student in self.everyone if student.enrolled]

    def is_enrolled(self, key: int) -> bool:
        return key in self._students and self._students[key].enrolled

    def named(self, text: str) -> set[int]:
        """Everyone of whom this is an id of any kind, or else the full name."""
        return self.with_id(text) or self.called(text)

    def with_id(self, id: str) -> set[int]:
        return set().union(*(self._having(field, id) for field in ID_FIELDS)) or self._without_zeros(id)

    def with_canvas_id(self, id: str) -> set[int]:
        return self._having("canvas_id", id)

    def called(self, name: str) -> set[int]:
        """Everyone with this full name, in either order, with or without its accents. The very spelling wins."""
        found = self._having("name", name_key(name))
        return {key for key in found if _spelling(self[key].name) == _spelling(name)} or found

    def near(self, text: str) -> list[Student]:
        """A few whom a mistyped or partial name may mean, to suggest and never to choose."""
        words = set(name_words(text))
        keys = [student.key for student in self.enrolled if words and words <= set(name_words(student.name))]
        for field in ("name", "login"):
            index = self._index(field)
            keys += [key for match in difflib.get_close_matches(name_key(text), index, 3, 0.8) for key in index[match]]
        return [self[key] for key in dict.fromkeys(keys) if self[key].enrolled][:3]

    def identified(self, person: Student) -> set[int]:
        """Everyone who has one of this person's ids. Names are shared too often to count."""
        if found := self.with_canvas_id(person.canvas_id):
            return found
        found = self._having("sid", person.sid) or self._without_zeros(person.sid)
        for address in (person.login, person.email):
            found |= self._having("login", address) | self._having("email", address)
        return {key for key in found if not (person.canvas_id and self[key].canvas_id)}

    def put(self, person: Student, key: int | None) -> Student:
        """Adds a person, or brings the student with that key up to date."""
        if key is None:
            self._last_key += 1
            return self._add(replace(person, key=self._last_key))
        known = self[key]
        for field, index in self._indexes.items():
            for value in _values(known, field):
                index[value].discard(key)
        if known.sid.startswith("0") and known.sid.lstrip("0") == person.sid:
            person = replace(person, sid=known.sid)  # a spreadsheet ate the zeros
        details = {field: getattr(person, field) or getattr(known, field) for field in (*ID_FIELDS, "name", "section")}
        return self._add(replace(person, key=key, **details))

    def _add(self, student: Student) -> Student:
        self._students[student.key] = student
        vars(self).pop("enrolled", None)
        for field, index in self._indexes.items():
            for value in _values(student, field):
                index[value].add(student.key)
        return student

    def _index(self, field: str) -> dict[str, set[int]]:
        if field not in self._indexes:
            index = self._indexes[field] = defaultdict(set)
            for student in self._students.values():
                for value in _values(student, field):
                    index[value].add(student.key)
        return self._indexes[field]

    def _having(self, field: str, value: str) -> set[int]:
        value = value.strip().casefold()
        return set(self._index(field).get(value, ())) if value else set()

    def _without_zeros(self, sid: str) -> set[int]:
        return self._having("short sid", sid.lstrip("0")) if sid.isdigit() else set()


def _values(student: Student, field: str) -> Iterable[str]:
    if field == "name":
        return name_orders(student.name)
    if field == "short sid":
        return [student.sid.lstrip("0")]
    return [getattr(student, field).casefold()]


def _spelling(name: str) -> str:
    """With its accents, and the given name first."""
    family, _, given = unicodedata.normalize("NFKC", name).casefold().partition(",")
    return "".join(filter(str.isalnum, given + family))
