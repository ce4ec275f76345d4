"""Random terms against an independent model: after every step, each view shows the grade and comments that it should.

Set TERMS=N to play more of them.
"""

import itertools
import json
import os
import random
import re
from dataclasses import replace

import pytest

from grader import actions
from grader.course import Course
from grader.gradebook import Gradebook, storage
from grader.gradebook.facts import DecisionKind
from grader.sheets import write_csv
from tests.gradebook.scratch import POLICY, read_csv, result_for, upload, user
from tests.gradebook.term_model import CRITERIA, Model, Upload, standing

STUDENTS = range(1, 7)
FIRST_GROUPS = {1: "Red", 2: "Blue", 3: "Red", 4: "Blue", 5: "Red", 6: ""}
HOMEWORKS = ("hw1", "hw2")
STEPS = 45


class Player:
    """Does each thing to the gradebook, and notes it for the model. Student n has the key n."""

    def __init__(self, ta, seed):
        self.ta, self.rng, self.count = ta, random.Random(seed), itertools.count(1)
        self.steps, self.sheets, self.uploads = {}, [], {}
        ta.set_policy(
            POLICY.replace("free_days: 3, penalty: 1, of: course", "free_days: 1, penalty: 10, of: assignment")
        )
        self.book = Gradebook(Course.find(ta.root))
        self.roster(STUDENTS)
        self.groups(FIRST_GROUPS)
        for hw in HOMEWORKS:
            self.download(hw, share=1)
            actions.write_reports(self.book, hw, ta.folder / hw)

    def note(self, done, kind, **details):
        self.steps[done.change] = kind, details
        self.model = Model(self.steps)
        assert actions.refresh_reports(self.book, done) == []

    def somebody(self, hw=None):
        """A homework, and a student with the work that counts for them there, if any."""
        hw, student = hw or self.rng.choice(HOMEWORKS), self.rng.choice(sorted(self.model.enrolled))
        return hw, student, self.model.counting(hw, student)

    def text(self):
        return f"Remark {next(self.count)}."

    def roster(self, students=None):
        students = students or self.rng.sample(STUDENTS, self.rng.randint(3, 6))
        done = actions.import_roster(self.book, self.ta.roster_file(students), by="ta", absent="drop")
        self.note(done, "roster", students=students)

    def groups(self, groups=None):
        # Students 1 and 2 stay, so that neither group is ever dissolved.
        moved = {
            n: self.rng.choice(["Red", "Blue", ""]) if n > 2 else FIRST_GROUPS[n] for n in sorted(self.model.enrolled)
        }
        groups = groups or moved
        if any(groups.values()):
            sheet = self.ta.write("g.csv", write_csv([["Login", "Group"], *([f"s{n}", g] for n, g in groups.items())]))
            self.note(actions.import_groups(self.book, "hw2", sheet, by="ta"), "groups", groups=groups)

    def download(self, hw=None, share=0.5):
        hw = hw or self.rng.choice(HOMEWORKS)
        owners = [owner for owner in (STUDENTS if hw == "hw1" else ["Red", "Blue"]) if self.rng.random() < share]
        arrived = {self._upload(hw, owner): self.rng.randint(0, 60) for owner in owners}
        if not arrived:
            return
        before = self.book.homework(hw)
        scores = {each: self.model.scores[each] for each in self.model.uploads if each.hw == hw} | arrived
        self.ta.record(hw, *((self.uploads[each], score) for each, score in arrived.items()))
        self.note(actions.Done.to(before, self.ta.change), "run", hw=hw, arrived=list(arrived), scores=scores)

    def _upload(self, hw, owner):
        number = 9000 + next(self.count)
        if hw == "hw1":
            new = Upload(hw, owner, owner, number)
        else:
            uploader = self.rng.choice([n for n in STUDENTS if FIRST_GROUPS[n] == self.model.group[n] == owner])
            new = Upload(hw, owner, uploader, number, f"Essay {self.rng.randint(1, 2)} of {owner}.")
        fields = {"files": {f"{hw}.py": b"%d" % number}, "writeups": {"essay": new.essay} if new.essay else {}}
        self.uploads[new] = upload(new.uploader, number, **fields)
        if hw == "hw2":
            self.uploads[new] = replace(self.uploads[new], id=f"{owner.lower()}_{user(new.uploader)}")
        return new

    def _result(self, hw, row, score):
        with self.book.database.transaction():
            return storage.put_result(self.book.database, row, result_for(hw, upload(1), score), None)

    def regrade(self):
        hw = self.rng.choice(HOMEWORKS)
        scores = {each: self.rng.randint(0, 60) for each in self.model.uploads if each.hw == hw}
        by_digest = {self.uploads[each].digest(): score for each, score in scores.items()}
        works = self.book.homework(hw).works.everything
        results = {work.key: self._result(hw, work.row, by_digest[work.row.digest]) for work in works}
        self.note(actions.apply_regrade(self.book, hw, results, by="ta"), "run", hw=hw, arrived=[], scores=scores)

    def correct(self):
        hw, student, counting = self.somebody()
        if not counting:
            return
        copy = replace(counting, number=next(self.count), corrects=counting.corrects or counting)
        self.uploads[copy] = replace(self.uploads[counting], files={f"{hw}.py": b"mended %d" % copy.number})
        work = self.book.homework(hw).paper(student).work
        with self.book.database.transaction():
            row = storage.put_correction(self.book.database, work.row, self.uploads[counting], self.uploads[copy])
        score, said = self.rng.randint(30, 60), {"points": -self.rng.randint(0, 5), "comment": self.text()}
        done = actions.accept_correction(self.book, hw, student, row.key, self._result(hw, row, score), by="ta", **said)
        self.note(done, "correct", copy=copy, score=score, **said)

    def adjust(self):
        hw, student, counting = self.somebody()
        if counting and self.model.decided.get(("override", hw, student)) is None:
            whole, said = self.rng.random() < 0.5, {"points": self.rng.randint(-9, 3), "comment": self.text()}
            done = actions.adjust(self.book, hw, student, by="ta", whole_group=whole, **said)
            self.note(done, "adjust", hw=hw, subject=counting.owner if whole else student, **said)

    def decide(self):
        hw, student, counting = self.somebody()
        kind = self.rng.choice(["override", "excuse", "late", "late"])
        if kind == "late" and hw == "hw1" and counting:
            days = self.rng.randint(0, 4)
            done, value = (
                actions.late(self.book, hw, [student], by="ta", days=days),
                (counting.corrects or counting, days),
            )
        elif kind == "late":
            return
        elif self.model.decided.get((kind, hw, student)) is not None:
            done, value = actions.withdraw(self.book, hw, student, DecisionKind(kind), by="ta"), None
        elif kind == "excuse":
            done, value = actions.excuse(self.book, hw, student, by="ta"), True
        else:
            value = self.rng.randint(0, 100)
            done = actions.override(self.book, hw, student, str(value), by="ta", why="asked")
        self.note(done, "decide", what=(kind, hw, student), value=value)

    def _marking(self, marker):
        """No two marks are equal, so that none can stand in for a lost one."""
        score = round(self.rng.randint(0, 10) + next(self.count) / 100, 2)
        return {"criterion": self.rng.choice(CRITERIA), "score": score, "marker": marker, "comment": self.text()}

    def mark(self):
        _, student, counting = self.somebody("hw2")
        if not counting:
            return
        homework, given = self.book.homework("hw2"), self._marking(self.rng.choice(["ann", "bob"]))
        seen = homework.marks(homework.paper(student), "essay").criteria[given["criterion"]].version
        form = {"by": given["marker"], "seen": seen, "points": given["score"], "comment": given["comment"]}
        done = actions.mark(self.book, "hw2", student, "essay", given["criterion"], **form)
        self.note(done, "mark", essay=counting.essay, seen=done.change, **given)

    def take_sheet(self):
        _, student, counting = self.somebody("hw2")
        if counting and self.model.grade("hw2", student).state != "excused":
            path = self.ta.folder / f"marks-{next(self.count)}.csv"
            actions.marks_sheet(self.book, "hw2", path)
            self.sheets.append((path, counting, self.book.revision))

    def return_sheet(self):
        if not self.sheets:
            return
        path, read, seen = self.sheets.pop(self.rng.randrange(len(self.sheets)))
        if (read.corrects or read) not in self.model.uploads or not self.book.homework("hw2").papers:
            return
        rows, given = read_csv(path), self._marking(path.stem)
        (row,) = [row for row in rows if row["submission"] == self.uploads[read].id]
        row[next(name for name in row if name.startswith(given["criterion"]))] = given["score"]
        row["comment"] = given["comment"]
        path.write_bytes(write_csv([list(row), list(row.values())]))
        self.note(
            actions.import_marks(self.book, "hw2", path, by=path.stem), "mark", essay=read.essay, seen=seen, **given
        )

    def undo(self):
        if targets := [number for number in standing(self.steps) if number > 2]:  # the first roster and groups stay
            target = self.rng.choice(targets[-self.rng.choice([1, 3, 99]) :])
            self.note(actions.undo(self.book, target, by="ta"), "undo", targets=[target])

    def forget(self):
        hw = self.rng.choice(HOMEWORKS)
        runs = {number: details for number, (kind, details) in standing(self.steps).items() if kind == "run"}
        if targets := [number for number, run in runs.items() if run["hw"] == hw and run["arrived"]]:
            copies = [each for each in self.model.uploads if each.hw == hw and each.corrects]
            kept = {
                copy: self.model.scores[copy]
                for copy in copies
                if self.model.graded_in[copy] >= self.model.last_run[hw]
            }
            self.note(actions.forget(self.book, hw, by="ta"), "undo", targets=targets, kept=kept)

    def check(self):
        header, *rows = self.book.term().rows()
        sheet = {int(row[1]) - 4100: dict(zip(header, row, strict=True)) for row in rows}
        assert sheet.keys() == self.model.enrolled
        for hw in HOMEWORKS:
            listed = read_csv(self.ta.folder / hw / "grades.csv")
            for student in sheet:
                expected, alone = self.model.grade(hw, student), self.book.homework(hw).grade(student)
                assert (alone.state, alone.score) == (expected.state, expected.score)
                if hw in header:
                    assert (sheet[student][f"{hw} status"], sheet[student][hw]) == (expected.state, expected.score)
                own = [row for row in listed if f"({user(student)})" in row.get("students", "")]
                if expected.state in ("graded", "incomplete"):
                    self._check_report(hw, expected, *own)
                else:
                    assert not any(row["score"] for row in own)

    def _check_report(self, hw, expected, row):
        folder = self.ta.folder / hw / "feedback" / row["id"]
        page = (folder / "report.html").read_text("utf-8")
        assert set(re.findall(r"Remark \d+\.", page)) == expected.comments
        if expected.state == "graded":
            assert float(row["score"]) == json.loads((folder / "results.json").read_text())["score"] == expected.score
            assert f'class="total"><b>{expected.score:g}</b>' in page


WEIGHTS = {"roster": 2, "groups": 2, "download": 3, "regrade": 2, "correct": 2, "adjust": 3, "decide": 3, "mark": 6}
WEIGHTS |= {"take_sheet": 3, "return_sheet": 3, "undo": 5, "forget": 0.3}


@pytest.mark.parametrize("seed", range(int(os.environ.get("TERMS", 3))))
def test_a_random_term(ta, seed):
    player = Player(ta, seed)
    for step in player.rng.choices(list(WEIGHTS), list(WEIGHTS.values()), k=STEPS):
        getattr(player, step)()
        player.check()
