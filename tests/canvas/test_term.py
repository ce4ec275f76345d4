"""A whole term through the real commands. The expected totals were worked out from the story, not from the code."""

import itertools
import zipfile

from openpyxl import load_workbook

from tests.canvas.mock_canvas import TOKEN
from tests.gradebook.scratch import DOUBLE, POLICY, SHOUT, TESTS, read_csv, user

CLASS = range(1, 31)
TRIOS = {f"Team {team}": [3 * team - 2, 3 * team - 1, 3 * team] for team in range(1, 11)}
PAIRS = {f"Pair {pair}": [pair, pair + 15] for pair in range(1, 16)}
NO_DOUBLE = "def double(n):\n    return n\n"

# hw1, in trios: 100, but team 2 fails `double` (40), team 10 hands in nothing (0), and 13 is overridden to 70.
# hw2, in pairs: 60 for the code and 12 + 20.5 for the essay (92.5), but pair 1 has 15 + 25 (100) and pair 5 fails
# the code (32.5). 30 is excused from it.
# Late days: team 3 (7, 8, 9) spends 2 on hw1; team 4 (10, 11, 12) is 3 late with 2 excused, so spends 1.
# Pair 7 (7, 22) is 49 hours late with hw2, so spends 3; 8 has spent 2 elsewhere. Over three: 7 by 2, and 8 by 1.
USUAL = 5 + 4.625
SUBTOTALS = {
    **dict.fromkeys(CLASS, USUAL),
    **{1: 10, 16: 10, 4: 2 + 4.625, 5: 2 + 1.625, 6: 2 + 4.625, 20: 5 + 1.625, 13: 3.5 + 4.625},
    **{7: USUAL - 2, 8: USUAL - 1, 28: 4.625, 29: 4.625, 30: 0},
}
DAYS_USED = {**dict.fromkeys(CLASS, 0), 7: 5, 8: 4, 9: 2, 10: 1, 11: 1, 12: 1, 22: 3}


def test_a_term(ta, canvas):
    ta.set_policy(POLICY.replace("weight: 5", "weight: 5, groups: true") + canvas.settings)
    first_homework_with_no_token(ta)
    second_homework_with_a_token(ta, canvas)

    ta.spawn("late-days", ta.write("days.csv", "SIS User ID;Work;Days\n8;Lab 1;2,0\n"))
    ta.spawn("term", "-o", "term.csv")
    rows = {int(row["ID"]) - 4100: row for row in read_csv(ta.folder / "term.csv")}
    assert {n: float(row["Weighted subtotal"]) for n, row in rows.items()} == SUBTOTALS
    assert {n: int(row["Late days used"]) for n, row in rows.items()} == DAYS_USED
    assert (rows[30]["hw2 status"], rows[30]["Out of"], rows[29]["Out of"]) == ("excused", "5", "10")
    assert not [path for path in ta.folder.rglob("*") if path.is_file() and TOKEN.encode() in path.read_bytes()]


def first_homework_with_no_token(ta):
    wrong_test = ta.write("course/assignments/hw1/public/test_shout.py", TESTS["shout"].replace("'A'", "'B'"))
    model = ta.write("course/assignments/hw1/model/hw1.py", DOUBLE + SHOUT.replace("text.upper()", "'B'"))
    files = {
        f"team{team}{'_LATE' * (team in (3, 4))}_{user(3 * team - 1)}_{8000 + team}_hw1.py": (
            f"# team {team}\n" + (NO_DOUBLE if team == 2 else DOUBLE) + SHOUT
        )
        for team in range(1, 10)
    }
    download = ta.download("submissions.zip", files)
    assert "30 students" in ta.spawn("roster", ta.roster_file(CLASS), "--groups", "hw1", ta.groups_file(TRIOS))
    said = ta.spawn("grade", "hw1", download, "-o", "out1")
    assert said.count("LATE in Canvas") == 2 and "Team 10" in said
    ta.spawn("late", "hw1", "Team 3", "--days", 2)
    ta.spawn("late", "hw1", f"team4_{user(11)}", "--days", 3)
    ta.spawn("extend", "hw1", "s10", "--days", 2, "--why", "ill")
    ta.spawn("override", "hw1", "0013", 70, "--why", "did little")

    wrong_test.write_text(TESTS["shout"])
    model.write_text(DOUBLE + SHOUT)
    said = ta.spawn("grade", "hw1", download, "-o", "out1")
    assert said.count("60 -> 100 (+40)") == 8 and f"team2_{user(5)}: 0 -> 40 (+40)" in said
    ta.spawn("export", "hw1", "-o", "upload", "--zeros", "--individually")
    rows = read_csv(ta.folder / "upload/hw1-canvas-grades.csv")[1:]
    unusual = {**dict.fromkeys([4, 5, 6], "40.00"), **dict.fromkeys([28, 29, 30], "0.00"), 13: "70.00"}
    assert {row["ID"]: row["HW 1 (7001)"] for row in rows} == {user(n): unusual.get(n, "100.00") for n in CLASS}
    feedback = zipfile.ZipFile(ta.folder / "upload/hw1-canvas-feedback.zip")
    assert "This work was 2 days late." in feedback.read(f"feedback_{user(8)}_8003_report.py").decode()


def second_homework_with_a_token(ta, canvas):
    canvas.enrol(CLASS)
    canvas.group(7002, PAIRS)
    for pair in range(1, 16):
        files = {"hw2.py": NO_DOUBLE if pair == 5 else DOUBLE, "writeup.md": f"The essay of pair {pair}."}
        canvas.hand_in(7002, pair, files, "2031-03-16T02:00:00Z" if pair == 7 else "2031-03-14T01:00:00Z")
    ta.spawn("pull", "hw2", "-o", "hw2.zip")
    ta.spawn("grade", "hw2", "hw2.zip", "-o", "out2")
    assert "Nothing to send" in ta.spawn("push", "hw2", "--yes")

    ta.spawn("writeups", "hw2", "-o", "marks.xlsx")
    assert "The essay of pair 15." in (ta.folder / "marks.xlsx.html").read_text()
    workbook = load_workbook(ta.folder / "marks.xlsx")
    for id, _, clarity, evidence, comment, *_ in workbook.active.iter_rows(min_row=2):
        clarity.value, evidence.value = (15, 25) if id.value == f"pair1_{user(1)}" else (12, 20.5)
        comment.value = "Well argued."
    workbook.save(ta.folder / "marks.xlsx")
    assert "still to mark: 0" in ta.spawn("marks", "hw2", "marks.xlsx")
    ta.spawn("excuse", "hw2", "Given30 Family30")
    assert "15 unchanged" in ta.spawn("grade", "hw2", "hw2.zip", "-o", "out2")

    calls = itertools.count(1)
    throttles = {20: (429, b"Rate Limit Exceeded", {}), 45: (403, b"403 Forbidden (Rate Limit Exceeded)", {})}
    canvas.interfere = lambda method, path: throttles.get(next(calls))
    assert "Sent 30 of 30" in ta.spawn("push", "hw2", input="y\n")
    assert canvas.scores(7002) == [{1: 100, 16: 100, 5: 32.5, 20: 32.5, 30: "EX"}.get(n, 92.5) for n in CLASS]
    assert "Nothing to send" in ta.spawn("push", "hw2")
    shared, comment = canvas.comments(7, 7002)
    assert canvas.speedgrader_comments(22, 7002) == [canvas.comments(22, 7002)[0]]
    assert "Well argued." in shared["report"] and "course percentage" not in shared["report"] + shared["comment"]
    assert "Points off the course percentage: 2." in comment["comment"] and "Well argued." in comment["report"]
    assert not canvas.tokens_elsewhere
