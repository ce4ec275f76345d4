"""From format 1, which kept the latest result of each hand-in and none of its files."""

import json
import zlib
from dataclasses import replace
from itertools import groupby
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from grader.gradebook import facts, storage
from grader.gradebook.facts import Change, ChangeKind, DecisionKind, Event, Grading, HandIn, Role
from grader.gradebook.handins import dump_origin, load_origin, senders, tag_of
from grader.gradebook.tables import schema_statements
from grader.store import load_result

if TYPE_CHECKING:
    from grader.gradebook.database import Database

_NO_NEWER = "is no newer"  # how format 1 said so
_BY = "format 1"


def from_format_1(database: "Database") -> None:
    """Runs inside the caller's transaction."""
    tables = [name for (name,) in database.query("SELECT name FROM sqlite_master WHERE type = 'table'")]
    for name in tables:
        database.query(f'ALTER TABLE "{name}" RENAME TO "old{name}"')
    for statement in schema_statements():
        database.query(statement)
    _copy_plain_facts(database)
    keys = _copy_hand_ins(database)
    _copy_moves(database, keys)
    _copy_decisions(database)
    _copy_marks(database)
    for name in tables:
        database.query(f'DROP TABLE "old{name}"')


def _rows(database: "Database", table: str) -> list[Any]:
    columns = [column[1] for column in database.query(f'PRAGMA table_info("old{table}")')]
    rows = database.query(f'SELECT * FROM "old{table}" ORDER BY rowid')
    return [SimpleNamespace(**dict(zip(columns, row, strict=True))) for row in rows]


def _add_change(database: "Database", kind: ChangeKind, summary: str, first: Any) -> int:
    number = database.revision + 1
    by, why = getattr(first, "by", _BY), getattr(first, "why", "")
    database.insert(Change(number, kind, first.assignment, summary, by, why, first.at))
    return number


def _copy_plain_facts(database: "Database") -> None:
    with database.change(ChangeKind.MIGRATE, "", "the roster, the groups and Canvas's grades", _BY):
        for name in ("Student", "Membership", "DaysElsewhere", "Receipt", "Column", "Posted", "Sent", "Link"):
            database.insert(*(getattr(facts, name)(**vars(row)) for row in _rows(database, name)))


def _copy_hand_ins(database: "Database") -> dict[tuple[str, str], int]:
    """Each run of `grade` becomes a change. Returns the new key of each hand-in."""
    rows = _rows(database, "HandIn")
    runs = {(row.assignment, row.id): row.run for row in rows}
    for row in rows:
        row.own_id = row.id.rpartition("+")[0] if row.aside else row.id
        still_in_doubt = row.aside.startswith(_NO_NEWER) and row.run > runs.get((row.assignment, row.own_id), row.run)
        row.role = Role.TRIAL if row.aside and not still_in_doubt else Role.HANDED_IN
    keys: dict[tuple[str, str], int] = {}
    in_order = sorted(rows, key=lambda row: (row.assignment, row.run))
    for (assignment, _), grouped in groupby(in_order, key=lambda row: (row.assignment, row.run)):
        run = list(grouped)
        kind = ChangeKind.GRADE if len(run) > 1 else ChangeKind.GRADE_ONE
        with database.change(kind, assignment, f"{len(run)} graded" if len(run) > 1 else run[0].id, _BY):
            keys |= {(assignment, row.id): _copy_hand_in(database, row) for row in run}
    return keys


def _copy_hand_in(database: "Database", old: Any) -> int:
    detail = "SELECT result, writeups FROM oldDetail WHERE assignment = ? AND id = ?"
    ((packed_result, packed_writeups),) = database.query(detail, [old.assignment, old.id])
    origin, writeups = load_origin(old.origin), json.loads(zlib.decompress(packed_writeups))
    row = HandIn(
        key=database.next_key(HandIn),
        assignment=old.assignment,
        id=old.own_id,
        tag=tag_of(old.work, old.digest),
        platform=origin.platform,
        upload=old.work,
        content=old.digest,
        digest=old.digest,
        origin=dump_origin(origin),
        versions=old.versions,
        manifest=storage.put_blob(database, json.dumps({"writeups": writeups}).encode()),
        has_files=False,
    )
    database.insert(row, *senders(row, origin))
    result = load_result(zlib.decompress(packed_result))
    database.insert(Grading(row.assignment, row.key, storage.put_result(database, row, result, None), old.role))
    if old.failure:
        error = storage.put_result(database, row, replace(result, status="error", message=old.failure), None)
        database.insert(Grading(row.assignment, row.key, error, Role.REGRADE))
    return row.key


def _copy_moves(database: "Database", keys: dict[tuple[str, str], int]) -> None:
    for _, grouped in groupby(_rows(database, "Move"), key=lambda row: (row.assignment, row.run)):
        moves = list(grouped)
        change = _add_change(database, ChangeKind.MIGRATE, f"scores that moved: {len(moves)}", moves[0])
        for move in moves:
            text = f"{'new work' if move.new_work else 'graded again'}: {move.before:g} -> {move.after:g}"
            database.insert(Event(move.assignment, text, hand_in=keys.get((move.assignment, move.id)), change=change))


def _copy_decisions(database: "Database") -> None:
    together = groupby(_rows(database, "Decision"), key=lambda row: vars(row) | {"student": 0, "work": ""})
    for _, grouped in together:
        rows = list(grouped)
        text = f"{rows[0].kind} {rows[0].value or 'undone'}"
        change = _add_change(database, ChangeKind(rows[0].kind), text, rows[0])
        for row in rows:
            kind = DecisionKind(row.kind)
            database.insert(facts.Decision(row.assignment, row.student, kind, row.value, row.work, row.due, change))
            database.insert(Event(row.assignment, text, row.student, change=change))


def _copy_marks(database: "Database") -> None:
    """In format 1 every cell replaced the one before it, whoever gave it."""
    rows = _rows(database, "Mark")
    last = {(row.assignment, row.student, row.part, row.criterion, row.version): row for row in rows}
    for _, grouped in groupby(rows, key=lambda row: (row.assignment, row.by, row.at)):
        cells = list(grouped)
        change = _add_change(database, ChangeKind.MARKS, "a sheet", cells[0])
        for row in cells:
            where = row.assignment, row.part, row.criterion, row.version
            given = {"by": row.by, "sheet": "", "seen": change, "student": row.student, "change": change}
            if row.criterion:
                database.insert(facts.Mark(*where, float(row.value), "", **given))
            elif last[row.assignment, row.student, row.part, "", row.version] is row:
                database.insert(facts.Comment(*where, row.value, **given))
            text = f"{row.part} {row.criterion or 'comment'} {row.value}"
            database.insert(Event(row.assignment, text, row.student, change=change))
