"""The arithmetic of lateness: days from times, and the policy's charge from days."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone, tzinfo

from grader.course.policy import LatePolicy


def in_zone(time: datetime | str, zone: tzinfo) -> datetime:
    time = datetime.fromisoformat(time) if isinstance(time, str) else time
    return time.astimezone(zone) if time.tzinfo else time.replace(tzinfo=zone)


def days_late(submitted: datetime, deadline: datetime, grace_minutes: int = 0) -> int:
    """A begun day counts. Days run by the clock in the deadline's zone, so one of them may have 23 or 25 hours."""
    if (deadline.hour, deadline.minute, deadline.second) == (23, 59, 0):
        deadline = deadline.replace(second=59)  # "by the end of the day"
    submitted = submitted.astimezone(timezone.utc).replace(microsecond=0) - timedelta(minutes=grace_minutes)
    days = max(0, math.floor((submitted - deadline) / timedelta(days=1)) - 1)
    while submitted > deadline + timedelta(days=days):
        days += 1
    return days


@dataclass
class Account:
    """One student's late days, spent in the order of the deadlines."""

    policy: LatePolicy
    used: int = 0
    charges: int = 0
    certain: bool = True  # no earlier work is late by an unknown number of days

    @property
    def free_left(self) -> int:
        return max(0, self.policy.free_days - self.used)

    @property
    def course_penalty(self) -> float:
        return self.charges * self.policy.penalty if self.policy.of == "course" else 0

    def spend(self, days: int | None) -> float | None:
        """The share of this work's points to take off, or None if that hangs on days that nobody knows yet."""
        unpaid = max(0, (days or 0) - self.free_left)
        once = min(unpaid, 1)
        charges = {"day": unpaid, "assignment": once, "term": 0 if self.charges else once}[self.policy.per]
        settled = self.certain or (self.policy.per != "term" and not self.free_left)
        self.certain &= days is not None
        self.used += days or 0
        self.charges += charges
        if self.policy.of == "course" or days == 0:
            return 0
        return charges * self.policy.penalty / 100 if settled and days else None
