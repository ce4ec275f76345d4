"""The public tests, through the same judge as the real grade."""

from collections.abc import Sequence
from dataclasses import replace
from importlib import metadata

from grader.files import write_atomically
from grader.judge import Judge
from grader.kit.student.listing import DISTRIBUTION, REPORT
from grader.kit.student.portability import laptop_only
from grader.kit.student.work import Kit, PackedWork
from grader.report.page import render_report
from grader.result import Kind, Note, Result

_UNVERIFIED = (
    "{part} has several right answers, and the kit can tell only the commonest wrong ones from them. "
    "Grading checks your answers in full, so compare them with the handout's rule yourself."
)


def check_work(kit: Kit, work: PackedWork, parts: Sequence[str] = ()) -> Result:
    """Also writes the kit's report."""
    with Judge(kit.assignment, ["public"], _part_names(kit, parts) or None, confine=False) as judge:
        result = judge.grade(work.submission)
        warnings = laptop_only(work.submission, kit.assignment, judge.launcher.provided.modules, kit.listing.python)
        unverified = [name for name in judge.parts if judge.answers and name in judge.answers.unverified]
    warned = {note.place for note in warnings}
    notes = [*_other_engine(kit), *warnings, *(note for note in result.notes if note.place not in warned)]
    notes += [Note(_UNVERIFIED.format(part=name)) for name in unverified]
    result = replace(result, notes=notes)
    write_atomically(kit.folder / REPORT, render_report(result, public_only=True))
    return result


def what_is_missing(kit: Kit, work: PackedWork, result: Result) -> list[str]:
    missing = []
    for part in result.parts:
        kinds = [test.failure.kind for test in part.tests if test.failure]
        if part.written and part.name not in work.submission.writeups:
            missing.append(f"{part.name}: there are no answers in {kit.assignment.parts[part.name].file} yet.")
        elif kinds and len(kinds) == len(part.tests) and set(kinds) <= {Kind.NOT_ATTEMPTED, Kind.NOT_FOUND}:
            missing.append(f"{part.name}: not written yet.")
        elif kinds:
            missing.append(f"{part.name}: fails {len(kinds)} of its {len(part.tests)} public tests.")
    if not work.submission.members:
        missing.append(f"Nobody is named. Fill in MEMBERS in {work.homework}.")
    return missing


def _part_names(kit: Kit, asked: Sequence[str]) -> list[str]:
    """A student may well name a part by its function, or write bpe_learn for bpe-learn."""
    names = {function: name for name, part in kit.assignment.parts.items() for function in part.functions}
    names |= {spelling: name for name in kit.assignment.parts for spelling in (name.lower().replace("-", "_"), name)}
    return [names.get(name) or names.get(name.lower().replace("-", "_"), name) for name in asked]


def _other_engine(kit: Kit) -> list[Note]:
    if any(found.version != kit.listing.engine for found in metadata.distributions(name=DISTRIBUTION)):
        return [Note("The grader that is installed came with another kit. Run: python -m pip install ./engine")]
    return []
