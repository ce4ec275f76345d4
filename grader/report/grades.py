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


def grades_csv(results: Iterable[Result]) -> bytes:
    rows = [_row(result) for result in results]
    parts = list(dict.fromkeys(name for row in rows for name in row.parts))
    measures = list(dict.fromkeys(name for row in rows for name in row.measures))
    header = ["id", "status", "score", "max_score", *parts, "members", "note", *measures]
    body = ([*row.totals, *_cells(row.parts, parts), *row.remarks, *_cells(row.measures, measures)] for row in rows)
    return write_csv([header, *body])


def _row(result: Result) -> _Row:
    members = "; ".join(result.members)
    parts: dict[str, Cell] = dict.fromkeys(part.name for part in result.parts)
    if result.status != "graded":
        return _Row([result.id, result.status, "", ""], parts, [members, " ".join(result.message.split())], {})
    parts |= part_scores(result)
    note = "; ".join(f"{part.name} {NOT_MARKED}" for part in result.unmarked)
    measures: dict[str, Cell] = {
        f"{part.name}: {measure.name}{' (hidden test)' if test.hidden else ''}": measure.value
        for part in result.parts
        for test in part.tests
        for measure in test.measures
    }
    return _Row([result.id, result.status, result.score, result.max_score], parts, [members, note], measures)


def _cells(values: dict[str, Cell], columns: list[str]) -> list[Cell]:
    return [values.get(column) for column in columns]
