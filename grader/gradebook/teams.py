"""The groups of one homework."""

from collections import defaultdict
from functools import cached_property

from grader.gradebook.facts import Membership
from grader.text import name_key

APART = " #"  # and something after it, tells apart two groups of one name


class Teams:
    def __init__(self, memberships: list[Membership]) -> None:
        """Each student is where the last import that listed them put them."""
        self._memberships = memberships
        last_listed = {membership.student: membership.change for membership in memberships}
        self.listed = set(last_listed)  # also those who were listed with no group
        self.members: dict[str, set[int]] = {}
        self._of: dict[int, list[str]] = {}
        for membership in memberships:
            if membership.team and membership.change == last_listed[membership.student]:
                self.members.setdefault(membership.team, set()).add(membership.student)
                self._of.setdefault(membership.student, []).append(membership.team)

    def of(self, student: int) -> list[str]:
        return self._of.get(student, [])

    def ever_in(self, team: str) -> set[int]:
        return self._ever_in[team]

    def named(self, text: str) -> list[str]:
        if not (text and self.members):
            return []
        if text in self.members and APART in text:
            return [text]
        return self._by_name.get(name_key(text), [])

    def with_mates(self, students: set[int]) -> set[int]:
        if not self.members:
            return students
        return students.union(*(self.members[team] for student in students for team in self.of(student)))

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        teams = defaultdict(list)
        for team in self.members:
            for key in {name_key(name) for name in names_of(team)} - {""}:
                teams[key].append(team)
        return teams

    @cached_property
    def _ever_in(self) -> dict[str, set[int]]:
        members = defaultdict(set)
        for membership in self._memberships:
            members[membership.team].add(membership.student)
        return members


def names_of(team: str) -> set[str]:
    """A group's name here, and the one that a platform has for it."""
    return {team, team.rpartition(APART)[0] or team}
