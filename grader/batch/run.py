"""One run of `grade`."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from grader.batch.fingerprint import fingerprint
from grader.batch.out_folder import CLASS_PAGE, GRADES, OutFolder, write_reports
from grader.course import Assignment
from grader.intake import Source
from grader.report.class_page import render_class_page
from grader.report.grades import grades_csv
from grader.report.overview import Overview
from grader.report.page import warm_up
from grader.result import Result
from grader.submission import Cover, Submission

if TYPE_CHECKING:
    from grader.batch.local import Graded


@dataclass
class Run:
    assignment: Assignment
    path: Path  # where the sources came from
    sources: Sequence[Source]
    out: OutFolder
    jobs: int
    confine: bool = True
    cluster: str | None = None
    unchanged: int = 0
    gone: list[str] = field(default_factory=list)  # graded into this folder before, and not among the sources
    moved: list[Path] = field(default_factory=list)
    covers: dict[str, Cover] = field(default_factory=dict)  # of the hand-ins as they were graded
    _keys: dict[str, str] = field(default_factory=dict)

    def grade(self, advance: Callable[[], None]) -> list[Result]:
        """Nothing in the output folder changes until the suites are collected and confinement is proved."""
        self.out.refuse_foreign_files([source.id for source in self.sources])
        changed = self._changed(advance)
        first = next(changed, None)
        with contextlib.ExitStack() as stack:
            work = self._start_judges(stack)(self._claimed(chain([first], changed))) if first else iter(())
            self.moved = self.out.withdraw_summaries()
            self.gone = self.out.keep_only([source.id for source in self.sources])
            for graded in work:
                key = None if graded.status == "error" else self._keys[graded.id]
                self.out.store(graded.id, key, graded.result)
                advance()
        return self.out.results()

    def summarise(self, results: list[Result], attention: Sequence[tuple[str, str]]) -> Overview:
        overview = Overview(results)
        page = render_class_page(self.assignment.settings.title, overview, attention)
        self.out.write_summary(GRADES, grades_csv(results))
        self.out.write_summary(CLASS_PAGE, page.encode(errors="backslashreplace"))
        return overview

    def _changed(self, advance: Callable[[], None]) -> Iterator[Submission]:
        course = fingerprint(self.assignment, self.path, self.confine)
        for source in self.sources:
            submission = source.read()
            self.covers[source.id] = cover = submission.cover()
            self._keys[source.id] = f"{course}/{cover.digest}"
            if self.out.is_current(source.id, self._keys[source.id]):
                self.unchanged += 1
                advance()
            else:
                yield submission

    def _claimed(self, submissions: Iterator[Submission]) -> Iterator[Submission]:
        for submission in submissions:
            self.out.claim(submission.id)
            yield submission

    def _start_judges(self, stack: contextlib.ExitStack) -> Callable[[Iterator[Submission]], Iterator["Graded"]]:
        # Imported here, since a run with nothing to do needs no pytest.
        from grader.batch.local import grade_locally
        from grader.judge import Judge

        publish = partial(write_reports, self.out.path)
        if self.cluster:
            from grader.batch.cluster import cluster_judges

            return stack.enter_context(cluster_judges(self.cluster, self.assignment, self.path, self.confine, publish))
        judge = stack.enter_context(Judge(self.assignment, confine=self.confine, secrets=[self.path, self.out.path]))
        warm_up()
        return lambda submissions: grade_locally(judge, submissions, self.jobs, publish)
