"""Judging submissions on Dask workers. Reports are written here, from the results that come back."""

import contextlib
import io
import uuid
import zipfile
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from grader.batch import worker
from grader.batch.course_files import course_files
from grader.batch.fingerprint import engine_digest
from grader.batch.job import Graded, Job, Publish
from grader.course import Assignment
from grader.errors import UserError
from grader.result import Result
from grader.store import dump_result, load_result

CONNECT_SECONDS = 20
BATCH = 4  # submissions in a task


@contextlib.contextmanager
def cluster_judges(
    address: str, assignment: Assignment, path: Path, confine: bool, publish: Publish
) -> Iterator[Callable[[Iterator[Job]], Iterator[Graded]]]:
    try:
        import distributed
    except ImportError:
        raise UserError("--cluster needs Dask. In tokengrade's folder, run: pip install '.[cluster]'") from None
    root = assignment.course_root or assignment.folder
    order = worker.ClusterOrder(
        uuid.uuid4().hex, assignment.name, _zip(root, path), str(root), engine_digest(), confine
    )
    try:
        client: Any = distributed.Client(address, timeout=CONNECT_SECONDS)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise UserError(f"No Dask scheduler answers at {address}: {error}") from None
    with client:
        try:
            _prove_workers(client, order)
            yield lambda jobs: _grade(client, order, assignment, jobs, publish)
        finally:
            with contextlib.suppress(Exception):  # the scheduler may be gone
                client.run(worker.release, order.run, on_error="ignore")


def _zip(root: Path, submissions: Path) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
        for file in [root / "course.yaml", *course_files(root, submissions)]:
            archive.write(file, file.relative_to(root))
    return content.getvalue()


def _prove_workers(client: Any, order: worker.ClusterOrder) -> None:
    """A worker that joins later proves itself before its first task."""
    try:
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
    except TimeoutError:
        raise UserError("The Dask scheduler has no workers. docs/cluster.md says how to start them.") from None
    proofs = {
        name: client.submit(worker.grade, order, [], workers=[name], allow_other_workers=True, pure=False)
        for name in client.nthreads()
    }
    for name, proof in proofs.items():
        if error := proof.exception():
            raise UserError(f"The worker {name} cannot grade: {error}")


def _grade(
    client: Any, order: worker.ClusterOrder, assignment: Assignment, jobs: Iterator[Job], publish: Publish
) -> Iterator[Graded]:
    import distributed

    shared_order = client.submit(lambda: order, pure=False)  # a task, so that a dead worker's copy can be made again
    batches: dict[Any, list[Job]] = {}
    running: Any = distributed.as_completed()  # type: ignore[no-untyped-call]

    def keep_busy() -> None:
        window = 3 * max(1, sum(client.nthreads().values()))
        while len(batches) < window and (batch := list(islice(jobs, BATCH))):
            task = client.submit(worker.grade, shared_order, batch, pure=False, retries=2)
            batches[task] = batch
            running.add(task)

    keep_busy()
    for task in running:
        batch = batches.pop(task)
        keep_busy()
        try:
            finished: list[Graded] = task.result()
        except Exception as error:
            title, cause = assignment.settings.title, f"The cluster could not grade this: {error!r}"
            failures = [Result(job.submission.id, assignment.name, title, "error", cause) for job in batch]
            finished = [Graded(result.id, result.status, dump_result(result)) for result in failures]
        for job, graded in zip(batch, finished, strict=True):
            publish(job.submission, load_result(graded.result))
            yield graded
