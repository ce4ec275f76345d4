"""How late a hand-in is, from what the platform, the policy and the staff have said."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo

from grader.gradebook.facts import Decision, Receipt
from grader.gradebook.handins import Work
from grader.gradebook.late_days import days_late, in_zone
from grader.gradebook.needs import Need, NeedKind, notice

MAX_BELIEVABLE_DAYS = 30  # more is likelier last year's date in course.yaml than a student's doing

Lateness = tuple[int | None, Need | None]  # the days, or None while they are unknown; and what staff should be told


@dataclass(frozen=True)
class Deadline:
    """One student's or group's deadline, and everything that bends it."""

    due: datetime | None
    zone: tzinfo
    grace_minutes: int
    extensions: list[str]  # each a time, or a number of days
    entries: list[Decision]  # what staff said of the lateness
    receipts: list[Receipt]

    def lateness(self, work: Work) -> Lateness:
        if current := [entry for entry in self.entries if entry.upload == work.upload]:
            return self._as_entered(max(current, key=lambda entry: entry.change))
        origin = work.origin
        submitted = origin.submitted_at or (origin.local_time and in_zone(origin.local_time, self.zone))
        if origin.platform == "canvas":
            # Only Canvas's own flag knows of lateness that staff forgave there.
            if not origin.late:
                return 0, None
            timed = [receipt for receipt in self.receipts if receipt.work == work.upload and receipt.late]
            submitted = in_zone(timed[0].submitted_at, self.zone) if timed else None
        elif not submitted and not self.entries:
            return 0, None
        arguments = f"{work.row.assignment} {work.id} --days N"
        if not submitted:
            cause = (
                "the work changed after its late days were entered" if self.entries else "LATE in Canvas, with no time"
            )
            return None, Need(NeedKind.LATE_DAYS, f"{cause}. Enter the days: grader late {arguments}", holds=False)
        days = self._days_at(submitted)
        if days > MAX_BELIEVABLE_DAYS:
            text = f"{days} days late? Correct the due date in course.yaml, or confirm: grader late {arguments}"
            return None, Need(NeedKind.LATE_DAYS, text, holds=False)
        if days and origin.platform != "canvas" and not self.extensions:
            text = f"{origin.platform.capitalize()}'s export shows no extensions. If there was one: grader extend"
            return days, notice(f"late days: {days}. {text} {arguments}")
        return days, None

    def _days_at(self, submitted: datetime) -> int:
        deadline = self._deadline()
        return days_late(submitted, deadline, self.grace_minutes) if deadline else 0

    def _deadline(self) -> datetime | None:
        dates: Iterable[datetime | str | None] = [
            self.due,
            *map(self._extended, self.extensions),
            *(receipt.due for receipt in self.receipts),
        ]
        return max((in_zone(date, self.zone) for date in dates if date), default=None)

    def _extended(self, extension: str) -> datetime | str | None:
        """Days are added to the deadline wherever that is moved."""
        if extension.isdigit():
            return self.due + timedelta(days=int(extension)) if self.due else None
        return extension

    def _as_entered(self, entry: Decision) -> Lateness:
        if not entry.value.isdigit():
            return self._days_at(in_zone(entry.value, self.zone)), None
        days, deadline = int(entry.value), self._deadline()
        if not (days and deadline and self.due):
            granted = max((int(extension) for extension in self.extensions if extension.isdigit()), default=0)
            return max(0, days - granted), None
        counted_from = in_zone(entry.due, self.zone) if entry.due else self.due
        if abs(counted_from - self.due) > timedelta(days=MAX_BELIEVABLE_DAYS):
            counted_from = self.due  # a wrong date was put right; no deadline moved
        need = notice(f"{days} late days were entered before the deadline moved") if counted_from != self.due else None
        return days_late(counted_from + timedelta(days=days), deadline), need
