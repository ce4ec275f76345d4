"""The gradebook as the store of a run. It keeps work and results as they come, and no grade changes yet."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import replace

from grader.batch.stored import ResultStore, Stored
from grader.gradebook import Gradebook, storage
from grader.gradebook.facts import HandIn
from grader.store import load_result
from grader.submission import Submission

# Writing in short bursts keeps the gradebook open to others, and a run that is killed loses little.
BURST_SECONDS = 1
BURST_BYTES = 5_000_000


class GradebookStore(ResultStore):
    def __init__(self, book: Gradebook, homework: str, in_download: bool = False, also: ResultStore | None = None):
        """`also` may have results that the gradebook lacks."""
        self._database, self._homework, self._in_download, self._also = book.database, homework, in_download, also
        self.graded: list[tuple[HandIn, int]] = []  # each with the key of its result
        self._from_gradebook: dict[str, HandIn] = {}
        self._waiting: list[tuple[Submission, Stored]] = []
        self._waiting_bytes, self._written_at = 0, time.monotonic()

    def submissions(self, rows: Iterable[HandIn]) -> Iterator[Submission]:
        """Stored work, under ids that tell the versions apart."""
        for row in rows:
            if submission := storage.get_submission(self._database, row):
                id = f"{row.id}:{row.key}"
                self._from_gradebook[id] = row
                yield replace(submission, id=id)

    def earlier(self, submission: Submission) -> Stored | None:
        row = self._from_gradebook.get(submission.id)
        id, digest = (row.id, row.digest) if row else (submission.id, submission.digest())
        if last := storage.last_result(self._database, self._homework, id, digest):
            return Stored(last.reuse_key, storage.result_bytes(self._database, last))
        return self._also.earlier(submission) if self._also else None

    def keep(self, submission: Submission, stored: Stored) -> None:
        self._waiting.append((submission, stored))
        self._waiting_bytes += sum(map(len, submission.originals.values()))
        if self._waiting_bytes > BURST_BYTES or time.monotonic() - self._written_at > BURST_SECONDS:
            self.write()

    def write(self) -> None:
        results = [load_result(stored.result) for _, stored in self._waiting]
        with self._database.transaction():
            for (submission, stored), result in zip(self._waiting, results, strict=True):
                row = self._from_gradebook.get(submission.id)
                row = row or storage.put_submission(self._database, self._homework, submission, self._in_download)
                self.graded.append((row, storage.put_result(self._database, row, result, stored.key)))
        self._waiting, self._waiting_bytes, self._written_at = [], 0, time.monotonic()
