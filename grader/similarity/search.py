"""From a class's submissions to the leads that the page shows."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from grader.course.assignment import Assignment
from grader.intake import Source
from grader.similarity.fingerprints import NONE, Fingerprints, fingerprints, is_among, matching_lines
from grader.similarity.pairs import closest_pairs
from grader.similarity.works import MAX_CHARACTERS, Work, given_code, staff_works, student_work

CONTEXT_LINES = 3


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    matches: bool


@dataclass(frozen=True)
class Side:
    name: str
    share: float  # of its fingerprints, that the other side has too
    passages: list[tuple[str, list[Line]]]  # each with its file's name


@dataclass(frozen=True)
class Lead:
    left: Side
    right: Side
    with_staff: bool
    same_members: bool


@dataclass(frozen=True)
class Findings:
    leads: list[Lead]
    compared: int
    gaps: list[tuple[str, str]]  # who was not compared in full, and why


def search(
    sources: Sequence[Source],
    assignment: Assignment,
    most: int,
    track: Callable[[Sequence[Source]], Iterable[Source]] = iter,
) -> Findings:
    given = fingerprints(given_code(assignment))
    staff = staff_works(assignment)
    staff_prints = [fingerprints(work.files.values(), without=given) for work in staff]

    prints, gaps, compared = [], [], 0
    for source in track(sources):
        submission = source.read(writeups=False)
        work = student_work(submission, assignment)
        prints.append(NONE if submission.rejection else fingerprints(work.files.values(), without=given))
        compared += not submission.rejection
        if submission.rejection or work.is_cut:
            gaps.append((source.id, submission.rejection or f"Only the first {MAX_CHARACTERS:,} characters of code."))

    # The few that are shown are read again, so that the whole class's code need not be kept.
    def student(number: int) -> tuple[Work, Fingerprints]:
        return student_work(sources[number].read(writeups=False), assignment), prints[number]

    leads = []
    for pair in closest_pairs(prints, staff_prints, most):
        other = (staff[pair.other], staff_prints[pair.other]) if pair.other_is_staff else student(pair.other)
        leads.append(_lead(*student(pair.student), *other, pair.other_is_staff))
    return Findings(leads, compared, gaps)


def _lead(left: Work, left_prints: Fingerprints, right: Work, right_prints: Fingerprints, with_staff: bool) -> Lead:
    shared = left_prints[is_among(left_prints, right_prints)]
    return Lead(
        Side(left.name, len(shared) / len(left_prints), _passages(left, shared)),
        Side(right.name, len(shared) / len(right_prints), _passages(right, shared)),
        with_staff,
        same_members=len(left.members) > 1 and set(left.members) == set(right.members),
    )


def _passages(work: Work, shared: Fingerprints) -> list[tuple[str, list[Line]]]:
    passages: list[tuple[str, list[Line]]] = []
    for name, text in work.files.items():
        matching = matching_lines(text, shared)
        shown = {number + step for number in matching for step in range(-CONTEXT_LINES, CONTEXT_LINES + 1)}
        for number, line in enumerate(text.split("\n")):
            if number in shown:
                if number == 0 or number - 1 not in shown:
                    passages.append((name, []))
                passages[-1][1].append(Line(number + 1, line, number in matching))
    return passages
