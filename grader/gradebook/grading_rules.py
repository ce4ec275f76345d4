"""How the facts make a grade. Every report, page and sheet shows what `grade_of` returns."""

from typing import TYPE_CHECKING

from grader.gradebook.facts import Decision, DecisionKind, Student
from grader.gradebook.grade import Grade, Paper, State
from grader.gradebook.handins import Work, attachment_ids_of
from grader.gradebook.needs import Need, NeedKind, notice
from grader.result import Result

if TYPE_CHECKING:
    from grader.gradebook.homework import Homework


def grade_of(homework: "Homework", student: Student) -> Grade:
    key = student.key
    grade = Grade(student, " + ".join(homework.teams.of(key)))
    if _is_excused(homework, student):
        grade.state = State.EXCUSED
        grade.excused_here = key in homework.decisions[DecisionKind.EXCUSE]
        _compare_with_canvas(homework, grade)
        return grade
    claim = homework.ownership.claim(key)
    grade.paper, grade.chosen, grade.needs = homework.paper_of(key), claim.chosen, list(claim.needs)
    grade.override = homework.decisions[DecisionKind.OVERRIDE].get(key)
    if grade.paper:
        _score(homework, grade, grade.paper)
        _charge_lateness(homework, grade, grade.paper)
    elif not grade.override and not any(need.holds for need in grade.needs):
        grade.needs.append(_absence(homework, student))
    if homework.teams.members and not grade.team and not homework.lacks_groups_of(student):
        grade.needs.append(notice("in no group"))
    if grade.override:
        _override(homework, grade, grade.override)
    elif any(need.holds for need in grade.needs):
        grade.state = State.INCOMPLETE
    _compare_with_canvas(homework, grade)
    return grade


def late_days_of(homework: "Homework", student: Student) -> int | None:
    """The days that a homework costs a student. This reads neither its marks nor, as a rule, its assignment.yaml."""
    paper = homework.paper_of(student.key) if homework.begun and _may_be_late(homework, student.key) else None
    days = homework.deadline(paper.group).lateness(paper.work)[0] if paper else 0
    return 0 if days == 0 or _is_excused(homework, student) else days


def _may_be_late(homework: "Homework", student: int) -> bool:
    """A quick look, which for most students spares working out their deadlines and their earlier homework."""
    group = homework.teams.with_mates({student})
    if any(key in homework.decisions[kind] for key in group for kind in (DecisionKind.LATE, DecisionKind.ASSIGN)):
        return True
    return not homework.works.ids_maybe_late.isdisjoint(homework.ownership.possible_ids(group))


def _is_excused(homework: "Homework", student: Student) -> bool:
    if student.key in homework.decisions[DecisionKind.EXCUSE]:
        return True
    if student.key in homework.decisions[DecisionKind.OVERRIDE]:
        return False
    return homework.canvas.excuses(student, has_work=bool(homework.paper_of(student.key)))


def _score(homework: "Homework", grade: Grade, paper: Paper) -> None:
    work = paper.work
    result, unmarked = homework.marking.apply(work.summary, paper)
    grade.result, grade.state = result, State.GRADED
    grade.adjustments = homework.adjustments(grade.student.key, paper)
    if fault := _fault(homework, work, result):
        grade.needs.append(fault)
    elif not grade.override:
        if result.status == "rejected":
            grade.state = State.REJECTED
            grade.needs.append(Need(NeedKind.REJECTED, f"rejected: {result.message}", holds=False))
        grade.needs += unmarked
    if not grade.chosen and _is_superseded(homework, work, grade.student.key):
        grade.needs.append(Need(NeedKind.OUT_OF_DATE, "Canvas has a later attempt: grade what was pulled"))


def _fault(homework: "Homework", work: Work, result: Result) -> Need | None:
    """Why the automatic score cannot be trusted."""
    if result.status == "error":
        return Need(NeedKind.FAILED, f"the grader failed: {result.message}")
    if work.failure:
        return Need(NeedKind.FAILED, f"the grader failed ({work.failure}); the earlier {result.score:g} is kept back")
    if result.status == "graded" and _parts_of(result) != homework.parts_now:
        return Need(NeedKind.OUT_OF_DATE, "the parts or their points have changed: grade it again")
    if work.row.has_files and work.gradings[-1].change < homework.works.last_full_run:
        return Need(NeedKind.OUT_OF_DATE, f"the class was graded again without it: grader regrade {homework.name}")
    return None


def _parts_of(result: Result) -> dict[str, tuple[float, bool]]:
    return {part.name: (round(part.max_score, 2), part.extra_credit) for part in result.parts}


def _is_superseded(homework: "Homework", work: Work, student: int) -> bool:
    receipts = homework.receipts[student] if work.row.platform == "canvas" else []
    return any(id > work.recency for receipt in receipts for id in attachment_ids_of(receipt.work))


def _charge_lateness(homework: "Homework", grade: Grade, paper: Paper) -> None:
    if not (homework.term.policy and _may_be_late(homework, grade.student.key)):
        return
    grade.late_days, need = homework.deadline(paper.group).lateness(paper.work)
    grade.needs += [need] if need else []
    extended = sorted(paper.group & homework.decisions[DecisionKind.EXTEND].keys())
    if 0 < len(extended) < len(paper.group):
        grade.needs.append(notice(f"the extension for {homework.roster[extended[0]]} covers the whole group"))
    if grade.late_days == 0 or homework.term.policy.of == "course":
        return
    share = homework.term.penalty_share(grade.student, homework.name)
    if share is None:
        cause = "the late days" if grade.late_days is None else "the unknown late days of earlier work"
        grade.needs.append(Need(NeedKind.LATE_DAYS, f"the penalty depends on {cause}"))
    elif not grade.override:
        grade.penalty = round(min(share * homework.assignment.points, max(grade.earned, 0)), 2)


def _absence(homework: "Homework", student: Student) -> Need:
    if any(receipt.submitted_at for receipt in homework.receipts[student.key]):
        return Need(NeedKind.OUT_OF_DATE, "Canvas has a hand-in that has not been graded here")
    if homework.lacks_groups_of(student):
        text = f"no hand-in of their own, and no groups are known: grader groups {homework.name} FILE"
        return Need(NeedKind.NO_GROUPS, text)
    if homework.awaits_download_of(student):
        text = f"nothing of {student.section or 'their Canvas course'} has been graded yet: grade its download"
        return Need(NeedKind.OUT_OF_DATE, text)
    return Need(NeedKind.MISSING, "missing", holds=False)


def _override(homework: "Homework", grade: Grade, override: Decision) -> None:
    grade.state = State.GRADED
    if not (work := grade.work):
        return
    stands = f"the override of {override.value} stands"
    before = [grading.result for grading in work.gradings if grading.change < override.change]
    if work.upload != override.upload or not before:
        grade.needs.append(notice(f"{stands}, but new work has come in since"))
    elif (then := homework.works.summary(before[-1]).result.score) != work.summary.score:
        lift = f"grader undo override {homework.name} {grade.student.id}"
        text = f"{stands}, though the tests now give {work.summary.score:g} and not {then:g}. To lift it: {lift}"
        grade.needs.append(notice(text))


def _compare_with_canvas(homework: "Homework", grade: Grade) -> None:
    student = grade.student
    typed = homework.canvas.differing(student, grade.score, homework.points)
    if not typed:
        return
    settled = homework.decisions[DecisionKind.SETTLE].get(student.key)
    entered = homework.canvas.entered(student)
    policies = homework.term.course.settings.canvas_policies
    is_by_policy = homework.canvas.likely_policies(student, grade.work).intersection(policies)
    if is_by_policy or (settled and settled.value == entered):
        grade.overrules = entered
        return
    grade.in_canvas = typed
    ours = f"{grade.score:g}" if grade.score is not None else grade.state
    settle = f"grader settle {homework.name} {student.id} --take canvas (or ours)"
    text = f"conflict: Canvas has {typed}, typed in there, and ours is {ours}. Choose: {settle}"
    grade.needs.append(Need(NeedKind.CANVAS_DIFFERS, text, holds=False))
