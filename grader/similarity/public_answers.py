"""Telling whether a hand-in is a near copy of one of the course's own answers, which may be public."""

from grader.course.assignment import Assignment
from grader.similarity.fingerprints import fingerprints
from grader.similarity.works import given_code, staff_works, student_work
from grader.submission import Submission

# In fingerprints. Short functions come out alike, and so does whatever follows a textbook.
LONG_PASSAGE = 150  # about 15 lines
SHORT_ANSWER = 100  # the least that counts when it is most of an answer
MOST = 0.7


class PublicAnswers:
    """Reads the answers once. After that, a hand-in takes a millisecond or so."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        given = fingerprints(given_code(assignment))
        self._answers = {work.name: fingerprints(work.files.values()) - given for work in staff_works(assignment)}
        self._all = set().union(*self._answers.values())

    def copied_by(self, submission: Submission) -> str:
        """The path in the course of the answer that this is a near copy of, wholly or in part; or else nothing."""
        known = self._all & fingerprints(student_work(submission, self._assignment).files.values())
        if len(known) < SHORT_ANSWER:
            return ""
        shared = {name: len(known & answer) for name, answer in self._answers.items()}
        copied = [name for name in shared if shared[name] >= self._enough(name)]
        return max(copied, key=shared.__getitem__, default="")

    def _enough(self, name: str) -> float:
        return min(LONG_PASSAGE, max(SHORT_ANSWER, MOST * len(self._answers[name])))
