"""From a class's submissions to the leads that the page shows."""

from collections.abc import Iterable
from dataclasses import dataclass

from grader.course.assignment import Assignment
from grader.similarity.fingerprints import Fingerprints, fingerprints, matching_lines
from grader.similarity.index import hashed
from grader.similarity.pairs import pairs_and_rings
from grader.similarity.works import MAX_CHARACTERS, ComparedWork, given_code, staff_works, student_work
from grader.submission import Submission

CONTEXT_LINES = 3


@dataclass(frozen=True)
class PassageLine:
    number: int
    text: str
    matches: bool


@dataclass(frozen=True)
class Side:
    name: str
    share: float  # of its fingerprints, that the other side has too
    passages: list[tuple[str, list[PassageLine]]]  # each with its file's name


@dataclass(frozen=True)
class Lead:
    left: Side
    right: Side
    with_staff: bool
    same_members: bool
    ring: int | None  # the index of the ring that the left side is in


@dataclass(frozen=True)
class Findings:
    leads: list[Lead]
    left_off: int  # pairs that share less than the last lead does
    rings: list[list[str]]  # all of them, however few leads were asked for
    compared: int
    gaps: list[tuple[str, str]]  # who was not compared in full, and why


def find_similar(assignment: Assignment, submissions: Iterable[Submission], most: int = 50) -> Findings:
    """The `most` closest pairs among the submissions and the course's own answers, and the rings. Runs no code."""
    given = fingerprints(given_code(assignment))
    staff = staff_works(assignment)

    def own_prints(work: ComparedWork) -> Fingerprints:
        return fingerprints(work.files.values()) - given

    students, gaps = [], []
    for submission in submissions:
        if submission.rejection:
            gaps.append((submission.id, submission.rejection))
            continue
        students.append(student_work(submission, assignment))
        if students[-1].is_cut:
            gaps.append((submission.id, f"Only the first {MAX_CHARACTERS:,} characters of code."))

    pairs, rings = pairs_and_rings(
        [hashed(own_prints(work)) for work in students], [hashed(own_prints(work)) for work in staff]
    )
    ring_of = {student: number for number, ring in enumerate(rings) for student in ring}
    leads = []
    for pair in pairs[:most]:
        left, right = students[pair.student], (staff if pair.other_is_staff else students)[pair.other]
        shared = own_prints(left) & own_prints(right)
        sides = [
            Side(work.name, len(shared) / len(own_prints(work)), _passages(work, shared)) for work in (left, right)
        ]
        same_members = len(left.members) > 1 and set(left.members) == set(right.members)
        leads.append(Lead(sides[0], sides[1], pair.other_is_staff, same_members, ring_of.get(pair.student)))
    named_rings = [[students[student].name for student in ring] for ring in rings]
    return Findings(leads, len(pairs) - len(leads), named_rings, len(students), gaps)


def _passages(work: ComparedWork, shared: Fingerprints) -> list[tuple[str, list[PassageLine]]]:
    passages: list[tuple[str, list[PassageLine]]] = []
    for name, text in work.files.items():
        matching = matching_lines(text, shared)
        shown = {number + step for number in matching for step in range(-CONTEXT_LINES, CONTEXT_LINES + 1)}
        for number, line in enumerate(text.split("\n")):
            if number in shown:
                if number == 0 or number - 1 not in shown:
                    passages.append((name, []))
                passages[-1][1].append(PassageLine(number + 1, line, number in matching))
    return passages
