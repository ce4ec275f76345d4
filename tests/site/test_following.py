"""What the site keeps between requests is always what it would work out afresh."""

import random
import shutil
from contextlib import suppress

import pytest

from grader import actions
from grader.course import Course
from grader.errors import UserError
from grader.gradebook import Gradebook
from grader.gradebook.facts import Sent
from grader.gradebook.following import FollowedTerm
from grader.site.piles import Piles


def act(book, choose):
    homework = book.homework("hw2")
    who = choose.choice([student.key for student in homework.roster.enrolled])
    items = [item.key for item in homework.rubric_items("writeup", "tasks")]

    def mark():
        criterion = choose.choice(["tasks", "varieties"])
        seen = homework.marks(homework.paper(who), "writeup").criteria[criterion].version
        given = (
            {"items": [choose.choice(items)]} if items and criterion == "tasks" else {"points": choose.randint(0, 4)}
        )
        actions.mark(book, "hw2", who, "writeup", criterion, by="a", seen=seen, **given)

    def edit_settings():
        path = book.course.root / "course.yaml"
        path.write_text(path.read_text().replace("penalty: 10", f"penalty: 1{choose.randint(0, 1)}"))

    steps = [
        *[mark] * 6,
        lambda: actions.add_rubric_item(book, "hw2", "writeup", "tasks", "Item", -1, by="a"),
        lambda: items and actions.change_rubric_item(book, "hw2", items[0], by="a", points=-choose.randint(1, 3)),
        lambda: actions.adjust(book, "hw2", who, by="a", comment="x", points=-1, whole_group=choose.random() < 0.5),
        lambda: actions.comment_on_diagnosis(book, "hw2", "count", "splits-at-spaces", by="a", comment="x", points=-1),
        lambda: actions.late(book, "hw2", [who], by="a", days=choose.randint(0, 3)),
        lambda: actions.extend(book, "hw2", who, by="a", days=choose.randint(0, 3)),
        lambda: actions.override(book, "hw2", who, "50", by="a", why="x"),
        lambda: actions.excuse(book, "hw2", who, by="a"),
        lambda: actions.assign(book, "hw2", choose.choice(homework.papers).work.id, who, by="a"),
        *[lambda: actions.undo(book, choose.randint(min(4, book.revision), book.revision), by="a")] * 3,
        lambda: book.database.insert(Sent("7002", who, "50.00")),
        edit_settings,
    ]
    with suppress(UserError):
        choose.choice(steps)()


def shown(term):
    grades = [(grade.so_far, grade.result, grade.needs) for grade in term.homeworks["hw2"].grades.values()]
    return list(term.rows()), term.attention("hw2"), grades


@pytest.mark.parametrize("seed", range(2))
def test_remembered_grades_and_marks_are_those_of_a_fresh_reading(graded_course, tmp_path, seed):
    root, choose = shutil.copytree(graded_course, tmp_path / "course"), random.Random(seed)
    with Gradebook(Course.find(root)) as kept:
        followed, piles = FollowedTerm(kept.database), Piles()
        for _ in range(50):
            with Gradebook(Course.find(root)) as book:
                for _ in range(choose.randint(1, 2)):
                    act(book, choose)
            with Gradebook(Course.find(root)) as book:
                assert shown(followed.now(book.course)) == shown(book.term())
                old, new = (each.get(book.homework("hw2")).slips.values() for each in (piles, Piles()))
                assert [(slip.key, slip.marks) for slip in old] == [(slip.key, slip.marks) for slip in new]
