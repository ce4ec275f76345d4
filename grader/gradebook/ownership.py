"""Whose each hand-in is, and which one counts for each student."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from grader.gradebook.facts import Decision, Membership, Student
from grader.gradebook.handins import NO_NEWER, Work
from grader.gradebook.roster import Roster, name_key
from grader.gradebook.titles import squeezed


@dataclass
class Claim:
    """What counts for one student."""

    work: Work | None = None
    doubt: str = ""  # why no grade can go out
    notes: list[str] = field(default_factory=list)
    chosen: bool = False  # by staff


class Teams:
    """The groups of one assignment."""

    def __init__(self, memberships: list[Membership]) -> None:
        self.members: dict[str, set[int]] = defaultdict(set)
        self._of: dict[int, list[str]] = defaultdict(list)
        self._by_name: dict[str, list[str]] = defaultdict(list)
        self._in_file_names: dict[str, set[str]] = defaultdict(set)
        for membership in memberships:
            self.members[membership.team].add(membership.student)
            self._of[membership.student].append(membership.team)
        for team in self.members:
            self._by_name[name_key(team)].append(team)
            self._in_file_names[squeezed(team)].add(team)

    def of(self, student: int) -> list[str]:
        return self._of.get(student, [])

    def named(self, text: str) -> list[str]:
        return [text] if text in self.members else self._by_name.get(name_key(text), [])

    def credited(self, work: Work) -> set[str]:
        """Canvas puts the group's name in front of its files."""
        name = squeezed(work.id.rpartition("_")[0]) if work.origin.platform == "canvas" else ""
        return self._in_file_names.get(name, set()) if name else set()

    def with_mates(self, students: set[int]) -> set[int]:
        return students.union(*(self.members[team] for student in students for team in self.of(student)))


def uploaders(work: Work, roster: Roster, teams: Teams) -> tuple[set[int], list[str]]:
    """Who handed it in, by the platform's word or the folder's name; and those of them whom the roster lacks."""
    origin = work.origin
    if origin.platform == "canvas":
        label = f"Canvas user {origin.user_id}" if origin.user_id else "the file's name"
        matches = [(label, roster.identified(Student(0, "", origin.user_id or "")))]
    elif origin.people:
        people = [Student(0, person.name, sid=person.sid, email=person.email) for person in origin.people]
        matches = [(str(person), roster.identified(person)) for person in people]
    else:
        name = work.summary.id
        students, groups = roster.named(name), teams.named(name)
        if len(groups) == 1 and students <= teams.members[groups[0]]:
            return teams.members[groups[0]], []
        matches = [(f"“{name}”", set() if groups else students)]
    known = {key for _, keys in matches if len(keys) == 1 for key in keys}
    return known, [label for label, keys in matches if len(keys) != 1]


class Ownership:
    def __init__(self, works: list[Work], roster: Roster, teams: Teams, assigned: dict[int, Decision]) -> None:
        self._roster, self._teams = roster, teams
        self._owners: dict[Work, set[int]] = {}
        self._candidates: dict[int, list[Work]] = defaultdict(list)
        self._choices: dict[int, Work] = {}
        self.strays: list[tuple[str, str]] = []  # (hand-in, what is wrong)
        by_id = {work.id: work for work in works}
        given: dict[str, set[int]] = defaultdict(set)
        for student, decision in assigned.items():
            if decision.value in by_id:
                given[decision.value].add(student)
                self._choices |= dict.fromkeys(teams.with_mates({student}), by_id[decision.value])
        for work in works:
            known, unknown = uploaders(work, roster, teams)
            self._owners[work] = known | given[work.id]
            for student in teams.with_mates(self._owners[work]):
                self._candidates[student].append(work)
            if not given[work.id]:
                fix = _assign(work)
                self.strays += [
                    (work.id, f"{who} fits nobody on the roster, or more than one: {fix}") for who in unknown
                ]

    def claim(self, student: int) -> Claim:
        everything = self._candidates.get(student, [])
        works = [work for work in everything if not work.row.aside]
        if student in self._choices:
            claim = Claim(self._choices[student], chosen=True)
            if others := [work.id for work in works if work is not self._choices[student]]:
                claim.notes.append(f"{self._choices[student].id} counts, as assigned, and not {', '.join(others)}")
        else:
            claim = _latest(works)
            aside = [work for work in everything if work.content not in [other.content for other in works]]
            claim.notes += [
                f"{work.id} {work.row.aside}, so it does not count. To make it count: {_assign(work)}" for work in aside
            ]
            claim.doubt = self._doubt(claim.work, aside) if claim.work else claim.doubt
        for key in sorted({student}.union(*(self._owners[work] for work in works))):
            if len(teams := self._teams.of(key)) > 1:
                claim.doubt = f"{self._roster[key]} is in {' and '.join(teams)}: correct the groups and import them"
        if claim.work:
            claim.notes += self._check_members(claim.work)
        return claim

    @property
    def stray_ids(self) -> list[str]:
        return list(dict(self.strays))

    def sharing(self, work: Work) -> set[int]:
        return self._teams.with_mates(self._owners[work])

    def _doubt(self, work: Work, aside: list[Work]) -> str:
        teams = {team for key in self._owners[work] for team in self._teams.of(key)}
        if len(teams) > 1:
            return f"handed in by members of {' and '.join(sorted(teams))}: {_assign(work)}"
        if (credited := self._teams.credited(work)) and not credited & teams:
            return (
                f"Canvas has {work.id} as the work of {min(credited)}, but the groups put that user in "
                f"{min(teams, default='no group')}. Import this homework's groups, or: {_assign(work)}"
            )
        # The download may be an old one, or the student may have gone back to earlier work.
        if any(other.row.aside == NO_NEWER and other.row.run > work.row.run for other in aside):
            return (
                "the download that was graded last has earlier work. Grade the newest one; "
                f"or if another homework's was graded by mistake, first: grader forget {work.row.assignment}"
            )
        return ""

    def _check_members(self, work: Work) -> list[str]:
        """Names inside a submission are the students' own word: they raise questions and settle nothing."""
        group, notes = self.sharing(work), []
        named: set[int] = set()
        for member in work.summary.members:
            found = self._people_in(member)
            named |= found
            if not found:
                notes.append(f"the work names “{member}”, who is not on the roster")
            elif not found & group:
                notes.append(f"the work names “{member}”, who is not in this group and gets no grade from it")
        if work.summary.members and not notes:
            left_out = [self._roster[key] for key in sorted(group - named)]
            notes += [f"the work does not name {student}" for student in left_out if student.enrolled]
        return notes

    def _people_in(self, member: str) -> set[int]:
        """Reads “Mira Quillfeather (00412)” by its id, or else by its name in either order."""
        words = re.findall(r"[^\s,()<>\[\]:;]+", member)
        ids = [word for word in words if re.search(r"[\d@]", word)]
        spellings = words, [word for word in words if word not in ids]
        names = [" ".join(name[turn:] + name[:turn]) for name in spellings for turn in range(min(len(name), 5))]
        return next((found for text in [member, *ids, *names] if (found := self._roster.named(text))), set())


def _latest(works: list[Work]) -> Claim:
    # Of copies of one work, the one that was graded last stands for all, and then the least late.
    copies = sorted(works, key=lambda work: (work.row.run, not work.origin.late, -work.recency))
    distinct = list({work.row.work: work for work in copies}.values())
    if len(distinct) <= 1:
        return Claim(distinct[0] if distinct else None)
    names = " and ".join(work.id for work in distinct)
    order = {work: max(copy.recency for copy in works if copy.row.work == work.row.work) for work in distinct}
    *others, last = sorted(distinct, key=order.__getitem__)
    if all(0 < order[work] < order[last] and work.origin.platform == last.origin.platform for work in others):
        return Claim(last, notes=[f"{len(distinct)} uploads, {names}: the latest, {last.id}, counts"])
    return Claim(doubt=f"{len(distinct)} uploads, {names}, in no known order. Choose one: {_assign(distinct[0])}")


def _assign(work: Work) -> str:
    return f"grader assign {work.row.assignment} {work.id} STUDENT"
