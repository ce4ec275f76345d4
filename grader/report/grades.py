"""grades.csv: a row for each submission, for staff. Where there is no grade the cell is empty, never zero."""

from collections.abc import Iterable
from typing import NamedTuple

from grader.report.points import part_scores
from grader.report.wording import NOT_MARKED
from grader.result import Result
from grader.sheets import Cell, write_csv


class _Row(NamedTuple):
    totals: list[Cell]
    parts: dict[str, Cell]
    remarks: list[str]
    measures: dict[str, Cell]
    from_gradebook: dict[str, Cell]


def grades_csv(results: Iterable[Result]) -> bytes:
    rows = [_row(result) for result in results]
    parts = list(dict.fromkeys(name for row in rows for name in row.parts))
    measures = list(dict.fromkeys(name for row in rows for name in row.measures))
    extras = list(dict.fromkeys(name for row in rows for name in row.from_gradebook))
    table: list[list[Cell]] = [["id", "status", "score", "max_score", *parts, "members", "note", *measures, *extras]]
    for row in rows:
        last = [*_cells(row.measures, measures), *_cells(row.from_gradebook, extras)]
        table.append([*row.totals, *_cells(row.parts, parts), *row.remarks, *last])
    return write_csv(table)


def _row(result: Result) -> _Row:
    members = "; ".join(result.members)
    parts: dict[str, Cell] = dict.fromkeys(part.name for part in result.parts)
    totals: list[Cell] = [result.id, result.status, result.grade, None if result.grade is None else result.out_of]
    notes = [" ".join(result.message.split())] if result.status != "graded" else []
    extras: dict[str, Cell] = {}
    if final := result.final:
        notes += [final.caption, *final.open_matters]
        adjusted = None if final.score is None else round(final.score - result.score, 2)
        extras = {"adjusted by": adjusted, "students": "; ".join(final.students)}
    else:
        notes += [f"{part.name} {NOT_MARKED}" for part in result.unmarked]
    note = "; ".join(filter(None, notes))
    if result.status != "graded":
        return _Row(totals, parts, [members, note], {}, extras)
    parts |= part_scores(result)
    measures: dict[str, Cell] = {
        f"{part.name}: {measure.name}{' (hidden test)' if test.hidden else ''}": measure.value
        for part in result.parts
        for test in part.tests
        for measure in test.measures
    }
    return _Row(totals, parts, [members, note], measures, extras)


def _cells(values: dict[str, Cell], columns: list[str]) -> list[Cell]:
    return [values.get(column) for column in columns]
