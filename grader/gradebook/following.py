"""A term that stays in memory and follows the gradebook, working out again only the grades that a change can reach."""

from dataclasses import dataclass, field

from grader.course import Course
from grader.gradebook.database import Database
from grader.gradebook.facts import Change, ChangeKind, Event, HandIn, Undo
from grader.gradebook.term import Term

# These change neither whose work is whose nor its results.
_ABOUT_SOME = {ChangeKind.MARK, ChangeKind.ADJUST, ChangeKind.OVERRIDE, ChangeKind.SETTLE}
_ABOUT_SOME |= {ChangeKind.EXCUSE, ChangeKind.EXTEND, ChangeKind.LATE}
_ABOUT_MARKS = {ChangeKind.MARKS, ChangeKind.RUBRIC}
MAX_CHANGES = 500  # past that, starting afresh is quicker


@dataclass
class Reach:
    """The grades that some changes may have moved."""

    students: set[int] = field(default_factory=set)  # in any homework, since late days run through them all
    homeworks: set[str] = field(default_factory=set)  # for any student


def reach_since(term: Term, revision: int) -> Reach | None:
    """None if anything may have changed."""
    if not 0 <= term.snapshot.revision - revision <= MAX_CHANGES:
        return None
    reach = Reach()
    numbers = list(range(revision + 1, term.snapshot.revision + 1))
    while numbers:
        (change,) = term.snapshot.select(Change, number=numbers.pop())
        if change.kind is ChangeKind.UNDO:
            numbers += [undo.target for undo in term.database.select_with_undone(Undo, change=change.number)]
        elif change.assignment not in term.homeworks or change.kind not in _ABOUT_SOME | _ABOUT_MARKS:
            return None
        elif change.kind in _ABOUT_SOME and (students := _students_of(term, change)):
            reach.students |= students
        elif change.kind in (*_ABOUT_MARKS, ChangeKind.ADJUST):  # an adjustment for everyone with a diagnosis
            reach.homeworks.add(change.assignment)
        else:
            return None
    return reach


class FollowedTerm:
    """For one thread at a time."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._term: Term | None = None
        self._circumstances: object = None

    def now(self, course: Course) -> Term:
        circumstances = _circumstances(self._database, course)
        old = self._term if circumstances == self._circumstances else None
        if old and old.snapshot.revision == self._database.revision:
            return old
        new = Term(self._database, course)
        if old and (reach := reach_since(new, old.snapshot.revision)):
            for name, homework in new.homeworks.items():
                moved = None if name in reach.homeworks else reach.students
                homework.carry_over(old.homeworks[name], moved)
        self._term, self._circumstances = new, circumstances
        return new


def _students_of(term: Term, change: Change) -> set[int]:
    """Those whom a change names, and all who share work with them."""
    homework = term.homeworks[change.assignment]
    named: set[int] = set()
    for event in term.database.select_with_undone(Event, change=change.number):
        if event.student:
            named.add(event.student)
        for row in term.snapshot.select(HandIn, key=event.hand_in) if event.hand_in else ():
            named |= homework.ownership.sharing(row)
    papers = filter(None, map(homework.paper_of, filter(term.roster.is_enrolled, named)))
    return homework.teams.with_mates(named).union(*(paper.group for paper in papers))


def _circumstances(database: Database, course: Course) -> object:
    """What grades depend on beside the numbered changes: the course's settings, and what was seen of Canvas."""
    settings = [(path, path.stat().st_mtime_ns) for path in sorted(course.root.glob("assignments/*/*.yaml"))]
    replaced = [database.query(f'SELECT * FROM "{table}"') for table in ("column", "link", "sent")]
    added_to = [database.query(f"SELECT max(rowid) FROM {table}") for table in ("posted", "receipt")]
    return course.settings, settings, replaced, added_to
