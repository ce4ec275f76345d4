"""Keeps the folders that `grader grade -o` wrote true to the changes that are made in the site."""

import sys
import threading
from functools import partial
from pathlib import Path

from grader import actions
from grader.actions import Done
from grader.course import Course
from grader.gradebook import Gradebook
from grader.site.jobs import BackgroundJob, Jobs, Progress
from grader.text import printable

PAUSE_SECONDS = 30  # so that a run of marks is written once


class OutFolders:
    def __init__(self, root: Path, jobs: Jobs) -> None:
        self._root, self._jobs = root, jobs
        self._revision = 0  # of the gradebook, when they were last written
        self._stale = threading.Event()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._follow, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def may_be_stale(self) -> None:
        self._stale.set()

    def finish(self) -> None:
        self._stopping.set()
        self._thread.join()

    def _follow(self) -> None:
        while not self._stopping.wait(PAUSE_SECONDS):
            if not self._jobs.any_running():
                self._refresh()
        self._refresh()

    def _refresh(self) -> None:
        if not self._stale.is_set():
            return
        self._stale.clear()
        job = BackgroundJob("refresh", "Writing reports", "", "", exclusive=False)
        self._jobs.start(job, partial(_write_again, self._root, self._revision))
        job.finished.wait()
        self._jobs.forget(job)
        self._revision, remarks = job.outcome or (self._revision, [job.error])
        for remark in remarks:
            print(printable(remark), file=sys.stderr)


def _write_again(root: Path, since: int, progress: Progress) -> tuple[int, list[str]]:
    """Returns the revision that the folders now show, and what to tell."""
    with Gradebook(Course.find(root)) as book:
        term = book.term()
        revision = term.snapshot.revision
        if revision == since:
            return revision, []
        return revision, actions.refresh_reports(book, Done(revision, term, list(term.homeworks)))
