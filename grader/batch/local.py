"""Judging submissions on this machine."""

import contextlib
import traceback
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.batch.forking import JobDied, each_in_a_fork
from grader.batch.job import Graded, Job, Publish
from grader.batch.reads import Reads
from grader.course import Assignment
from grader.errors import UserError
from grader.judge import Judge
from grader.report.wording import counted
from grader.result import Result
from grader.store import dump_result, load_result
from grader.submission import Submission


@dataclass
class LocalJudges:
    """Forks of one judge."""

    judge: Judge
    reads: Reads

    def grade(self, jobs: Iterable[Job], at_once: int, publish: Publish) -> Iterator[Graded]:
        """`publish` runs in the submission's own fork, so that reports are written in parallel too."""

        def finish(submission: Submission, result: Result) -> Graded:
            publish(submission, result)
            return Graded(result.id, result.status, dump_result(result), self.reads.paths(self.judge.launcher.work))

        def failed(submission: Submission, cause: str) -> Graded:
            return finish(submission, replace(self.judge.blank_result(submission), status="error", message=cause))

        def work(job: Job) -> Graded:
            try:
                return finish(job.submission, self._result(job))
            except OSError:  # a full disk would fail every submission
                raise
            except Exception:
                return failed(job.submission, traceback.format_exc(limit=-4))

        for job, graded in each_in_a_fork(work, jobs, at_once, self.judge.is_pristine):
            yield failed(job.submission, str(graded)) if isinstance(graded, JobDied) else graded

    def require_sound_tests(self) -> None:
        """Raises UserError if the model answer loses points, since students would then lose them too."""
        assignment = self.judge.assignment
        if not assignment.model_answer.exists():
            return
        [graded] = self.grade([Job(Submission("model", assignment.model_files()))], 1, lambda *_: None)
        result = load_result(graded.result)
        must_pass = {test.id for test in self.judge.tests if test.model_may_fail is False}
        outcomes = [outcome for part in result.parts for outcome in part.tests]
        lost = [outcome for outcome in outcomes if outcome.id in must_pass and outcome.score < outcome.max_score]
        advice = f"Nothing was graded. For more: grader validate {assignment.name}"
        if result.status != "graded":
            raise UserError(f"{assignment.model_answer} could not be graded. {result.message}\n{advice}")
        if lost and (failure := lost[0].failure):
            cause = f"{failure.input}: {failure.message}" if failure.input else failure.message
            raise UserError(
                f"{assignment.model_answer} fails {counted(len(lost), 'test')}, so students would too.\n"
                f"The first is “{lost[0].name}” ({lost[0].id.partition('[')[0]}). {cause}\n{advice}"
            )

    def _result(self, job: Job) -> Result:
        earlier = load_result(job.earlier) if job.current_parts else None
        kept = {part.name: part for part in earlier.parts if part.name in job.current_parts} if earlier else {}
        with self.reads.listening():
            result = self.judge.grade(job.submission, kept=kept)
        return replace(result, notes=list(dict.fromkeys([*earlier.notes, *result.notes]))) if earlier else result


@contextlib.contextmanager
def local_judges(assignment: Assignment, confine: bool, secrets: Sequence[Path]) -> Iterator[LocalJudges]:
    """Collects the suites, proves confinement, and tries the model answer."""
    reads = Reads(assignment.course_root or assignment.folder)
    with contextlib.ExitStack() as stack:
        with reads.listening():
            judge = stack.enter_context(Judge(assignment, confine=confine, secrets=secrets, own_rights=not confine))
        reads.paths(judge.launcher.work)  # once here, and not again in every fork
        judges = LocalJudges(judge, reads)
        judges.require_sound_tests()
        yield judges
