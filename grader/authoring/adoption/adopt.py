"""Adoption from start to end. It writes the assignment whole, or not at all."""

import shutil
import tempfile
import time
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from grader.authoring.adoption import proof
from grader.authoring.adoption.answers import versions_in
from grader.authoring.adoption.broken import Files, broken_copies, is_same_homework, is_unwritten
from grader.authoring.adoption.draft import Draft
from grader.authoring.adoption.layout import AdoptionOptions, SuiteLayout, read_layout
from grader.authoring.adoption.libraries import listed_libraries
from grader.authoring.adoption.test_files import states_time_limits
from grader.boundary.source import FOLDER
from grader.errors import UserError
from grader.own_runner import OwnRun
from grader.report.wording import counted, listed
from grader.result import Result

HEADROOM = 10  # how many times slower than the solution a right answer may be
FIRST_TRY_SECONDS = 300  # the limit while the solution is being timed
MIN_PATIENCE_SECONDS = 15  # with an answer that may hang
SLOW_SECONDS = 20  # of CPU for one hand-in. With a suite so slow, only one wrong version is compared.
_OWN_TIME_LIMITS = "Some tests state a time limit. Here the `limits` in assignment.yaml decide what is too slow."
_WAYS_OUT = "Change or remove that test and try again, choose other tests with --tests, or keep the suite's own runner."


class CandidateAnswer(NamedTuple):
    description: str
    files: Files
    own: OwnRun

    @property
    def passes(self) -> int:
        return sum(verdict.passed for verdict in self.own.verdicts.values())

    @property
    def is_right(self) -> bool:
        return self.passes == len(self.own.verdicts) > 0 and not self.own.lost and not self.own.timed_out


def adopt(source: Path, target: Path, options: AdoptionOptions) -> list[str]:
    """Writes the assignment's folder, and gives what its staff should be told."""
    if not source.is_dir():
        raise UserError(f"{source} is not a folder. Unzip the suite, and give the folder that holds its tests.")
    with tempfile.TemporaryDirectory() as temporary:
        suite = Path(temporary).resolve() / "suite"
        folder = suite.with_name("course") / "assignments" / target.name
        try:
            layout = read_layout(source, suite, options)
            remarks = _Adoption(layout, Draft(folder, layout), options.leave_out_steps).carry_out()
        except UserError as error:
            message = str(error).replace(str(folder / FOLDER), str(source)).replace(str(suite), str(source))
            if "Unsupported:" in message and _WAYS_OUT not in message:
                message += f"\n{_WAYS_OUT}"
            raise UserError(f"{message}\nNothing was made.") from None
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(folder, target)
    return remarks


class _Adoption:
    def __init__(self, layout: SuiteLayout, draft: Draft, leave_out_steps: bool) -> None:
        self._layout, self._draft, self._leave_out_steps = layout, draft, leave_out_steps
        self._left_out: list[str] = []
        self._warnings: list[str] = []

    def carry_out(self) -> list[str]:
        self._leave_out(self._layout.other_steps)
        answers = self._answers()
        solution = answers[0] if self._layout.solution else next((each for each in answers if each.is_right), None)
        starter = next((each for each in answers if each is not solution and self._is_starter(each, solution)), None)
        best = solution or max(answers, key=lambda answer: answer.passes, default=None)
        needy = [each for each in (best, starter) if each]
        passed_by_path = self._draft.provide_for((each.files, each.own) for each in needy)
        count = self._draft.count_points()

        compared = []
        if best:
            broken = self._broken(best)
            self._check_is_used(best, broken)
            result, seconds = self._prove_best(best, passed_by_path)
            others = broken + [each for each in answers if each is not best]
            compared = [best, *self._prove_others(others[:1] if seconds > SLOW_SECONDS else others)]
        if solution:
            self._keep_model(solution, result)
        for answer in answers:
            if answer is not solution:
                sample = "-".join(PurePosixPath(answer.description).parts[:-1]) or "as-it-came"
                self._draft.keep("starter" if answer is starter else f"samples/{sample}", answer.files)
        heading = [f"Adopted: the suite's tests and data lie unchanged in {FOLDER}/."]
        heading += [f"Left out: {step}" for step in self._left_out]
        self._draft.write("".join(f"# {line}\n" for line in heading))
        return [*self._summary(count), *_evidence(solution, starter, compared), *dict.fromkeys(self._warnings)]

    def _leave_out(self, steps: list[str]) -> None:
        if steps and not self._leave_out_steps:
            raise UserError(
                "\n  ".join(["The suite has steps that the grader does not carry out:", *dict.fromkeys(steps)])
                + "\nEach may change a score. To adopt the tests without them, add --leave-out-steps."
            )
        self._left_out = list(dict.fromkeys(self._left_out + steps))

    def _answers(self) -> list[CandidateAnswer]:
        """The solution that was given, and then the versions that lie in the suite."""
        layout, answers = self._layout, []
        if layout.solution:
            answers.append(CandidateAnswer("the solution", layout.solution, layout.run(layout.solution)))
            own = answers[0].own
            if own.lost or all(verdict.error for verdict in own.verdicts.values()):
                raise UserError(
                    "The solution does not run even under the suite's own runner, with "
                    f"{listed(list(layout.places.values()))} as the student's. Check --hand-in and --solution, and "
                    f"install any library that is missing. The runner said:\n{own.trouble()}"
                )
        for name, files in versions_in(layout.suite, layout.places).items():
            if files != layout.solution:
                own = layout.run(files, _patience(answers[0])) if layout.solution else layout.run(files)
                answers.append(CandidateAnswer(name, files, own))
        if not answers:
            return []
        best = answers[0] if layout.solution else max(answers, key=lambda answer: answer.passes)
        in_place = layout.places.values()
        return [each for each in answers if each.description in in_place or is_same_homework(each.files, best.files)]

    def _is_starter(self, answer: CandidateAnswer, solution: CandidateAnswer | None) -> bool:
        """A starter goes to students, so a solution that is only partly right must never be taken for one."""
        if not is_unwritten(answer.files, solution.files if solution else {}):
            return False
        hollow = next(iter(broken_copies(answer.files).values()), answer.files)
        return answer.passes <= CandidateAnswer("", hollow, self._layout.run(hollow, _patience(answer))).passes

    def _broken(self, best: CandidateAnswer) -> list[CandidateAnswer]:
        copies = broken_copies(best.files) if best.passes else {}
        return [
            CandidateAnswer(name, files, self._layout.run(files, _patience(best))) for name, files in copies.items()
        ]

    def _check_is_used(self, best: CandidateAnswer, broken: list[CandidateAnswer]) -> None:
        """Tests that find another file of that name would give everyone one score, under either runner."""
        places = {name: place for name, place in self._layout.places.items() if name.endswith(".py")}
        is_opened = any({place, f"../submission/{name}"} & best.own.read for name, place in places.items())
        if best.own.verdicts and not is_opened and all(copy.passes == best.passes for copy in broken):
            used = sorted(name for name in best.own.read - {*self._layout.tests.names} if name.endswith(".py"))
            raise UserError(
                f"The tests never open {listed(list(places.values()))}, so every hand-in would get the same score. "
                + (f"They open {listed(used)}. " if used else "")
                + "Name the file that students write with --hand-in FILE, by its path in the suite."
                + ("" if best.passes else f" The runner said:\n{best.own.trouble()}")
            )

    def _prove_best(self, best: CandidateAnswer, passed_by_path: list[str]) -> tuple[Result, float]:
        """Also settles the time limits, and whether student code needs the files that `best` read without naming."""
        draft = self._draft
        draft.allow(FIRST_TRY_SECONDS)
        result, slowest_call, seconds = self._timed(best)
        if passed_by_path and proof.differences(best.own, proof.outcomes_of(result), is_solution=True):
            draft.adopted["shared"] = sorted([*draft.adopted["shared"], *passed_by_path])
            result, slowest_call, seconds = self._timed(best)
        self._compare(best, result, is_solution=best.passes > 0)
        draft.allow(max(HEADROOM * slowest_call, seconds))  # a test's own code gets several times a call's limit
        if seconds > SLOW_SECONDS:
            self._warnings.append(f"Grading one hand-in takes over {seconds:.0f} s of CPU.")
        return result, seconds

    def _timed(self, answer: CandidateAnswer) -> tuple[Result, float, float]:
        """The result, the CPU seconds of the slowest call, and those of the judge."""
        with self._draft.judging() as judge:
            started = time.process_time()
            result = judge.grade(self._draft.taken_in(answer.files))
            return result, judge.slowest_seconds, time.process_time() - started

    def _prove_others(self, answers: list[CandidateAnswer]) -> list[CandidateAnswer]:
        """Gives those that could be compared. One that hangs gets no results from the suite's own runner."""
        finished = [answer for answer in answers if answer.own.verdicts and not answer.own.timed_out]
        with self._draft.judging() as judge:
            for answer in finished:
                self._compare(answer, judge.grade(self._draft.taken_in(answer.files)), is_solution=False)
        return finished

    def _compare(self, answer: CandidateAnswer, result: Result, is_solution: bool) -> None:
        here = proof.outcomes_of(result)
        if not here:
            raise UserError(f"The grader could not grade {answer.description}. {result.message}")
        found = self._without_chance(answer, proof.differences(answer.own, here, is_solution=is_solution))
        if found:
            raise UserError(
                f"Here, {answer.description} does not get the scores that the suite's own runner gives it:\n"
                f"{proof.described(found)}\n{_WAYS_OUT}"
            )
        if result.status == "error":
            self._warnings.append(f"Some wrong answers will get an error and no grade: {result.message}")
        if beyond := proof.clamped(answer.own, here):
            self._warnings.append(f"Scores are kept between 0 and a test's weight, which changes {listed(beyond)}.")
        total, has_points = proof.own_total(answer.own, here), self._draft.adopted["runner"] == self._layout.runner
        if has_points and answer.own.total is not None and abs(answer.own.total - total) > 0.01:
            script = self._layout.command.arguments[0]
            stated = f"its tests add up to {total:g} for {answer.description}, and it gives {answer.own.total:g}"
            if not any(step.startswith(f"{script}: its own sum") for step in self._left_out):
                self._leave_out([f"{script}: its own sum of the points: {stated}"])
        if "../submission_metadata.json" in answer.own.read:
            self._leave_out(["the suite reads submission_metadata.json, which only Gradescope has"])

    def _without_chance(self, answer: CandidateAnswer, found: list[proof.Difference]) -> list[proof.Difference]:
        """A test that draws its inputs at random may differ even from itself."""
        for _ in range(3 if found else 0):
            again = self._layout.run(answer.files, _patience(answer)).verdicts
            changed = {id for id, first in answer.own.verdicts.items() if again.get(id, first)[:2] != first[:2]}
            if changed:
                self._warnings.append(f"The suite's own runner gives one hand-in varying scores: {listed([*changed])}.")
            found = [difference for difference in found if difference.test not in changed]
        return found

    def _keep_model(self, solution: CandidateAnswer, result: Result) -> None:
        self._draft.keep("model", solution.files)
        failed = [id for id, outcome in proof.outcomes_of(result).items() if outcome.failure]
        self._draft.adopted["model_fails"] = failed
        remark = f"The solution, now in model/, earns {result.score:g}."
        if failed:
            remark += f" Under either runner it falls short in {listed(failed, 3)}."
        if any(verdict.error for verdict in solution.own.verdicts.values()):
            remark += f" Its first error:\n{solution.own.trouble()}"
        self._warnings.insert(0, remark)

    def _summary(self, count: int) -> list[str]:
        draft, assignment = self._draft, self._draft.assignment()
        if draft.adopted.get("weights"):
            weights = "The points in the tests' own decorators are under `weights` in assignment.yaml."
        else:
            weights = "" if draft.adopted["runner"] == "gradescope" else "A test without a weight is worth one point."
        absent = [name for name in listed_libraries(self._layout.suite) if name not in draft.settings["libraries"]]
        points = "1 point" if assignment.points == 1 else f"{assignment.points:g} points"
        lines = [
            f"Students hand in: {', '.join(self._layout.places)}",
            f"Of the suite's files, student code can read: {', '.join(draft.adopted['shared']) or 'none'}",
            f"Student code can import: {', '.join([*draft.settings['libraries'], 'the standard library'])}",
            f"Listed by the suite, but not installed, so not provided: {listed(absent)}" if absent else "",
            f"{counted(count, 'test')}, worth {points}. {weights}".strip(),
            f"Hidden from students: {', '.join(draft.adopted['hidden'])}" if draft.adopted["hidden"] else "",
            _OWN_TIME_LIMITS if states_time_limits(self._layout.suite, self._layout.tests) else "",
            *(f"Left out: {step}" for step in self._left_out),
        ]
        return list(filter(None, lines))


def _evidence(
    solution: CandidateAnswer | None, starter: CandidateAnswer | None, compared: list[CandidateAnswer]
) -> list[str]:
    lines = [f"{starter.description} is a stub, so it is kept as the starter."] if starter else []
    if compared and compared[0].passes:
        others = counted(len(compared) - 1, "other version")
        lines.append(f"Test by test, {compared[0].description} and {others} score as under the suite's own runner.")
    if compared and not solution and compared[0] is not starter:
        lines.append(_shortfall(compared[0]))
    if not solution or not solution.passes:
        why = "The solution passes no test" if solution else "No version in the suite passes every test"
        lines.append(
            f"{why}, so nothing proves that a right answer gets its marks here. "
            "If you have one, adopt the suite again with --solution PATH."
        )
    return lines


def _shortfall(answer: CandidateAnswer) -> str:
    """A right answer may lie in the suite, and fail only for want of a library or a data file."""
    own = answer.own
    failed = [id for id, verdict in own.verdicts.items() if not verdict.passed]
    text = f"Under the suite's own runner, {answer.description} passes {counted(answer.passes, 'test')}"
    text += f", and fails {listed(failed, 3)}." if failed else "."
    has_error = own.lost or not own.verdicts or any(verdict.error for verdict in own.verdicts.values())
    return text + (f" Its first error:\n{own.trouble()}" if has_error else "")


def _patience(answer: CandidateAnswer) -> float:
    return max(MIN_PATIENCE_SECONDS, HEADROOM * answer.own.seconds)
