"""How late a hand-in is, from what the platform, the policy and the staff have said."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo

from grader.gradebook.facts import Decision, Receipt
from grader.gradebook.handins import Work
from grader.gradebook.late_days import days_late, in_zone

MAX_BELIEVABLE_DAYS = 30  # more is likelier last year's date in course.yaml than a student's doing


@dataclass(frozen=True)
class Deadline:
    """One assignment's deadline, and everything that bends it."""

    assignment: str
    due: datetime | None
    zone: tzinfo
    grace_minutes: int
    extensions: dict[int, Decision]
    entered: dict[int, Decision]
    receipts: dict[int, Receipt]

    def days(self, work: Work, group: set[int]) -> tuple[int | None, str]:
        """The days late, or None while they are unknown; and what staff should be told."""
        extensions = [self.extensions[key].value for key in group if key in self.extensions]
        receipts = [self.receipts[key] for key in sorted(group) if key in self.receipts]
        deadline = self._latest([self.due, *map(self.extended, extensions), *(receipt.due for receipt in receipts)])
        enter = f"grader late {self.assignment} {work.id} --days N"
        entries = [self.entered[key] for key in group if key in self.entered]
        if current := [entry for entry in entries if entry.work == work.row.work]:
            return self._as_entered(max(current, key=lambda entry: entry.at), extensions, deadline)
        submitted = work.origin.submitted_at
        if work.origin.platform == "canvas":
            # Only Canvas's own flag knows of lateness that staff forgave there.
            if not work.origin.late:
                return 0, ""
            timed = [receipt for receipt in receipts if receipt.work == work.row.work and receipt.late]
            submitted = in_zone(timed[0].submitted_at, self.zone) if timed else None
        elif not submitted and not entries:
            return 0, ""
        if not submitted:
            cause = "the work changed after its late days were entered" if entries else "LATE in Canvas, with no time"
            return None, f"{cause}. Enter the days: {enter}"
        if not deadline:
            return 0, ""
        days = days_late(submitted, deadline, self.grace_minutes)
        if days > MAX_BELIEVABLE_DAYS:
            return None, f"{days} days late? Correct the due date in course.yaml, or confirm: {enter}"
        if days and work.origin.platform == "gradescope" and not extensions:
            extend = f"grader extend {self.assignment} {work.id} --days N"
            return days, f"late days: {days}. Gradescope's export shows no extensions; if there was one: {extend}"
        return days, ""

    def extended(self, value: str) -> datetime | None:
        """An extension is a time, or days added to the deadline wherever that is moved."""
        if value.isdigit():
            return self.due + timedelta(days=int(value)) if self.due else None
        return in_zone(value, self.zone)

    def _as_entered(self, entry: Decision, extensions: list[str], deadline: datetime | None) -> tuple[int | None, str]:
        if not entry.value.isdigit():
            return days_late(in_zone(entry.value, self.zone), deadline, self.grace_minutes) if deadline else 0, ""
        days = int(entry.value)
        if not (days and deadline and self.due):
            return max(0, days - max((int(value) for value in extensions if value.isdigit()), default=0)), ""
        counted_from = in_zone(entry.due, self.zone) if entry.due else self.due
        if abs(counted_from - self.due) > timedelta(days=MAX_BELIEVABLE_DAYS):
            counted_from = self.due  # a wrong date was put right; no deadline moved
        note = f"{days} late days were entered before the deadline moved" if counted_from != self.due else ""
        return days_late(counted_from + timedelta(days=days), deadline), note

    def _latest(self, times: Iterable[datetime | str | None]) -> datetime | None:
        return max((in_zone(time, self.zone) for time in times if time), default=None)
