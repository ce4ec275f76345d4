"""What a term's grades should be, by the manual's rules. It shares no code with the gradebook.

It keeps a list of steps. The state is whatever comes of going through those that are not undone.
"""

from collections import defaultdict
from dataclasses import dataclass, field

FREE_DAYS, POINTS_A_DAY = 1, 10
CRITERIA = ("clarity", "evidence")


@dataclass(frozen=True)
class Upload:
    hw: str
    owner: int | str  # a student in hw1, a group in hw2
    uploader: int
    number: int
    essay: str = ""
    corrects: "Upload | None" = None


@dataclass
class Expected:
    state: str
    score: float | None
    comments: set[str] = field(default_factory=set)


def standing(steps):
    undone = set()
    for number, (kind, details) in sorted(steps.items(), reverse=True):
        if kind == "undo" and number not in undone:
            undone.update(details["targets"])
    return {number: step for number, step in steps.items() if number not in undone}


class Model:
    def __init__(self, steps):
        self.enrolled, self.group = set(), {}
        self.uploads, self.scores, self.graded_in, self.last_run = [], {}, {}, defaultdict(int)
        self.adjustments, self.marks, self.comments = [], defaultdict(list), defaultdict(dict)
        self.decided = {}
        for self.number, (kind, details) in standing(steps).items():
            getattr(self, f"_{kind}")(**details)

    def _undo(self, targets, kept=()):
        self._scored(dict(kept))

    def _roster(self, students):
        self.enrolled = set(students)

    def _groups(self, groups):
        self.group |= groups

    def _run(self, hw, arrived, scores):
        self.last_run[hw] = self.number
        self.uploads += arrived
        self._scored(scores)

    def _correct(self, copy, score, points, comment):
        self.uploads.append(copy)
        self._scored({copy: score})
        self.adjustments.append((copy.hw, copy.owner, points, comment, copy.corrects))

    def _scored(self, scores):
        self.scores |= scores
        self.graded_in |= dict.fromkeys(scores, self.number)

    def _adjust(self, hw, subject, points, comment):
        self.adjustments.append((hw, subject, points, comment, None))

    def _decide(self, what, value):
        self.decided[what] = value

    def _mark(self, essay, criterion, score, marker, seen, comment):
        unseen = [mark for mark in self.marks[essay, criterion] if mark[0] > seen]
        self.marks[essay, criterion] = [*unseen, (self.number, score)]
        self.comments[essay][marker, criterion] = comment

    def counting(self, hw, student):
        owner = student if hw == "hw1" else self.group.get(student)
        theirs = [upload for upload in self.uploads if (upload.hw, upload.owner) == (hw, owner)]
        latest = max((each for each in theirs if not each.corrects), key=lambda each: each.number, default=None)
        return [latest, *(each for each in theirs if latest and each.corrects == latest)][-1]

    def grade(self, hw, student):
        if self.decided.get(("excuse", hw, student)):
            return Expected("excused", None)
        work, override = self.counting(hw, student), self.decided.get(("override", hw, student))
        if not work:
            return Expected("missing", 0) if override is None else Expected("graded", override)
        adjustments = [
            (points, comment)
            for its_hw, subject, points, comment, only_with in self.adjustments
            if its_hw == hw and subject in (student, work.owner) and only_with in (None, work.corrects)
        ]
        comments = {comment for _, comment in adjustments} | set(self.comments[work.essay].values())
        if override is not None:
            return Expected("graded", override, comments)
        marks = [self.marks[work.essay, criterion] for criterion in CRITERIA] if hw == "hw2" else []
        if any(len(given) != 1 for given in marks) or self.graded_in[work] < self.last_run[hw]:
            return Expected("incomplete", None, comments)
        earned = self.scores[work] + sum(given[0][1] for given in marks) + sum(points for points, _ in adjustments)
        upload, days = self.decided.get(("late", hw, student), (None, 0))
        charged = max(0, days - FREE_DAYS) if upload == (work.corrects or work) else 0
        return Expected("graded", round(max(0, earned - POINTS_A_DAY * charged), 2), comments)
