"""What staff do to a course, one function each. A command and a page call the same one.

An action is told who does it, prints nothing, and returns what it did. It raises UserError before anything changes.
"""

from grader.actions.adjusting import adjust, comment_on_diagnosis
from grader.actions.correcting import TriedCopy, accept_correction, correct, try_correction
from grader.actions.decisions import assign, excuse, extend, late, override, settle_canvas, withdraw
from grader.actions.done import Done, Move
from grader.actions.grading import GradeRun, Preview, apply_regrade, grade, preview_regrade
from grader.actions.importing import import_groups, import_late_days, import_roster
from grader.actions.marking import (
    Stale,
    add_rubric_item,
    change_rubric_item,
    comment,
    import_marks,
    mark,
    marks_sheet,
    settle_marks,
)
from grader.actions.undoing import forget, last_change, undo
from grader.actions.writing import export, refresh_reports, write_reports, write_term
from grader.batch.options import Options

__all__ = [
    "Done",
    "GradeRun",
    "Move",
    "Options",
    "Preview",
    "Stale",
    "TriedCopy",
    "accept_correction",
    "add_rubric_item",
    "adjust",
    "apply_regrade",
    "assign",
    "change_rubric_item",
    "comment",
    "comment_on_diagnosis",
    "correct",
    "excuse",
    "export",
    "extend",
    "forget",
    "grade",
    "import_groups",
    "import_late_days",
    "import_marks",
    "import_roster",
    "last_change",
    "late",
    "mark",
    "marks_sheet",
    "override",
    "preview_regrade",
    "refresh_reports",
    "settle_canvas",
    "settle_marks",
    "try_correction",
    "undo",
    "withdraw",
    "write_reports",
    "write_term",
]
