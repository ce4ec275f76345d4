"""Marks and comments on written answers, applied to the write-ups for which they were given."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from grader.course import Assignment, Part
from grader.gradebook.facts import Comment, Mark, RubricItem
from grader.gradebook.grade import Paper
from grader.gradebook.needs import Need, NeedKind
from grader.gradebook.snapshot import About, Snapshot
from grader.result import PartResult, Result

WHOLE = "mark"  # the one criterion of a part with no rubric


class Rival(NamedTuple):
    by: str
    score: float


@dataclass(slots=True)
class CriterionMarks:
    name: str
    out_of: float
    version: str  # changes with the mark and with the write-up
    score: float | None = None
    points: float | None = None  # as typed
    items: list[RubricItem] = field(default_factory=list)
    comments: list[Comment] = field(default_factory=list)
    rivals: list[Rival] = field(default_factory=list)  # markers who disagree, each unaware of the others
    by: str = ""


@dataclass(slots=True)
class PartMarks:
    criteria: dict[str, CriterionMarks]
    comments: list[Comment]  # those that are not on one criterion
    score: float | None
    problem: Need | None  # why it has no score

    @property
    def all_comments(self) -> list[Comment]:
        return [*(comment for marks in self.criteria.values() for comment in marks.comments), *self.comments]

    def feedback(self) -> str:
        """What the student reads. Marks are told once they are complete."""
        lines = []
        for marks in self.criteria.values():
            if self.score is not None:
                lines += [f"{marks.name}: {marks.score:g} of {marks.out_of:g}"] if marks.name != WHOLE else []
                lines += [
                    f"  {item.text} ({item.points:+g})" if item.points else f"  {item.text}" for item in marks.items
                ]
            lines += [f"  {comment.text}" for comment in marks.comments]
        return "\n".join([*lines, *(comment.text for comment in self.comments)]).strip()


def criteria(part: Part) -> dict[str, float]:
    return {criterion.name: criterion.points for criterion in part.rubric} or {WHOLE: part.points}


def written_parts(assignment: Assignment) -> dict[str, Part]:
    return {name: part for name, part in assignment.parts.items() if part.written}


def marker(given: Mark | Comment) -> str:
    return f"{given.by} in {given.sheet.rpartition('/')[2]}" if given.sheet else given.by


class Marks:
    def __init__(self, snapshot: Snapshot, assignment: Assignment) -> None:
        self._snapshot, self._name = snapshot, assignment.name
        self.parts = written_parts(assignment)
        self._criteria = {name: criteria(part) for name, part in self.parts.items()}
        self._marks = About(snapshot, Mark, assignment.name)
        self._comments = About(snapshot, Comment, assignment.name)

    @cached_property
    def items(self) -> dict[int, RubricItem]:
        latest = {item.key: item for item in self._snapshot.select(RubricItem, assignment=self._name)}
        return {key: item for key, item in latest.items() if not item.removed}

    def history(self, paper: Paper, part: str) -> list[Mark]:
        """For every version of the write-up, oldest first."""
        return [mark for mark in self._marks.of(paper.group, paper.hand_ins) if mark.part == part]

    def comment_history(self, paper: Paper, part: str, version: str) -> list[Comment]:
        comments = self._comments.of(paper.group, paper.hand_ins)
        return [comment for comment in comments if (comment.part, comment.version) == (part, version)]

    def of(self, paper: Paper, part: str, version: str = "") -> PartMarks:
        """The marks for the write-up that counts, or for another version of it."""
        version = version or paper.work.version(part)
        history = self.history(paper, part)
        standing: dict[str, list[Mark]] = {}
        for mark in history:
            if mark.version == version:
                earlier = standing.get(mark.criterion, [])
                standing[mark.criterion] = [*(old for old in earlier if not _replaces(mark, old)), mark]
        by_name = {
            name: self._criterion(name, out_of, version, standing.get(name, []))
            for name, out_of in self._criteria[part].items()
        }
        general: list[Comment] = []
        for comment in self._standing_comments(paper, part, version):
            (by_name[comment.criterion].comments if comment.criterion in by_name else general).append(comment)
        problem = self._problem(paper, part, list(by_name.values()), was_marked=bool(history and not standing))
        score = None if problem else round(sum(marks.score or 0 for marks in by_name.values()), 6)
        return PartMarks(by_name, general, score, problem)

    def apply(self, result: Result, paper: Paper) -> tuple[Result, list[Need]]:
        """The result with its written parts' scores and comments, and what stands in the way of any."""
        if not self.parts:
            return result, []
        parts, needs = [], []
        for part in result.parts or self._without_code(paper):
            if part.name in self.parts:
                marks = self.of(paper, part.name)
                part = replace(part, score=marks.score, comment=marks.feedback() or self._remark(part, marks))
                needs += [marks.problem] if marks.problem else []
            parts.append(part)
        return replace(result, parts=parts), needs

    def score(self, mark: Mark, out_of: float) -> float | None:
        if not mark.items:
            return mark.points
        start = out_of if mark.points is None else mark.points
        return round(min(max(start + sum(item.points for item in self._items_of(mark)), 0), out_of), 6)

    def _remark(self, part: PartResult, marks: PartMarks) -> str:
        """The judge's own, that nothing was handed in, stands until there is a mark."""
        return part.comment if marks.score is None else ""

    def _items_of(self, mark: Mark) -> list[RubricItem]:
        return [self.items[key] for key in map(int, mark.items.split()) if key in self.items]

    def _criterion(self, name: str, out_of: float, version: str, standing: list[Mark]) -> CriterionMarks:
        if not standing:
            return CriterionMarks(name, out_of, version)
        last = standing[-1]
        marks = CriterionMarks(name, out_of, f"{version}-{last.change}", self.score(last, out_of), last.points)
        marks.by = last.by
        if last.items:
            marks.items = self._items_of(last)
            if (
                not marks.items
            ):  # they have been removed, and a form that shows neither items nor points would unmark it
                marks.points = marks.score
        if len(standing) > 1:
            scores = [(marker(mark), self.score(mark, out_of)) for mark in standing]
            rivals = [Rival(by, score) for by, score in scores if score is not None]
            if len({rival.score for rival in rivals}) > 1:
                marks.score, marks.rivals = None, rivals
        return marks

    def _standing_comments(self, paper: Paper, part: str, version: str) -> list[Comment]:
        """A comment is replaced only by a later one of the same marker's, on the same criterion."""
        standing: list[Comment] = []
        for new in self.comment_history(paper, part, version):
            place = new.by, new.criterion
            standing = [old for old in standing if (old.by, old.criterion) != place or not _replaces(new, old)]
            standing += [new] if new.text else []
        return standing

    def _problem(self, paper: Paper, part: str, criteria: list[CriterionMarks], was_marked: bool) -> Need | None:
        for marks in criteria:
            if marks.rivals:
                given = " and ".join(f"{rival.score:g} from {rival.by}" for rival in marks.rivals)
                settle = f"grader settle {self._name} {paper.work.id} --mark {marks.name}=POINTS"
                return Need(NeedKind.MARKS_DIFFER, f"{part} {marks.name} has {given}. Choose: {settle}")
        if all(marks.score is None for marks in criteria):
            state = "has changed since it was marked: mark it again" if was_marked else "is not marked yet"
            return Need(NeedKind.UNMARKED, f"{part} {state}")
        for marks in criteria:
            if marks.score is None:
                return Need(NeedKind.UNMARKED, f"{part} has no mark for {marks.name}")
            if marks.score > marks.out_of:
                text = f"{part} has {marks.score:g} for {marks.name}, which is now out of {marks.out_of:g}"
                return Need(NeedKind.UNMARKED, text)
        return None

    def _without_code(self, paper: Paper) -> list[PartResult]:
        """A rejected submission has no parts, but its write-up can still earn marks."""
        return [
            PartResult(name, part.title or name, None, part.points, written=True)
            for name, part in self.parts.items()
            if name in paper.work.versions or self.history(paper, name)
        ]


def _replaces(new: Mark | Comment, old: Mark | Comment) -> bool:
    """A marker replaces what they have seen, and what they gave themselves."""
    return old.change <= new.seen or (old.by, old.sheet) == (new.by, new.sheet)
