"""An adopted suite, ready to grade any number of submissions."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from grader.adopt.inventory import Test, list_tests
from grader.adopt.refusal import unsupported
from grader.adopt.residue import Residue
from grader.adopt.running import Clock, Runner
from grader.adopt.sitting import Paper, Sitting
from grader.adopt.source import FOLDER, Source
from grader.course import Assignment
from grader.errors import UserError
from grader.result import Failure, Kind, Note, Outcome, PartResult
from grader.sandbox.launcher import Launcher
from grader.submission import Submission

EXTENSIONS = ["grader.sandbox.inside.adopted"]


class AdoptedSuite:
    def __init__(self, assignment: Assignment, launcher: Launcher) -> None:
        assert assignment.settings.adopted
        self._assignment, self._launcher, self._settings = assignment, launcher, assignment.settings.adopted
        model = assignment.model_answer
        self._model_text = model.read_text("utf-8", "replace") if model.exists() else ""
        self._source = Source(assignment.folder / FOLDER, self._settings, launcher.provisions.preload, model.exists())
        self.residue = Residue(self._source)
        self.tests, self._preload = list_tests(self._source, launcher)
        self.slowest_seconds = 0.0  # of a test, in the last run
        self._known = {test.id for test in self.tests}

    def points(self) -> dict[str, float]:
        parts = dict.fromkeys(test.part for test in self.tests)
        return {part: round(sum(test.max_score for test in self.tests if test.part == part), 6) for part in parts}

    def choose(self, parts: Collection[str], portions: Collection[str]) -> list[Test]:
        """Keeps only these tests. The weights decide the scores, so assignment.yaml must agree with them."""
        stated = {name: part.points for name, part in self._assignment.settings.parts.items() if not part.written}
        points = self.points()
        for name in {**points, **stated}:
            if abs(points.get(name, 0) - stated.get(name, -1)) > 1e-4:
                raise UserError(
                    f"{self._assignment.folder / 'assignment.yaml'}: the weights of the tests of the part {name} add "
                    f"up to {points.get(name, 0):g}. Under `parts`, write  {name}: {{points: {points.get(name, 0):g}}}"
                )
        wanted = [test for test in self.tests if ("hidden" if test.hidden else "public") in portions]
        self.tests = [test for test in wanted if test.part in parts]
        return self.tests

    def grade(self, submission: Submission) -> tuple[dict[str, PartResult], list[Note]]:
        outcomes, notes = self.outcomes(submission)
        parts = {}
        for name, part in self._assignment.parts.items():
            tests = [outcomes[test.id] for test in self.tests if test.part == name]
            score, whole = round(sum(test.score for test in tests), 6), round(sum(test.max_score for test in tests), 6)
            parts[name] = PartResult(name, part.title or name, score, whole, tests, [], part.mode == "extra-credit")
        return parts, notes

    def outcomes(self, submission: Submission) -> tuple[dict[str, Outcome], list[Note]]:
        if folder := self._settings.folder:
            files = {f"{folder}/{name}": content for name, content in submission.files.items()}
            submission = replace(submission, files=files)
        paper = Paper(submission, self._preload, self._model_text)
        return self._outcomes(paper), paper.code.notes if paper.code else []

    def _outcomes(self, paper: Paper) -> dict[str, Outcome]:
        """Visible tests go first, so that nothing a student is shown can depend on a hidden one.

        If that is not the suite's own order and something fails, the order may be why, so that is tried too.
        """
        visible_first = sorted(self.tests, key=lambda test: test.hidden)
        outcomes = self._run(visible_first, paper)
        settled = {id for id, outcome in outcomes.items() if outcome.failure and outcome.failure.kind is Kind.TOO_SLOW}
        failed = {id for id, outcome in outcomes.items() if outcome.failure} - settled
        moved = [place for place, test in enumerate(self.tests) if test is not visible_first[place]]
        if not moved or failed.isdisjoint(test.id for test in self.tests[moved[0] :]):
            return outcomes
        again = self._run([test for test in self.tests if test.id not in settled], paper)
        for id, outcome in again.items():
            if outcome.hidden:
                outcomes[id] = outcome
            elif outcome.score > outcomes[id].score:
                cause = unsupported(f"{id} is visible, but passes only after a test that is not").message
                outcomes[id] = replace(outcomes[id], failure=Failure(Kind.ERROR, cause))
        return outcomes

    def _run(self, tests: Sequence[Test], paper: Paper) -> dict[str, Outcome]:
        outcomes: dict[str, Outcome] = {}
        clock = Clock(self._assignment.settings.limits)
        while remaining := tests[len(outcomes) :]:
            with Sitting(self._source, self._launcher, paper).open() as sitting:
                for outcome in Runner(sitting, clock, self._known, self._assignment.seed).run(remaining):
                    outcomes[outcome.id] = outcome
        if paper.code:
            paper.code.stop()
        self.slowest_seconds = clock.slowest
        return outcomes
