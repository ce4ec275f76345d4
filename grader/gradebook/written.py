"""Written marks, applied to the write-ups for which they were given."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from grader.course import Assignment, Part
from grader.gradebook.facts import Mark
from grader.gradebook.handins import Work
from grader.result import PartResult, Result

COMMENT = ""
WHOLE = "mark"  # the one criterion of a part with no rubric


def criteria(part: Part) -> dict[str, float]:
    return {criterion.name: criterion.points for criterion in part.rubric} or {WHOLE: part.points}


def written_parts(assignment: Assignment) -> dict[str, Part]:
    return {name: part for name, part in assignment.parts.items() if part.written}


class Marks:
    def __init__(self, assignment: Assignment, marks: list[Mark]) -> None:
        self._parts = written_parts(assignment)
        self._marks: dict[tuple[int, str], list[tuple[int, Mark]]] = defaultdict(list)
        for order, mark in enumerate(marks):
            self._marks[mark.student, mark.part].append((order, mark))

    def history(self, students: Iterable[int], part: str) -> list[Mark]:
        """Oldest first."""
        return [mark for _, mark in sorted(entry for key in students for entry in self._marks.get((key, part), []))]

    def current(self, students: Iterable[int], part: str, version: str) -> dict[str, str]:
        return {mark.criterion: mark.value for mark in self.history(students, part) if mark.version == version}

    def problem(self, work: Work, students: set[int], part: str) -> str:
        """Why marks that were given cannot stand; empty if they can, or if none were."""
        given = self.current(students, part, work.version(part))
        if not given.keys() - {COMMENT}:
            earlier = any(mark.criterion for mark in self.history(students, part))
            return f"{part} has changed since it was marked: mark it again" if earlier else ""
        for name, points in criteria(self._parts[part]).items():
            if name not in given:
                return f"{part} has no mark for {name}"
            if float(given[name]) > points:
                return f"{part} has {given[name]} for {name}, which is now out of {points:g}"
        return ""

    def apply(self, result: Result, work: Work, students: set[int]) -> Result:
        """The result with its written parts' scores and comments."""
        parts = []
        for part in result.parts or self._without_code(work, students):
            if part.name in self._parts:
                given = self.current(students, part.name, work.version(part.name))
                out_of = criteria(self._parts[part.name])
                if self.problem(work, students, part.name):
                    part = replace(part, score=None)
                elif given.keys() - {COMMENT}:
                    lines = [f"{name}: {given[name]} of {points:g}" for name, points in out_of.items() if name != WHOLE]
                    score = round(sum(float(given[name]) for name in out_of), 6)
                    part = replace(part, score=score, comment="\n".join([*lines, given.get(COMMENT, "")]).strip())
            parts.append(part)
        return replace(result, parts=parts)

    def _without_code(self, work: Work, students: set[int]) -> list[PartResult]:
        """A rejected submission has no parts, but its write-up can still earn marks."""
        return [
            PartResult(name, part.title or name, None, part.points, written=True)
            for name, part in self._parts.items()
            if name in work.versions or self.history(students, name)
        ]
