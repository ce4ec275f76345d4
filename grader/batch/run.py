"""Grading many submissions, without running again what is unchanged."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from grader.batch.fingerprint import Fingerprint, reads_behind
from grader.batch.job import Graded, Job
from grader.batch.options import Options
from grader.batch.stored import ResultStore, Stored
from grader.course import Assignment
from grader.submission import Submission


@dataclass
class Run:
    assignment: Assignment
    path: Path  # where the submissions come from
    options: Options
    secrets: Sequence[Path] = ()  # what else student code must not reach
    unchanged: int = 0
    _running: dict[str, Job] = field(default_factory=dict)
    _kept_reads: dict[str, list[str]] = field(default_factory=dict)  # of the parts that are not run again

    def __post_init__(self) -> None:
        self._fingerprint = Fingerprint(self.assignment, self.options.confine)

    def grade(self, submissions: Iterable[Submission], store: ResultStore, advance: Callable[[], None]) -> None:
        """Puts a result for each into the store, in which nothing is claimed until the judges are ready."""
        jobs = self._jobs(submissions, store, advance)
        first = next(jobs, None)
        if first is None:
            return
        with contextlib.ExitStack() as stack:
            judge_all = self._start_judges(stack, store)
            for graded in judge_all(self._claimed(chain([first], jobs), store)):
                submission = self._running.pop(graded.id).submission
                reads = sorted({*graded.reads, *self._kept_reads.pop(graded.id)})
                key = None if graded.status == "error" else self._fingerprint.key(submission.digest(), reads)
                store.keep(submission, Stored(key, graded.result))
                advance()

    def _jobs(
        self, submissions: Iterable[Submission], store: ResultStore, advance: Callable[[], None]
    ) -> Iterator[Job]:
        """What has to be run. A stored result that would come out the same is kept."""
        for submission in submissions:
            stored = None if self.options.fresh else store.earlier(submission)
            current = self._fingerprint.current_parts(stored.key, submission.digest()) if stored else []
            if stored and current == self._fingerprint.parts:
                self.unchanged += 1
                store.keep(submission, stored)
                advance()
            else:
                self._kept_reads[submission.id] = reads_behind(stored.key) if stored and current else []
                yield Job(submission, stored.result, current) if stored and current else Job(submission)

    def _claimed(self, jobs: Iterator[Job], store: ResultStore) -> Iterator[Job]:
        for job in jobs:
            store.claim(job.submission)
            self._running[job.submission.id] = job
            yield job

    def _start_judges(
        self, stack: contextlib.ExitStack, store: ResultStore
    ) -> Callable[[Iterator[Job]], Iterator[Graded]]:
        # Imported here, since a run with nothing to do needs no judge.
        from grader.batch.local import local_judges

        options = self.options
        if options.cluster:
            from grader.batch.cluster import cluster_judges

            cluster = cluster_judges(options.cluster, self.assignment, self.path, options.confine, store.publish)
            return stack.enter_context(cluster)
        judges = stack.enter_context(local_judges(self.assignment, options.confine, [self.path, *self.secrets]))
        store.prepare()
        return lambda jobs: judges.grade(jobs, options.jobs, store.publish)
