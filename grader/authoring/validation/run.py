"""Running the checks, each in a fork of its own."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from grader.authoring.answers import Bench, Transcript, failures, folder_answer, open_bench, run_model
from grader.authoring.validation import agreement, kit, right_answers, settings, thin_suites, wrong_answers
from grader.authoring.validation.checks import Caution, Check, Finding, Problem, Retired, Tried
from grader.authoring.validation.handout import check_handout
from grader.authoring.validation.hash_seeds import HASH_SEEDS, check_hash_seed
from grader.batch.forking import JobDied, each_in_a_fork
from grader.boundary.blame import explain
from grader.course import Assignment


@dataclass
class Verdict:
    problems: list[Problem] = field(default_factory=list)
    cautions: list[str] = field(default_factory=list)
    retired: list[str] = field(default_factory=list)  # known mistakes
    not_checked: dict[Check, str] = field(default_factory=dict)  # with the reason
    counts: dict[Check, int] = field(default_factory=dict)  # how many things a check tried
    unconfined_because: str = ""

    @property
    def model_is_sound(self) -> bool:
        return not any(problem.check in (Check.MODEL, Check.LIMITS) for problem in self.problems)

    def add(self, finding: Finding) -> None:
        if isinstance(finding, Tried):
            self.counts[finding.check] = self.counts.get(finding.check, 0) + finding.things
        elif isinstance(finding, Caution):
            self.cautions.append(finding.message)
        elif isinstance(finding, Retired):
            self.retired.append(finding.mistake)
        elif finding not in self.problems:
            self.problems.append(finding)


class _Job(NamedTuple):
    check: Check
    subject: str
    run: Callable[[], Iterable[Finding]]


def validate(assignment: Assignment, at_once: int, skip: Iterable[Check] = ()) -> Verdict:
    with open_bench(assignment) as bench:
        not_checked = _inapplicable(bench) | dict.fromkeys(skip, "it was not asked for")
        verdict = Verdict(not_checked=not_checked, unconfined_because=bench.unconfined_because)
        model_run = run_model(bench)
        for failure in failures([outcome for outcome, _ in model_run]):
            verdict.problems.append(Problem(Check.MODEL, f"The model answer fails {failure}"))
        if verdict.problems:
            needs_model = (Check.HASH_SEEDS, Check.LIMITS, Check.KIT)
            verdict.not_checked = dict.fromkeys(needs_model, "the model answer must pass first") | verdict.not_checked
        is_ours = bench.has_keys
        jobs = [*(_jobs_on_keys(bench, model_run, verdict) if is_ours else ()), *_jobs(bench, model_run, verdict)]
        _run(jobs, assignment, verdict, at_once)
        written = kit.written_hidden_calls(bench) if is_ours else set()
    with_judges_of_their_own = [
        _Job(Check.KIT, "the kit", partial(kit.check_kit, assignment, model_run, written)),
        _Job(Check.LIMITS, "the limits", partial(right_answers.check_limits, assignment)),
    ]
    _run(with_judges_of_their_own, assignment, verdict, at_once)
    return verdict


def _inapplicable(bench: Bench) -> dict[Check, str]:
    assignment = bench.assignment
    if bench.has_keys:
        return {}
    reasons = dict.fromkeys((Check.AGREEMENT, Check.MISTAKES, Check.KEYS), "an adopted suite has no keys")
    reasons |= dict.fromkeys((Check.NONSENSE, Check.KIT), "this is not checked for an adopted suite")
    optional = {Check.STARTER: f"starter/{assignment.settings.file}", Check.HANDOUT: "handout.md"}
    return reasons | {
        check: f"there is no {name}" for check, name in optional.items() if not (assignment.folder / name).exists()
    }


def _jobs_on_keys(bench: Bench, model_run: Transcript, verdict: Verdict) -> Iterator[_Job]:
    """The mistakes come first: they work out the probes, which later jobs share."""
    for part in bench.coded_parts:
        yield _Job(Check.MISTAKES, part, partial(wrong_answers.check_mistakes, bench, part))
    model = folder_answer(bench.assignment, "model")
    for part in bench.coded_parts:
        if verdict.model_is_sound:
            yield _Job(Check.MODEL, part, partial(right_answers.check_undiagnosed, bench, part, model, Check.MODEL))
        yield _Job(Check.AGREEMENT, part, partial(agreement.check_agreement, bench, part, model_run))
        yield _Job(Check.KEYS, part, partial(settings.check_keys, bench, part))
        yield _Job(Check.KEYS, part, partial(right_answers.check_open_choices, bench, part))
        yield _Job(Check.NONSENSE, part, partial(wrong_answers.check_nonsense, bench, part))
    yield _Job(Check.POINTS, "the points", partial(settings.check_points, bench))
    yield _Job(Check.POINTS, "the files", partial(settings.check_files_are_used, bench))
    if verdict.model_is_sound:
        yield _Job(Check.POINTS, "the cases", partial(settings.check_cases_are_run, bench, model_run))
        yield _Job(Check.POINTS, "the hidden tests", partial(thin_suites.check_depth, bench, model_run))


def _jobs(bench: Bench, model_run: Transcript, verdict: Verdict) -> Iterator[_Job]:
    assignment = bench.assignment
    for seed in HASH_SEEDS:
        yield _Job(Check.HASH_SEEDS, "a second run", partial(check_hash_seed, assignment, model_run, seed))
    variants = sorted(assignment.folder.glob("variants/*.py"))
    verdict.counts[Check.VARIANTS] = len(variants)
    for path in variants:
        yield _Job(Check.VARIANTS, path.name, partial(right_answers.check_variant, bench, path))
    yield _Job(Check.STARTER, "the starter", partial(wrong_answers.check_starter, bench))
    yield _Job(Check.FORBIDDEN, "the forbidden names", partial(settings.check_forbidden, assignment))
    yield _Job(Check.HANDOUT, "handout.md", partial(check_handout, assignment))


def _run(jobs: list[_Job], assignment: Assignment, verdict: Verdict, at_once: int) -> None:
    def work(index: int) -> list[Finding]:
        try:
            return list(jobs[index].run())
        except (Exception, SystemExit) as error:
            why = explain(error, assignment.course_root or assignment.folder, assignment.folder)
            return [Problem(jobs[index].check, why)]

    wanted = [index for index, job in enumerate(jobs) if job.check not in verdict.not_checked]
    for index, found in sorted(each_in_a_fork(work, wanted, at_once), key=lambda pair: pair[0]):
        if isinstance(found, JobDied):
            found = [Problem(jobs[index].check, f"While checking {jobs[index].subject}: {found}")]
        for finding in found:
            verdict.add(finding)
