"""Grading a corrected copy of a student's work in its place. The original, its lateness and its marks are kept."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from grader.actions import writing
from grader.actions.adjusting import checked_comment, checked_points, described
from grader.actions.done import Done
from grader.actions.grading import DEFAULTS
from grader.batch.options import Options
from grader.course import Assignment, Course
from grader.errors import UserError
from grader.gradebook import Gradebook, recording, storage
from grader.gradebook.facts import Adjustment, ChangeKind, Event, HandIn, Role, StoredResult
from grader.gradebook.homework import Who
from grader.result import Note, Result
from grader.submission import Submission

CORRECTED = Note("Staff corrected a copy of your work, and that copy was graded.")


@dataclass(frozen=True)
class TriedCopy:
    """A corrected copy that has been graded, and does not count yet."""

    hand_in: int
    result_key: int
    before: Result
    after: Result


def try_correction(
    book: Gradebook, hw: str, who: Who, files: Path | Mapping[str, bytes], *, options: Options = DEFAULTS
) -> TriedCopy:
    """`files` is a file, folder or zip, or new content for some of `Submission.files`. The rest stay as they are."""
    from grader.actions.result_store import GradebookStore
    from grader.batch.run import Run

    homework = book.homework(hw)
    student = homework.roster[homework.find(who)[0]]
    if not (paper := homework.paper_of(student.key)):
        raise UserError(
            f"No hand-in counts for {student}, so there is none to correct. "
            f"If this is their work, put it in a folder called {student.id}, and grade that."
        )
    work = paper.work
    if not (original := book.submission(work)):
        raise UserError(f"The files of {work.id} are not in the gradebook yet. Grade its download again.")
    if isinstance(files, Path):
        corrected = _overlaid(original, files, book.course, homework.assignment)
    elif unknown := set(files) - {*original.files, homework.assignment.settings.file}:
        raise UserError(f"{work.id} has no file {min(unknown)}.")
    else:
        corrected = replace(original, files={**original.files, **files}, rejection=None)
    if (corrected.files, corrected.writeups) == (original.files, original.writeups):
        raise UserError(f"This does not differ from what counts as {work.id}.")
    corrected = replace(corrected, notes=[CORRECTED, *(note for note in corrected.notes if note != CORRECTED)])
    with book.database.transaction():
        row = storage.put_correction(book.database, work.row, original, corrected)
    store = GradebookStore(book, homework.name)
    source = files if isinstance(files, Path) else book.database.path
    run = Run(homework.assignment, source, options, writing.report_folders(book, homework.name))
    run.grade(store.submissions([row]), store, lambda: None)
    store.write()
    ((_, result),) = store.graded
    return TriedCopy(row.key, result, book.result(work), storage.get_result(book.database, result))


def accept_correction(
    book: Gradebook, hw: str, who: Who, hand_in: int, result_key: int, *, by: str, points: float = 0, comment: str = ""
) -> Done:
    """Makes a tried copy count. The points and the comment stand for as long as a corrected copy does."""
    database = book.database
    with database.transaction():
        homework = book.homework(hw)
        paper = homework.paper(who)
        rows = database.select(HandIn, key=hand_in, assignment=homework.name, id=paper.work.id)
        if not rows or rows[0].corrects != paper.work.original_content:
            raise UserError(f"Other work counts for {paper.names} since this copy was made. Correct that.")
        if not database.select(StoredResult, key=result_key, assignment=homework.name, digest=rows[0].digest):
            raise UserError("That result is not of this copy. Run it again.")
        if (result := homework.works.summary(result_key).result).status != "graded":
            raise UserError(f"The corrected copy could not be graded, so nothing has changed: {result.message}")
        values = checked_points(homework, points), checked_comment(comment, required=bool(points))
        summary = f"{paper.work.id}: {paper.work.summary.score:g} -> {result.score:g}"
        change = recording.record(homework, ChangeKind.CORRECT, summary, by, [(rows[0], result_key, Role.CORRECTION)])
        if any(values):
            adjustment = Adjustment(homework.name, *values, hand_in=hand_in, corrects=rows[0].corrects, change=change)
            database.insert(adjustment, Event(homework.name, f"adjust {described(adjustment)}", None, hand_in, change))
    return Done.to(homework, change, paper.group)


def correct(
    book: Gradebook,
    hw: str,
    who: Who,
    files: Path | Mapping[str, bytes],
    *,
    by: str,
    points: float = 0,
    comment: str = "",
    options: Options = DEFAULTS,
) -> Done:
    checked_points(book.homework(hw), points)
    checked_comment(comment, required=bool(points))
    trial = try_correction(book, hw, who, files, options=options)
    return accept_correction(book, hw, who, trial.hand_in, trial.result_key, by=by, points=points, comment=comment)


def _overlaid(original: Submission, path: Path, course: Course, assignment: Assignment) -> Submission:
    from grader.actions.wrong_download import other_homework
    from grader.intake import read_one

    main = assignment.settings.file
    is_helper = path.name != main and path.name in original.files and path.suffix == ".py"
    if is_helper and path.is_file():
        return replace(original, files={**original.files, path.name: path.read_bytes()})
    new = read_one(path, assignment)
    if new.rejection:
        raise UserError(f"{path} cannot be graded, so nothing has changed: {new.rejection}")
    if other := other_homework(course, assignment, [new]):
        raise UserError(f"{path} holds work for {other}, not for {assignment.name}, so nothing has changed.")
    has_code = bool(new.files.get(main))  # a write-up alone gets an empty one
    files = {name: content for name, content in new.files.items() if has_code or name != main}
    # The cells of a corrected notebook hold the write-up that was marked, unless there was none.
    apart = {part for part, paths in new.documents.items() if not all(each.endswith(".ipynb") for each in paths)}
    parts = [part for part in new.writeups if part in apart or part not in original.writeups]
    documents = {f"corrected/{each}": new.originals[each] for part in parts for each in new.documents[part]}
    return replace(
        original,
        files={main: b"", **original.files, **files},
        cells={name: cells for name, cells in original.cells.items() if name not in files} | new.cells,
        notes=new.notes if has_code else original.notes,
        rejection=None,
        writeups=original.writeups | {part: new.writeups[part] for part in parts},
        documents=original.documents | {part: [f"corrected/{each}" for each in new.documents[part]] for part in parts},
        originals=original.originals | documents,
    )
