"""Judging submissions on this machine."""

import traceback
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from grader.batch.forking import JobDied, each_in_a_fork
from grader.judge import Judge
from grader.result import Result, Status
from grader.store import dump_result
from grader.submission import Submission


class Graded(NamedTuple):
    id: str
    status: Status
    result: bytes


Publish = Callable[[Submission, Result], None]


def grade_locally(judge: Judge, submissions: Iterable[Submission], jobs: int, publish: Publish) -> Iterator[Graded]:
    """`publish` runs in the submission's own fork, so that reports are written in parallel too."""

    def finish(submission: Submission, result: Result) -> Graded:
        publish(submission, result)
        return Graded(result.id, result.status, dump_result(result))

    def failed(submission: Submission, cause: str) -> Graded:
        return finish(submission, replace(judge.blank_result(submission), status="error", message=cause))

    def work(submission: Submission) -> Graded:
        try:
            return finish(submission, judge.grade(submission))
        except OSError:  # a full disk would fail every submission
            raise
        except Exception:
            return failed(submission, traceback.format_exc(limit=-4))

    for submission, graded in each_in_a_fork(work, submissions, jobs, judge.is_pristine):
        yield failed(submission, str(graded)) if isinstance(graded, JobDied) else graded
