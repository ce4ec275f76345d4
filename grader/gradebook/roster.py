"""Finding people. A match is exact, and one that fits two people fits nobody."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from grader.gradebook.facts import Student

ID_FIELDS = ("canvas_id", "sid", "login", "email")


def name_key(name: str) -> str:
    """The same for “Quillfeather, Mira”, “Mira Quillfeather” and “mira_quillfeather”."""
    last, _, first = unicodedata.normalize("NFKC", name).casefold().partition(",")
    return re.sub(r"[\s_.,'’-]+", "", first + last)


class Roster:
    def __init__(self, students: Iterable[Student]) -> None:
        self._students: dict[int, Student] = {}
        self._index: dict[tuple[str, str], set[int]] = defaultdict(set)
        self._last_key = 0
        for student in students:
            self._add(student)

    def __getitem__(self, key: int) -> Student:
        return self._students[key]

    @property
    def everyone(self) -> list[Student]:
        return sorted(self._students.values(), key=lambda student: (student.name.casefold(), student.key))

    @property
    def enrolled(self) -> list[Student]:
        return [student for student in self.everyone if student.enrolled]

    def named(self, text: str) -> set[int]:
        """Everyone of whom this is an id of any kind, or else the full name."""
        exact = set().union(*(self._having(field, text) for field in ID_FIELDS))
        return exact or self._without_zeros(text) or self._having("name", name_key(text))

    def identified(self, person: Student) -> set[int]:
        """Everyone who has one of this person's ids. Names are shared too often to count."""
        if found := self._having("canvas_id", person.canvas_id):
            return found
        found = self._having("sid", person.sid) or self._without_zeros(person.sid)
        for address in (person.login, person.email):
            found |= self._having("login", address) | self._having("email", address)
        return {key for key in found if not (person.canvas_id and self[key].canvas_id)}

    def put(self, person: Student, key: int | None) -> Student:
        """Adds a person, or brings the student with that key up to date."""
        if key is None:
            return self._add(replace(person, key=self._last_key + 1))
        known = self[key]
        for entry in _entries(known):
            self._index[entry].discard(key)
        if known.sid.startswith("0") and known.sid.lstrip("0") == person.sid:
            person = replace(person, sid=known.sid)  # a spreadsheet ate the zeros
        details = {field: getattr(person, field) or getattr(known, field) for field in (*ID_FIELDS, "name", "section")}
        return self._add(Student(key=key, enrolled=person.enrolled, **details))

    def _add(self, student: Student) -> Student:
        self._students[student.key] = student
        self._last_key = max(self._last_key, student.key)
        for entry in _entries(student):
            self._index[entry].add(student.key)
        return student

    def _having(self, field: str, value: str) -> set[int]:
        return set(self._index.get((field, value.strip().casefold()), ())) if value.strip() else set()

    def _without_zeros(self, sid: str) -> set[int]:
        return self._having("short sid", sid.lstrip("0")) if sid.isdigit() else set()


def _entries(student: Student) -> list[tuple[str, str]]:
    ids = [(field, getattr(student, field).casefold()) for field in ID_FIELDS]
    return [*ids, ("short sid", student.sid.lstrip("0")), ("name", name_key(student.name))]
