"""Making stored results count."""

from collections.abc import Iterable

from grader.gradebook.facts import ChangeKind, Event, Grading, HandIn, Role
from grader.gradebook.handins import load_origin, recency
from grader.gradebook.homework import Homework
from grader.gradebook.ownership import replay


def record(
    homework: Homework, kind: ChangeKind, summary: str, by: str, graded: Iterable[tuple[HandIn, int, Role]]
) -> int:
    """Gives each hand-in a stored result, all in one change, and returns its number."""
    database = homework.term.database
    facts: list[Grading | Event] = []
    for row, result, role in graded:
        facts.append(Grading(homework.name, row.key, result, role))
        if text := _news(homework, row, result, role):
            facts.append(Event(homework.name, text, hand_in=row.key))
    with database.change(kind, homework.name, summary, by) as change:
        database.insert(*facts)
    return change


def role_alone(homework: Homework, row: HandIn) -> Role:
    """What a hand-in is that was graded on its own: new work, or a TA's experiment on work that is there."""
    claims = [homework.ownership.claim(key) for key in homework.ownership.sharing(row)]
    current = [work for claim in claims for work in replay(claim.versions)[0]]
    if not current or any((work.id, work.row.content) == (row.id, row.content) for work in current):
        return Role.HANDED_IN
    if row.platform == "moodle":  # it gives no times, and only ever the latest attempt
        return Role.HANDED_IN
    before = max((work.recency for work in current if work.id == row.id), default=0)
    return Role.HANDED_IN if recency(load_origin(row.origin)) > before else Role.TRIAL


def _news(homework: Homework, row: HandIn, result: int, role: Role) -> str:
    now = homework.works.summary(result).result
    score = f"{now.score:g}" if now.status == "graded" else now.status
    versions = homework.works.with_id(row.id)
    same = next((work for work in versions if work.key == row.key), None)
    before = same or (versions[-1] if versions else None)
    if not before:
        return f"{row.id} came in: {score}"
    old = before.summary
    move = f"{old.score:g} -> {score}" if old.status == "graded" else f"{old.status} -> {score}"
    if same:
        which = f"{same.label} " if len(versions) > 1 else ""
        return "" if (old.status, old.score) == (now.status, now.score) else f"{which}graded again: {move}"
    what = {Role.CORRECTION: "a corrected copy", Role.TRIAL: "a copy that does not count"}.get(role, "new work")
    return f"{what}, {row.id}+{row.tag}: {move}"
