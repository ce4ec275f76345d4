"""The stored work of one homework, read as it is asked for."""

import zlib
from collections.abc import Iterable
from functools import cached_property

from grader.gradebook.facts import Change, ChangeKind, Grading, HandIn, Role, Sender, StoredResult
from grader.gradebook.handins import Summary, Work, load_origin, load_summary
from grader.gradebook.snapshot import Lookup, Snapshot
from grader.submission import Origin


class Works:
    def __init__(self, snapshot: Snapshot, assignment: str) -> None:
        self._snapshot, self._assignment = snapshot, assignment
        self._senders = Lookup(snapshot, Sender, "label", assignment=assignment)
        self._hand_ins = Lookup(snapshot, HandIn, "id", assignment=assignment)
        self._gradings = Lookup(snapshot, Grading, "hand_in", assignment=assignment)
        self._results = Lookup(snapshot, StoredResult, "key", assignment=assignment)
        self._by_id: dict[str, list[Work]] = {}
        self._origins: dict[int, Origin] = {}
        self._summaries: dict[str, Summary] = {}

    def ids_sent_by(self, labels: Iterable[str]) -> set[str]:
        return {sender.id for label in labels for sender in self._senders[label]}

    def rows(self, id: str) -> list[HandIn]:
        """Every version that was ever stored, also those whose import is undone."""
        return self._hand_ins[id]

    def with_id(self, id: str) -> list[Work]:
        """The versions that have come in."""
        if id not in self._by_id:
            works = (self._work(row) for row in self._hand_ins[id] if self._gradings[row.key])
            self._by_id[id] = [work for work in works if work.arrivals]
        return self._by_id[id]

    def origin(self, row: HandIn) -> Origin:
        if row.key not in self._origins:
            self._origins[row.key] = load_origin(row.origin)
        return self._origins[row.key]

    @cached_property
    def ids_maybe_late(self) -> set[str]:
        """All but the submissions that Canvas has never called late."""
        late = """platform != 'canvas' OR instr(origin, '"late": true')"""
        query = f"SELECT id FROM hand_in WHERE assignment = ? AND ({late})"
        return {id for (id,) in self._snapshot.query(query, [self._assignment])}

    @cached_property
    def platforms(self) -> set[str]:
        query = "SELECT DISTINCT platform FROM hand_in WHERE assignment = ?"
        return {platform for (platform,) in self._snapshot.query(query, [self._assignment])}

    @cached_property
    def everything(self) -> list[Work]:
        self._snapshot.read_whole.add(self._assignment)
        return [work for id in sorted(self._hand_ins.everything()) for work in self.with_id(id)]

    @cached_property
    def last_full_run(self) -> int:
        """The change in which all the work was last graded."""
        kinds = f"kind IN ('{ChangeKind.GRADE}', '{ChangeKind.REGRADE}')"
        runs = self._snapshot.select(Change, kinds, f"number <= {self._snapshot.revision}", assignment=self._assignment)
        return max({run.number for run in runs} - self._snapshot.undone, default=0)

    def _work(self, row: HandIn) -> Work:
        gradings, origin = self._gradings[row.key], self.origin(row)
        arrivals = [grading for grading in gradings if grading.role is not Role.REGRADE]
        latest = self.summary(gradings[-1].result)
        if latest.result.status == "error":
            for grading in reversed(gradings):
                if (earlier := self.summary(grading.result)).result.status != "error":
                    return Work(
                        row,
                        origin,
                        gradings,
                        arrivals,
                        grading.result,
                        earlier,
                        latest.result.message or "no cause given",
                    )
        return Work(row, origin, gradings, arrivals, gradings[-1].result, latest)

    def summary(self, result: int) -> Summary:
        sha256 = self._results[result][0].summary
        if sha256 not in self._summaries:
            ((compressed,),) = self._snapshot.query("SELECT compressed FROM blob WHERE sha256 = ?", [sha256])
            self._summaries[sha256] = load_summary(zlib.decompress(compressed))
        return self._summaries[sha256]
