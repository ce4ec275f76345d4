"""Which version of whose work counts for each student. It is worked out by going through the imports in order."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property

from grader.gradebook.authors import Authors, authors_of, check_members, labels_of
from grader.gradebook.facts import Decision, HandIn, Role
from grader.gradebook.handins import Work, sender_label
from grader.gradebook.needs import Need, NeedKind, notice
from grader.gradebook.roster import Roster
from grader.gradebook.teams import Teams, names_of
from grader.gradebook.works import Works


class Aside(Enum):
    """Why a version did not take the place of the one before it."""

    TRIAL = "was graded on its own and differs from the hand-in"
    NO_NEWER = "is no newer than the hand-in that was graded before"
    OTHER_WAY = "came another way than the hand-in that was graded before"


@dataclass
class Claim:
    """What counts for one student."""

    work: Work | None = None
    chosen: bool = False  # by staff
    needs: list[Need] = field(default_factory=list)
    versions: list[Work] = field(default_factory=list)  # all that has come in for them and their group
    hand_ins: list[int] = field(default_factory=list)  # the keys of those, and of versions whose import is undone


def replay(works: list[Work]) -> tuple[list[Work], dict[Work, Aside]]:
    """The latest version of each sender's work, and the versions that were set aside."""
    if len(works) == 1 and not works[0].is_correction and works[0].arrivals[-1].role is Role.HANDED_IN:
        return works, {}
    arrivals: dict[int, list[tuple[Work, Role]]] = defaultdict(list)
    for work in works:
        for arrival in work.arrivals if not work.is_correction else []:
            arrivals[arrival.change].append((work, arrival.role))
    current: dict[str, Work] = {}
    aside: dict[Work, Aside] = {}
    for _, together in sorted(arrivals.items()):
        ids = {work.id for work, _ in together}
        for work, role in together:
            renamed = (old for old in current.values() if old.id not in ids and old.sender == work.sender != "")
            before = current.get(work.id) or next(renamed, None)
            if reason := _reason_to_set_aside(work, role, before):
                aside[work] = reason
                continue
            aside.pop(work, None)
            current.pop(before.id if before else "", None)
            current[work.id] = work
    contents = {(work.upload, work.row.content) for work in current.values()}
    return list(current.values()), {w: why for w, why in aside.items() if (w.upload, w.row.content) not in contents}


def _reason_to_set_aside(new: Work, role: Role, before: Work | None) -> Aside | None:
    """A TA's experiment on a student's file, or last week's download, must not take the place of the hand-in."""
    if role is Role.TRIAL:
        return Aside.TRIAL
    if not before or before.upload == new.upload:
        return None
    if before.row.platform != new.row.platform:
        return Aside.OTHER_WAY
    return Aside.NO_NEWER if before.recency and new.recency <= before.recency else None


class Ownership:
    def __init__(self, works: Works, roster: Roster, teams: Teams, assigned: dict[int, Decision]) -> None:
        self._works, self._roster, self._teams, self._assigned = works, roster, teams, assigned
        self._authors: dict[int, Authors] = {}
        self._claims: dict[int, Claim] = {}
        self._ids: dict[int, set[str]] = {}

    def claim(self, student: int) -> Claim:
        if student not in self._claims:
            self._claims[student] = self._claim(student)
        return self._claims[student]

    def authors(self, row: HandIn) -> Authors:
        if row.key not in self._authors:
            self._authors[row.key] = authors_of(row.id, self._works.origin(row), self._roster, self._teams)
        return self._authors[row.key]

    def sharing(self, row: HandIn) -> set[int]:
        """Its authors, those to whom it is assigned, and their groups."""
        return self._teams.with_mates(self.authors(row).students | self.given_to(row))

    def given_to(self, row: HandIn) -> set[int]:
        return self._given.get((row.id, row.corrects or row.content), set())

    def possible_ids(self, students: set[int]) -> set[str]:
        """Of all that may be these students' work. It costs far less than their claims."""
        return set().union(*map(self._possible_ids, students))

    def version(self, name: str) -> Work | None:
        """The version that a label names, or the latest with an id."""
        if works := self._works.with_id(name):
            current, aside = replay(works)
            return next(iter([*current, *reversed(aside)]), None)
        labelled = [work for work in self._works.with_id(name.rpartition("+")[0]) if work.label == name]
        return labelled[-1] if labelled else None

    @cached_property
    def _choices(self) -> dict[int, Work]:
        versions = {key: self.version(decision.value) for key, decision in self._assigned.items()}
        return {key: work for key, work in versions.items() if work}

    @cached_property
    def _given(self) -> dict[tuple[str, str], set[int]]:
        given = defaultdict(set)
        for key, work in self._choices.items():
            given[work.id, work.original_content].add(key)
        return given

    def _claim(self, student: int) -> Claim:
        group = self._teams.with_mates({student})
        ids = sorted(self.possible_ids(group))
        keys = [row.key for id in ids for row in self._works.rows(id) if student in self.sharing(row)]
        versions = [work for id in ids for work in self._works.with_id(id) if work.key in keys]
        current, aside = replay(versions)
        choices = [work for key, work in self._choices.items() if key in group]
        claim = _as_assigned(choices[-1], current) if choices else self._as_handed_in(current, aside)
        claim.versions, claim.hand_ins = sorted(versions, key=lambda work: work.key), keys
        if len(versions) > 1:
            _apply_corrections(claim)
        if self._teams.members:
            claim.needs += self._in_two_groups({student}.union(*(self.authors(work.row).students for work in current)))
        if claim.work and claim.work.summary.members:
            claim.needs += check_members(claim.work.summary.members, self.sharing(claim.work.row), self._roster)
        return claim

    def _in_two_groups(self, students: set[int]) -> Iterator[Need]:
        for key in sorted(students):
            if len(teams := self._teams.of(key)) > 1:
                text = f"{self._roster[key]} is in {' and '.join(teams)}: correct the groups and import them"
                yield Need(NeedKind.GROUPS, text)

    def _possible_ids(self, student: int) -> set[str]:
        if student not in self._ids:
            labels = labels_of(self._roster[student], self._works.platforms)
            labels |= {sender_label(name) for team in self._teams.of(student) for name in names_of(team)}
            self._ids[student] = self._works.ids_sent_by(labels)
            if student in self._choices:
                self._ids[student].add(self._choices[student].id)
        return self._ids[student]

    def _as_handed_in(self, current: list[Work], aside: dict[Work, Aside]) -> Claim:
        claim = _latest(current)
        for work, reason in aside.items():
            text = f"{work.label} {reason.value}, so it does not count. To make it count: {_assign(work, work.label)}"
            text += ". To keep the hand-in's lateness and marks, use `grader correct`" if reason is Aside.TRIAL else ""
            claim.needs.append(Need(NeedKind.WHICH_WORK, text, holds=False))
        if self._teams.members:
            claim.needs += filter(None, (self._doubt(work, alone=len(current) == 1) for work in current))
        # The download may be an old one, or the student may have gone back to earlier work.
        older = [work.arrivals[-1].change for work, reason in aside.items() if reason is Aside.NO_NEWER]
        if claim.work and max(older, default=0) > claim.work.arrivals[-1].change:
            text = "the download that was graded last has earlier work. Grade the newest one, or undo the wrong import"
            claim.needs.append(Need(NeedKind.WHICH_WORK, f"{text}: grader history {claim.work.row.assignment}"))
        return claim

    def _doubt(self, work: Work, alone: bool) -> Need | None:
        authors = self.authors(work.row)
        teams = {team for key in authors.students | self.given_to(work.row) for team in self._teams.of(key)}
        if authors.disputed_by:
            text = (
                f"{work.origin.platform.capitalize()} has {work.id} as the work of {authors.disputed_by}, but the "
                f"groups put that user in {min(teams - {authors.disputed_by}, default='no group')}. "
                f"Import this homework's groups, or: {_assign(work)}"
            )
            return Need(NeedKind.GROUPS, text)
        if len(teams) > 1 and not self.given_to(work.row):
            return Need(NeedKind.GROUPS, f"handed in by members of {' and '.join(sorted(teams))}: {_assign(work)}")
        if authors.by_group_name:
            text = f"{work.id} has the group's name, but whoever uploaded it is not on the roster"
            return notice(text) if alone else Need(NeedKind.WHICH_WORK, f"{text}. Choose: {_assign(work)}")
        return None


def _as_assigned(work: Work, current: list[Work]) -> Claim:
    claim = Claim(work, chosen=True)
    if others := [other.id for other in current if other is not work]:
        name = work.label if work.id in others else work.id
        claim.needs.append(notice(f"{name} counts, as assigned, and not {', '.join(others)}"))
    if work.row.platform == "folder" and any(other.origin.late for other in current):
        enter = f"grader late {work.row.assignment} {work.label} --days N"
        claim.needs.append(notice(f"the upload was LATE, and an assigned copy has its own lateness: {enter}"))
    return claim


def _latest(works: list[Work]) -> Claim:
    if len(works) <= 1:
        return Claim(works[0] if works else None)
    # Of copies of one upload, the one that came last stands for all, and then the least late.
    copies = sorted(works, key=lambda work: (work.arrivals[-1].change, not work.origin.late, -work.recency))
    distinct = list({work.upload: work for work in copies}.values())
    if len(distinct) == 1:
        return Claim(distinct[0])
    uploads = f"{len(distinct)} uploads, {' and '.join(work.id for work in distinct)}"
    order = {work: max(copy.recency for copy in works if copy.upload == work.upload) for work in distinct}
    *others, last = sorted(distinct, key=order.__getitem__)
    if all(0 < order[work] < order[last] and work.row.platform == last.row.platform for work in others):
        return Claim(last, needs=[notice(f"{uploads}: the latest, {last.id}, counts")])
    return Claim(needs=[Need(NeedKind.WHICH_WORK, f"{uploads}, in no known order. Choose one: {_assign(distinct[0])}")])


def _apply_corrections(claim: Claim) -> None:
    """The last corrected copy of the work that counts takes its place."""
    copies = sorted((work for work in claim.versions if work.is_correction), key=lambda w: w.arrivals[-1].change)
    if not (copies and claim.work):
        return
    if matching := [copy for copy in copies if copy.row.corrects == claim.work.original_content]:
        claim.work = matching[-1]
    else:
        claim.needs.append(notice("other work has come in since staff corrected a copy, and counts in its place"))


def _assign(work: Work, name: str = "") -> str:
    return f"grader assign {work.row.assignment} {name or work.id} STUDENT"
