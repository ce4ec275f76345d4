"""Grading many submissions, without running again what is unchanged."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from grader.batch.fingerprint import fingerprint
from grader.batch.options import Options
from grader.batch.stored import ResultStore, Stored
from grader.course import Assignment
from grader.submission import Submission

if TYPE_CHECKING:
    from grader.batch.local import Graded


@dataclass
class Run:
    assignment: Assignment
    path: Path  # where the submissions come from
    options: Options
    secrets: Sequence[Path] = ()  # what else student code must not reach
    unchanged: int = 0
    _running: dict[str, Submission] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._course_fingerprint = fingerprint(self.assignment, self.path, self.options.confine)

    def grade(self, submissions: Iterable[Submission], store: ResultStore, advance: Callable[[], None]) -> None:
        """Puts a result for each into the store, in which nothing is claimed until the judges are ready."""
        changed = self._changed(submissions, store, advance)
        first = next(changed, None)
        if first is None:
            return
        with contextlib.ExitStack() as stack:
            judge_all = self._start_judges(stack, store)
            for graded in judge_all(self._claimed(chain([first], changed), store)):
                submission = self._running.pop(graded.id)
                key = None if graded.status == "error" else self._key(submission)
                store.keep(submission, Stored(key, graded.result))
                advance()

    def _is_current(self, stored: Stored, submission: Submission) -> bool:
        """The one place that says whether a stored result would come out the same if it were run again."""
        return not self.options.fresh and stored.key == self._key(submission)

    def _key(self, submission: Submission) -> str:
        return f"{self._course_fingerprint}/{submission.digest()}"

    def _changed(
        self, submissions: Iterable[Submission], store: ResultStore, advance: Callable[[], None]
    ) -> Iterator[Submission]:
        for submission in submissions:
            stored = store.earlier(submission)
            if stored and self._is_current(stored, submission):
                self.unchanged += 1
                store.keep(submission, stored)
                advance()
            else:
                yield submission

    def _claimed(self, submissions: Iterator[Submission], store: ResultStore) -> Iterator[Submission]:
        for submission in submissions:
            store.claim(submission)
            self._running[submission.id] = submission
            yield submission

    def _start_judges(
        self, stack: contextlib.ExitStack, store: ResultStore
    ) -> Callable[[Iterator[Submission]], Iterator["Graded"]]:
        # Imported here, since a run with nothing to do needs no pytest.
        from grader.batch.local import grade_locally
        from grader.judge import Judge

        options = self.options
        if options.cluster:
            from grader.batch.cluster import cluster_judges

            judges = cluster_judges(options.cluster, self.assignment, self.path, options.confine, store.publish)
            return stack.enter_context(judges)
        judge = stack.enter_context(Judge(self.assignment, confine=options.confine, secrets=[self.path, *self.secrets]))
        store.prepare()
        return lambda submissions: grade_locally(judge, submissions, options.jobs, store.publish)
