"""Importing the sheets that name people."""

from collections import Counter
from contextlib import suppress
from pathlib import Path

from grader.actions.decisions import late_policy, lateness_facts
from grader.actions.done import Done
from grader.errors import UserError
from grader.gradebook import Gradebook, enrolment, imports
from grader.gradebook.facts import ChangeKind, DaysElsewhere
from grader.gradebook.homework import Homework
from grader.gradebook.term import Term
from grader.gradebook.titles import means
from grader.sheets import Row


def import_roster(
    book: Gradebook,
    path: Path,
    *,
    by: str,
    groups: tuple[str, Path] | None = None,
    absent: enrolment.Absent | None = None,
    encoding: str | None = None,
) -> Done:
    """With Canvas's export come its assignments, and the grades that it holds."""
    from grader.canvas.columns import read_columns

    name = book.course.assignment(groups[0]).name if groups else ""
    sheet, rows = imports.read_roster(path, encoding)
    people = [(f"{path}, row {row.number}", person) for row, person in rows]
    column_ids = [found["id"] for found in map(imports.ASSIGNMENT_HEADING.fullmatch, sheet.header.cells) if found]
    database = book.database
    with database.change(ChangeKind.ROSTER, "", path.name, by) as number:
        before = book.term(number - 1)
        course = enrolment.canvas_course(database, column_ids, (person for _, person in rows)) if column_ids else None
        change = enrolment.update_roster(database, people, absent, course)
        read_columns(
            database, sheet, [(row, key) for (row, _), key in zip(rows, change.keys, strict=True)], course or ""
        )
        remarks = _roster_remarks(change)
        remarks += imports.import_groups(database, name, groups[1], encoding) if groups else []
    done = Done(number, before, list(before.homeworks), remarks=remarks)
    done.compared = None if groups else _with_news(before, done.after)
    return done


def import_groups(book: Gradebook, hw: str, path: Path, *, by: str, encoding: str | None = None) -> Done:
    with book.database.transaction():
        homework = book.homework(hw)
        with book.database.change(ChangeKind.GROUPS, homework.name, path.name, by) as change:
            remarks = imports.import_groups(book.database, homework.name, path, encoding)
    done = Done.to(homework, change, lateness=True)
    done.remarks = remarks
    return done


def import_late_days(book: Gradebook, path: Path, *, by: str, encoding: str | None = None) -> Done:
    """A row for one of the course's homeworks says how late that was. Any other is for work graded elsewhere.

    A row replaces the same student's earlier row for the same work, so a sheet can be imported twice.
    """
    policy = late_policy(book)
    with book.database.change(ChangeKind.LATE_DAYS, "", path.name, by) as change:
        term = book.term(change - 1)
        titles = _titles(term)
        given: dict[tuple[int, str], int] = {}
        for row, student, days in imports.read_late_days(path, term.roster, encoding):
            here = [name for name, title in titles.items() if means(row["Work"], name, title)]
            work = here[0] if here else " ".join(row["Work"].casefold().split())
            if (student, work) in given:
                raise row.error(f"{term.roster[student]} already has a row for {row['Work']}")
            given[student, work] = days
            if here:
                _enter_days(book, term.homeworks[work], row, student, given)
            else:
                due = imports.due_date(row) if policy.of == "assignment" else ""
                book.database.insert(DaysElsewhere(student, work, days, due))
    counts = Counter(work for _, work in given if work in titles)
    remarks = [f"Rows imported: {len(given)}."]
    remarks += [f"{count} of them say how late {name} was." for name, count in counts.items()]
    return Done(change, term, list(term.homeworks), remarks=remarks)


def _enter_days(book: Gradebook, homework: Homework, row: Row, student: int, given: dict[tuple[int, str], int]) -> None:
    days, paper = given[student, homework.name], homework.paper_of(student)
    if not paper:
        if days:
            raise row.error(f"no hand-in counts for {homework.roster[student]} in {homework.name}. Grade it first")
        return
    for mate in paper.group:
        if given.get((mate, homework.name), days) != days:
            raise row.error(f"{homework.roster[mate]} shares this work, and has other days for it")
    book.database.insert(*lateness_facts(homework, [student], str(days)))


def _titles(term: Term) -> dict[str, str]:
    titles = dict.fromkeys(term.homeworks, "")
    for name in titles:
        with suppress(UserError):  # a broken draft stops nothing
            titles[name] = term.course.assignment(name).settings.title
    return titles


def _with_news(before: Term, after: Term) -> set[int]:
    """The students whose details, or whose grades in Canvas, are not as they were; and their groups."""
    students = [student for student in after.roster.everyone if student.key in before.roster]
    changed = {student.key for student in students if student != before.roster[student.key]}
    keys = set(changed)
    for name, new in after.homeworks.items():
        if new.begun:
            old = before.homeworks[name]
            keys |= new.teams.with_mates(changed)
            keys |= {each.key for each in students if old.canvas.entered(each) != new.canvas.entered(each)}
    return keys


def _roster_remarks(change: enrolment.RosterChange) -> list[str]:
    remarks = [f"{len(set(change.keys))} students: {len(change.added)} new, {len(change.dropped)} dropped."]
    remarks += [f"Dropped: {student}" for student in change.dropped]
    for section, count in Counter(student.section for student in change.kept).items():
        remarks.append(f"Nobody of {section} is in this file, so its {count} stay. If they have left: --absent drop")
    return remarks
