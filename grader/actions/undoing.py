"""Taking a change back. What came before it and after it stays."""

from dataclasses import replace

from grader.actions.done import Done
from grader.errors import UserError
from grader.gradebook import Gradebook
from grader.gradebook.facts import Change, ChangeKind, Event, Grading, HandIn, Role, Undo
from grader.gradebook.history import described
from grader.gradebook.homework import Homework, Who
from grader.gradebook.term import Term

_OF_ONE_PAPER = (ChangeKind.MARK, ChangeKind.ADJUST, ChangeKind.CORRECT)


def undo(book: Gradebook, change: int, *, by: str, why: str = "") -> Done:
    """Undoing an undo brings back what that took away."""
    with book.database.transaction():
        term = book.term()
        found = term.snapshot.select(Change, number=change)
        if not found:
            raise UserError(f"There is no change {change}. To see them: grader history")
        if change in term.snapshot.undone:
            raise UserError(f"Change {change} is undone already.")
        if found[0].kind is ChangeKind.MIGRATE:
            raise UserError(f"Change {change} is what the gradebook held before its upgrade, and cannot be undone.")
        return _undo(term, found, f"{change} ({described(found[0])})", by, why)


def forget(book: Gradebook, hw: str, *, by: str) -> Done:
    """Undoes the import of every download. Work that came alone, corrected copies, marks and exceptions stay."""
    with book.database.transaction():
        homework = book.homework(hw)
        standing = [line.change for line in book.changes(homework.name) if not line.undone]
        downloads = [change for change in standing if _is_download(homework, change)]
        if not downloads:
            raise UserError(f"No download has been graded for {homework.name}.")
        works, numbers = homework.works.everything, {change.number for change in downloads}
        done = _undo(homework.term, downloads, f"every download of {homework.name}", by, "")
        # What stays was graded again with each download, and must not fall back to the result of older tests.
        for work in works:
            is_current = work.gradings[-1].change >= homework.works.last_full_run
            if is_current and any(arrival.change not in numbers for arrival in work.arrivals):
                book.database.insert(replace(work.gradings[-1], role=Role.REGRADE, change=book.revision))
        return done


def last_change(book: Gradebook, kind: ChangeKind, hw: str | None = None, who: Who | None = None) -> int:
    """The number of the latest change of a kind that still stands."""
    homework = book.homework(hw) if hw else None
    if homework and who is not None:
        lines = [line for key in homework.find(who) for line in homework.history(key)]
    else:
        lines = book.changes(homework.name if homework else None)
    kinds = (kind, ChangeKind.GRADE_ONE) if kind is ChangeKind.GRADE else (kind,)
    if not (numbers := [line.change.number for line in lines if line.change.kind in kinds and not line.undone]):
        raise UserError(f"There is no “{kind}” to undo. To see what there is: grader history")
    return max(numbers)


def _is_download(homework: Homework, change: Change) -> bool:
    if change.kind is not ChangeKind.GRADE_ONE:
        return change.kind is ChangeKind.GRADE
    snapshot = homework.term.snapshot
    arrivals = snapshot.select(Grading, assignment=homework.name, change=change.number, role=Role.HANDED_IN)
    return any(snapshot.select(HandIn, key=arrival.hand_in)[0].platform != "folder" for arrival in arrivals)


def _undo(term: Term, changes: list[Change], summary: str, by: str, why: str) -> Done:
    database, first = term.database, changes[0]
    of_one_paper = first.kind in _OF_ONE_PAPER
    events = database.select_with_undone(Event, change=first.number) if of_one_paper else []
    with database.change(ChangeKind.UNDO, first.assignment, summary, by, why) as number:
        database.insert(*(Undo(change.number) for change in changes))
        for event in events:
            database.insert(Event(event.assignment, f"undo {first.number}", event.student, event.hand_in))
    if first.assignment not in term.homeworks:
        return Done(number, term, list(term.homeworks))
    homework = term.homeworks[first.assignment]
    return Done.to(homework, number, _concerned(homework, events) if events else None, lateness=not of_one_paper)


def _concerned(homework: Homework, events: list[Event]) -> set[int]:
    rows = [row for event in events for row in homework.term.snapshot.select(HandIn, key=event.hand_in)]
    return {event.student for event in events if event.student}.union(*map(homework.ownership.sharing, rows))
