"""What a class's results add up to. It takes them one at a time and keeps little of each."""

import copy
import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from grader.report.outline import UNWRITTEN
from grader.report.points import part_scores
from grader.report.wording import NOT_MARKED, counted, listed
from grader.result import Failure, Kind, PartResult, Result
from grader.text import shorten

NEARLY_EVERYONE = 0.8  # of those who attempted a test
FEWEST_ATTEMPTS = 5  # below this, a pass rate says little about the test

_EXCEPTION = re.compile(r"\b\w*(?:Error|Exception|StopIteration|Exit)\b")
_SYNTAX_ERROR = re.compile(r"syntax ?error", re.IGNORECASE)
_LINE_NUMBER = re.compile(r"(?<=line )\d+")


@dataclass(frozen=True, slots=True)
class SubmissionRow:
    id: str
    status: str  # with any caveat to the score, such as "so far"
    members: list[str]
    score: float | None
    max_score: float
    parts: dict[str, float]


@dataclass(slots=True)
class TestTally:
    part: str
    name: str
    hidden: bool
    ran: int = 0
    unwritten: int = 0
    failed: list[int] = field(default_factory=list)  # like every list of submissions here: indexes of rows

    @property
    def pass_rate(self) -> float:
        return 1 - len(self.failed) / self.ran

    @property
    def attempts(self) -> int:
        return self.ran - self.unwritten

    @property
    def failed_attempts(self) -> int:
        return len(self.failed) - self.unwritten


@dataclass(slots=True)
class SharedMistake:
    """Submissions that go wrong in the same way in one part."""

    part: str
    label: str
    message: str = ""
    example: Failure | None = None
    rows: list[int] = field(default_factory=list)


class Overview:
    def __init__(self, results: Iterable[Result] = ()) -> None:
        self.rows: list[SubmissionRow] = []
        self.parts: dict[str, float] = {}  # the points of each
        self.tests: dict[str, dict[str, TestTally]] = {}  # by part, then by test id
        self.attention: list[tuple[str, str]] = []
        self._diagnosed: dict[tuple[str, str], SharedMistake] = {}
        self._undiagnosed: dict[bytes, SharedMistake] = {}
        self._syntax_errors: dict[str, SharedMistake] = {}
        for result in results:
            self.add(result)

    def add(self, result: Result) -> None:
        self.attention += [(result.id, matter) for matter in _open_matters(result)]
        for part in result.parts if result.status == "graded" else ():
            self.parts[part.name] = part.max_score
            self._count_tests(part)
            self._group_failures(part)
        self._group_syntax_errors(result)
        self.rows.append(_row(result))

    def restated(self, results: Iterable[Result]) -> "Overview":
        """For the same submissions in the same order, whose grades have changed but whose tests have not."""
        restated, grades = copy.copy(self), Overview(results)
        restated.rows, restated.parts, restated.attention = grades.rows, grades.parts, grades.attention
        return restated

    def names(self, rows: list[int]) -> list[str]:
        return [self.rows[row].id for row in rows]

    def commonest_diagnoses(self) -> list[SharedMistake]:
        return sorted(self._diagnosed.values(), key=lambda group: -len(group.rows))

    def undiagnosed_groups(self) -> list[SharedMistake]:
        groups = (group for group in self._undiagnosed.values() if len(group.rows) > 1)
        return sorted(groups, key=lambda group: -len(group.rows))

    def shared_syntax_errors(self) -> list[SharedMistake]:
        """One error in many files often comes from the starter, a slide or a forum post."""
        groups = (group for group in self._syntax_errors.values() if len(group.rows) > 1)
        return sorted(groups, key=lambda group: -len(group.rows))

    def hardest_tests(self) -> list[TestTally]:
        """Tests that nearly everyone who tried the part fails: perhaps the test or the handout is at fault."""
        tests = (
            test
            for tests in self.tests.values()
            for test in tests.values()
            if test.attempts >= FEWEST_ATTEMPTS and test.failed_attempts >= NEARLY_EVERYONE * test.attempts
        )
        return sorted(tests, key=lambda test: -test.failed_attempts / test.attempts)

    def lessons(self, limit: int = 3) -> list[str]:
        """The next test to look at and the next mistake to catalogue, in a few lines for the terminal."""
        tests, groups, errors = self.hardest_tests(), self.undiagnosed_groups(), self.shared_syntax_errors()
        lines = [f"{len(group.rows)} submissions have one syntax error. {group.message}" for group in errors[:limit]]
        lines += [
            f"Nearly everyone fails “{test.name}” in {test.part}: {test.failed_attempts} of {test.attempts} who tried."
            for test in tests[:limit]
        ]
        lines += [
            f"{len(group.rows)} submissions fail {group.part} in the same undiagnosed way: "
            f"{listed(self.names(group.rows), 3)}."
            for group in groups[:limit]
        ]
        if rest := len(errors) + len(tests) + len(groups) - len(lines):
            lines.append(f"The class page has {counted(rest, 'more such finding')}.")
        return lines

    def _count_tests(self, part: PartResult) -> None:
        tallies = self.tests.setdefault(part.name, {})
        for test in part.tests:
            if test.id not in tallies:
                tallies[test.id] = TestTally(part.name, test.name, test.hidden)
            tally = tallies[test.id]
            tally.ran += 1
            if test.failure:
                tally.failed.append(len(self.rows))
                tally.unwritten += test.failure.kind in UNWRITTEN

    def _group_syntax_errors(self, result: Result) -> None:
        errors = {
            _LINE_NUMBER.sub("N", note.message): note.source
            for note in result.notes
            if _SYNTAX_ERROR.search(note.message)
        }
        for message, source in errors.items():
            group = self._syntax_errors.setdefault(message, SharedMistake("", source.strip(), message))
            group.rows.append(len(self.rows))

    def _group_failures(self, part: PartResult) -> None:
        named = {diagnosis.id: diagnosis.message for diagnosis in part.diagnoses if diagnosis.id}
        for name, message in named.items():
            self._diagnosed.setdefault((part.name, name), SharedMistake(part.name, name, message)).rows.append(
                len(self.rows)
            )
        explained = (*UNWRITTEN, Kind.FORBIDDEN)
        failed = [(test, test.failure) for test in part.tests if test.failure and test.failure.kind not in explained]
        if named or not failed:
            return
        behaviour = [(test.id, round(test.score, 2), _symptom(failure)) for test, failure in failed]
        key = hashlib.sha256(ascii((part.name, behaviour)).encode()).digest()
        if key not in self._undiagnosed:
            tests = listed(list(dict.fromkeys(test.name for test, _ in failed)), 3)
            exceptions = listed(sorted({_exception(failure) for _, failure in failed} - {""}), 3)
            self._undiagnosed[key] = SharedMistake(part.name, f"{exceptions} in {tests}" if exceptions else tests)
        group = self._undiagnosed[key]
        group.rows.append(len(self.rows))
        if len(group.rows) == 2:  # only now is an example worth its memory
            examples = (diagnosis.example for diagnosis in part.diagnoses if diagnosis.example)
            group.example = next(examples, failed[0][1])


def _row(result: Result) -> SubmissionRow:
    status: str = "incomplete" if result.unmarked and result.status == "graded" else result.status
    members = result.members
    if result.final:
        status, members = result.final.caption or status, result.final.students or members
    scores = part_scores(result) if result.status == "graded" else {}
    return SubmissionRow(result.id, status, members, result.grade, result.out_of, scores)


def _open_matters(result: Result) -> list[str]:
    if result.status != "graded":
        cause = shorten(result.message.strip().rpartition("\n")[2], 300)
        return [f"{result.status.capitalize()}: {cause}"]
    if result.final:  # the gradebook knows more of what is open, and says so itself
        return []
    return [f"{part.name}: {NOT_MARKED}" for part in result.unmarked]


def _symptom(failure: Failure) -> tuple[str, str]:
    """What two students with one bug have in common: the answer, or the exception's class, but not line numbers."""
    if failure.got:
        return failure.kind.value, failure.got.text
    return failure.kind.value, _exception(failure)


def _exception(failure: Failure) -> str:
    match = _EXCEPTION.search(failure.message) if failure.kind is Kind.CRASHED else None
    return match[0] if match else ""
