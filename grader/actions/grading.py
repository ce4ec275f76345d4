"""Grading a download, and grading the stored work again."""

import contextlib
import itertools
import statistics
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from grader.actions import writing
from grader.actions.done import Done, Move
from grader.batch.options import Options
from grader.course import Assignment, Course
from grader.errors import UserError
from grader.gradebook import Gradebook, recording
from grader.gradebook.authors import authors_of
from grader.gradebook.facts import ChangeKind, HandIn, NearCopy, Role
from grader.gradebook.grade import Grade
from grader.gradebook.handins import Work
from grader.gradebook.homework import Homework
from grader.gradebook.needs import NeedKind, near_copy
from grader.result import Result
from grader.submission import Submission

if TYPE_CHECKING:
    from grader.batch.out_folder import OutFolder
    from grader.intake import Layout, OnDuplicate, Source

Progress = Callable[[int, int], None]  # how many are done, and of how many
DEFAULTS = Options()


def no_progress(done: int, total: int) -> None:
    pass


@dataclass
class GradeRun:
    """What `grade` did."""

    homework: str
    results: list[Result] = field(default_factory=list)  # of the submissions in PATH, as the judge scored them
    unchanged: int = 0  # of those, how many were not run again
    done: Done | None = None  # None if nothing went into a gradebook
    attention: list[tuple[str, str]] = field(default_factory=list)  # who needs a person, beyond what the results say
    lessons: list[str] = field(default_factory=list)  # what the class's failures say about the tests
    remarks: list[str] = field(default_factory=list)

    @property
    def spread(self) -> list[str]:
        """A sentence on the scores, if there are any."""
        graded = [result for result in self.results if result.status == "graded"]
        if not (scores := [result.score for result in graded]):
            return []
        median = round(statistics.median(scores), 2)
        return [f"Median {median:g} of {graded[0].max_score:g}, from {min(scores):g} to {max(scores):g}."]


@dataclass
class Preview:
    """What a regrade would do."""

    homework: str
    results: dict[int, int]  # a stored result for each hand-in, by their keys
    moves: list[Move]
    remarks: list[str]


def grade(
    course: Course,
    hw: str,
    path: Path,
    *,
    by: str,
    out: Path | None = None,
    options: Options = DEFAULTS,
    layout: "Layout | None" = None,
    duplicates: "OnDuplicate" = "refuse",
    prune: bool = False,
    progress: Progress = no_progress,
) -> GradeRun:
    """Grades what is in `path`. If the course has a roster, the work and its results go into the gradebook.

    With `prune`, `out` keeps no report but those of this run.
    """
    from grader import intake
    from grader.actions.wrong_download import refuse_other_homework
    from grader.batch.out_folder import OutFolder

    assignment = course.assignment(hw)
    book = Gradebook.open_if_exists(course) if out else Gradebook.open(course)
    user_ids = book.user_ids() if book else ()
    sources = intake.find(path, assignment, layout=layout, user_ids=user_ids, on_duplicate=duplicates)
    is_recorded = book is not None and _has_students(book.homework(assignment.name), sources)
    if is_recorded or sources[0].origin.platform != "folder" or len(sources) > 1:
        refuse_other_homework(course, assignment, path, sources)
    nobody = "nothing here is named by the id of a student on the roster, so nothing was recorded"
    if not (is_recorded or out):
        raise UserError(f"{path}: {nobody}.")
    with OutFolder.open(out) if out else contextlib.nullcontext() as folder:
        if folder:
            if not prune:
                folder.refuse_other_homework(assignment.name)
            folder.refuse_foreign_files(source.id for source in sources)
        job = _Job(assignment, path, sources, options, folder, prune, progress)
        if book and is_recorded:
            return job.into_gradebook(book, by)
        return job.into_folder([("The gradebook", nobody)] if book else [])


def preview_regrade(
    book: Gradebook, hw: str, *, options: Options = DEFAULTS, progress: Progress = no_progress
) -> Preview:
    """Runs the tests on every stored version. The results are kept, but count only once they are applied."""
    from grader.actions.result_store import GradebookStore
    from grader.batch.run import Run

    homework = book.homework(hw)
    homework.require_begun()
    rows = [work.row for work in homework.works.everything if work.row.has_files]
    if not rows:
        raise UserError(
            f"The gradebook has no files for {homework.name}. First: grader grade {homework.name} DOWNLOAD -o OUT"
        )
    store = GradebookStore(book, homework.name)
    run = Run(homework.assignment, book.database.path, options, writing.report_folders(book, homework.name))
    run.grade(store.submissions(rows), store, _counter(progress, len(rows)))
    store.write()
    results = {row.key: result for row, result in store.graded}
    before = book.homework(hw)
    old = before.grades  # worked out before the lock is taken
    with book.database.transaction(keep=False):
        done = _apply(before, results, by="")
        moves, overridden = done.moves, _kept_by_overrides(old, done.after.homeworks[before.name])
    remarks = [f"Graded again: {len(rows) - run.unchanged}. Unchanged, so not run again: {run.unchanged}."]
    remarks += [f"{who}: {what}" for who, what in _without_files(homework)]
    return Preview(homework.name, results, moves, remarks + overridden)


def apply_regrade(book: Gradebook, hw: str, results: Mapping[int, int], *, by: str) -> Done:
    return _apply(book.homework(hw), {int(key): result for key, result in results.items()}, by)


def _apply(homework: Homework, results: Mapping[int, int], by: str) -> Done:
    graded = [(work.row, results[work.key], Role.REGRADE) for work in homework.works.everything if work.key in results]
    return Done.to(homework, recording.record(homework, ChangeKind.REGRADE, f"{len(graded)} graded again", by, graded))


@dataclass
class _Job:
    assignment: Assignment
    path: Path
    sources: "Sequence[Source]"
    options: Options
    folder: "OutFolder | None"
    prune: bool
    progress: Progress
    near_copies: dict[str, str] = field(default_factory=dict)  # the answer that each resembles, by its id

    def into_folder(self, attention: list[tuple[str, str]]) -> GradeRun:
        from grader.batch.run import Run

        folder, ids = self.folder, {source.id for source in self.sources}
        assert folder
        run = Run(self.assignment, self.path, self.options, [folder.path])
        run.grade(self._submissions(), folder, _counter(self.progress, len(ids)))
        attention = attention + [(id, near_copy(answer)) for id, answer in self.near_copies.items()]
        remarks = self._prune(keep=ids)
        results, overview = folder.summarise(self.assignment.settings.title, attention)
        results = [result for result in results if result.id in ids]
        remarks += writing.moved_remarks(folder)
        return GradeRun(self.assignment.name, results, run.unchanged, None, attention, overview.lessons(), remarks)

    def into_gradebook(self, book: Gradebook, by: str) -> GradeRun:
        from grader.actions.result_store import GradebookStore
        from grader.batch.run import Run

        name, with_class = self.assignment.name, len(self.sources) > 1
        is_download = with_class or (self.sources[0].origin.platform != "folder" and self.path.suffix.lower() == ".zip")
        store = GradebookStore(book, name, is_download, also=self.folder)
        run = Run(self.assignment, self.path, self.options, writing.report_folders(book, name, self.folder))
        run.grade(self._submissions(), store, _counter(self.progress, len(self.sources)))
        store.write()
        arrived, unchanged = list(store.graded), run.unchanged
        with book.database.transaction():
            for row, _ in arrived:
                if row.id in self.near_copies:
                    book.database.insert(NearCopy(name, row.key, self.near_copies[row.id]))
        # What is there already is graded by the same tests, or a corrected copy would keep a stale score.
        rest = self._rest(book.homework(name), [row for row, _ in arrived])
        run.grade(store.submissions(rest), store, _counter(self.progress, len(rest)))
        store.write()

        homework = book.homework(name)
        roles = [Role.HANDED_IN if with_class else recording.role_alone(homework, row) for row, _ in arrived]
        roles += [Role.REGRADE] * len(rest)
        graded = [(row, result, role) for (row, result), role in zip(store.graded, roles, strict=True)]
        kind = ChangeKind.GRADE if with_class else ChangeKind.GRADE_ONE
        change = recording.record(homework, kind, f"{self.path.name}: {len(arrived)} graded", by, graded)
        done = Done.to(homework, change, lateness=True)

        homework = done.after.homeworks[name]
        results = [replace(homework.works.summary(result).result, id=row.id) for row, result in arrived]
        shown_by_results = (NeedKind.REJECTED, NeedKind.FAILED)
        attention = [(item.who, item.text) for item in done.after.attention(name) if item.kind not in shown_by_results]
        attention += _without_files(homework) if with_class else []
        report = GradeRun(name, sorted(results, key=lambda result: result.id), unchanged, done, attention)
        if self.folder:
            report.remarks += self._prune(keep=set()) if self.prune else []
            writing.follow(book, homework, self.folder, None if with_class else arrived[0][0])
            report.lessons = writing.show(book, homework, self.folder)
            report.remarks += writing.moved_remarks(self.folder)
        return report

    def _submissions(self) -> Iterator[Submission]:
        """Reads each hand-in, and takes note of near copies of the course's answers, unless it is the course's own."""
        from grader.similarity.public_answers import PublicAnswers

        is_ours = self.path.resolve().is_relative_to(self.assignment.folder.resolve())
        answers = None if is_ours else PublicAnswers(self.assignment)
        for source in self.sources:
            submission = source.read()
            if answers and (answer := answers.copied_by(submission)):
                self.near_copies[source.id] = answer
            yield submission

    def _rest(self, homework: Homework, arrived: list[HandIn]) -> list[HandIn]:
        """Every other version: of the class, or with one submission, of its students."""
        works: list[Work] = homework.works.everything
        if len(arrived) == 1:
            students = homework.ownership.sharing(arrived[0])
            works = [work for key in students for work in homework.ownership.claim(key).versions]
            if recording.role_alone(homework, arrived[0]) is Role.TRIAL:
                works = []
        keys = {row.key for row in arrived}
        return list({work.key: work.row for work in works if work.row.has_files and work.key not in keys}.values())

    def _prune(self, keep: set[str]) -> list[str]:
        from grader.report.wording import listed

        assert self.folder
        others = sorted(set(self.folder.ids) - keep)
        if self.prune:
            self.folder.remove(others)
            self.folder.remember(writing.SHOWS, None)
        if not (others and keep):
            return []
        if self.prune:
            return [f"Not in {self.path}, so their earlier reports were removed: {listed(others, 5)}."]
        return [f"Not in {self.path}, so their earlier reports stay: {listed(others, 5)}. --prune removes them."]


def _has_students(homework: Homework, sources: "Sequence[Source]") -> bool:
    """Unlike the model answer or the samples."""
    for source in sources:
        if source.origin.platform != "folder" or homework.ownership.version(source.id):
            return True
        if authors_of(source.id, source.origin, homework.roster, homework.teams).students:
            return True
    return False


def _kept_by_overrides(before: dict[int, Grade], after: Homework) -> list[str]:
    remarks = []
    for key, grade in after.grades.items():
        if grade.override and grade.earned != (old := before[key].earned):
            move = f"the work goes from {old:g} to {grade.earned:g}"
            remarks.append(f"{grade.student} stays at the override of {grade.so_far:g}: {move}.")
    return remarks


def _without_files(homework: Homework) -> list[tuple[str, str]]:
    ids = [paper.work.id for paper in homework.papers if not paper.work.row.has_files]
    who = ", ".join(ids) if len(ids) <= 4 else f"{len(ids)} hand-ins"
    return (
        [(who, "graded before the gradebook kept files, so the earlier result stands. Grade them again")] if ids else []
    )


def _counter(progress: Progress, total: int) -> Callable[[], None]:
    done = itertools.count(1)
    return lambda: progress(next(done), total)
