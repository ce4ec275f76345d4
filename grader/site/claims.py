"""Who has which paper open, so that two markers are not sent to the same one."""

import threading
import time
from collections.abc import Iterable

LASTS_SECONDS = 150  # an open page renews its claim, though a background tab may do so only once a minute


class Claims:
    """A marker holds one paper for each question. Claims are not stored: after a restart, open pages renew them."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._held: dict[tuple[str, str], tuple[int, float]] = {}  # (question, marker) -> (paper, until when)

    def take_first_free(self, question: str, marker: str, papers: Iterable[int]) -> int | None:
        with self._lock:
            taken = self._others(question, marker)
            paper = next((paper for paper in papers if paper not in taken), None)
            if paper is not None:
                self._hold(question, marker, paper)
            return paper

    def take(self, question: str, marker: str, paper: int) -> str | None:
        """Returns the name of anyone else who has it open."""
        with self._lock:
            self._hold(question, marker, paper)
            return self._others(question, marker).get(paper)

    def others(self, question: str, marker: str) -> dict[int, str]:
        """The other markers, by the paper that each holds."""
        with self._lock:
            return self._others(question, marker)

    def _hold(self, question: str, marker: str, paper: int) -> None:
        self._held[question, marker] = (paper, time.monotonic() + LASTS_SECONDS)

    def _others(self, question: str, marker: str) -> dict[int, str]:
        now = time.monotonic()
        return {
            paper: holder
            for (asked, holder), (paper, until) in self._held.items()
            if asked == question and holder != marker and until > now
        }
