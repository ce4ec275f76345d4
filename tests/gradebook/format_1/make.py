"""Plays a short term with the first release: python -m tests.gradebook.format_1.make ITS_SOURCE_FOLDER

gradebook.sql is a dump of the gradebook that this left, and term.csv is the sheet that the release wrote from it.
"""

import io
import os
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

from grader.sheets import write_csv
from tests.gradebook.scratch import DOUBLE, POLICY, SHOUT, Scratch, read_csv
from tests.intake.test_writeups import pdf

HERE = Path(__file__).parent
LATE_POLICY = POLICY.replace("free_days: 3, penalty: 1, of: course", "free_days: 2, penalty: 10, of: assignment")
HW1 = {
    "family1_4101_9001_hw1.py": DOUBLE + SHOUT,
    "family2_LATE_4102_9002_hw1.py": DOUBLE,
    "family3_LATE_4103_9003_hw1.py": DOUBLE + SHOUT,
    "family4_4104_9004_hw1.py": SHOUT,
    "family5_4105_9005_hw1.py": SHOUT,
    "family8_4108_9008_hw1.py": DOUBLE,
}
HW2 = {
    "red_4101_9101_hw2.py": DOUBLE,
    "red_4101_9102_writeup.md": "Red's essay.",
    "blue_LATE_4103_9103_hw2.py": DOUBLE,
    "blue_LATE_4103_9104_writeup.pdf": pdf("Blue's essay."),
    "family6_4106_9105_hw2.py": DOUBLE,
    "family6_4106_9106_writeup.md": "Half marked.",
}


def play(ta, released):
    def run(*arguments):
        environment = os.environ | {"PYTHONPATH": str(released), "USER": "ta", "LOGNAME": "ta"}
        command = [sys.executable, "-m", "grader", *map(str, arguments), "--course", ta.root]
        return subprocess.run(
            command, cwd=ta.folder, env=environment, check=True, stdout=subprocess.PIPE, text=True
        ).stdout

    run("roster", ta.roster_file(range(1, 9)), "--groups", "hw2", ta.groups_file({"Red": [1, 2], "Blue": [3, 4]}))
    run("grade", "hw1", ta.download("first.zip", HW1 | {"family1_4101_9001_hw1.py": DOUBLE}), "-o", "out1")
    run("grade", "hw1", ta.download("hw1.zip", HW1), "-o", "out1")
    run("grade", "hw1", ta.write("s6.py", DOUBLE), "-o", "mail")
    said = run("grade", "hw1", ta.write("s4.py", DOUBLE + SHOUT), "-o", "copy")
    run("assign", "hw1", said.split("grader assign hw1 ")[-1].split()[0], "s4", "--why", "a typo")
    run("late", "hw1", "s2", "--days", 3)
    run("late", "hw1", "s3", "--at", "2031-03-09 08:00")
    run("extend", "hw1", "s3", "--days", 1, "--why", "ill")
    run("override", "hw1", "s5", 55, "--why", "an appeal")
    run("excuse", "hw1", "s1")
    run("undo", "excuse", "hw1", "s1")
    run("late-days", ta.write("days.csv", "Login,Work,Days,Due\ns4,Lab,1,2031-03-01"))
    run("export", "hw1", "-o", "upload")
    run("roster", ta.roster_file(range(1, 8), {1: "100.00", 7: "EX"}))
    run("grade", "hw2", ta.download("hw2.zip", HW2), "-o", "out2")
    run("late", "hw2", "Blue", "--days", 2)
    run("writeups", "hw2", "-o", "marks.csv")
    rows = read_csv(ta.folder / "marks.csv")
    for cells in ([["10", "20", "First."], ["7", "", ""], ["15", "25", "Good."]], [["12", "20", "Clear."]]):
        filled = [
            [*list(row.values())[:2], *own, *list(row.values())[5:]] for row, own in zip(rows, cells, strict=False)
        ]
        run("marks", "hw2", ta.write("marks.csv", write_csv([list(rows[0]), *filled])))
    run("term", "-o", "term.csv")


def main(released):
    with tempfile.TemporaryDirectory() as folder:
        ta = Scratch(Path(folder), LATE_POLICY)
        play(ta, released)
        database, dump = sqlite3.connect(ta.root / "gradebook.sqlite"), io.StringIO()
        for pragma in ("application_id", "user_version"):
            dump.write(f"PRAGMA {pragma} = {database.execute(f'PRAGMA {pragma}').fetchone()[0]};\n")
        dump.writelines(f"{line}\n" for line in database.iterdump())
        (HERE / "gradebook.sql").write_text(dump.getvalue(), encoding="utf-8")
        for name in ("term.csv", "marks.csv"):
            (HERE / name).write_bytes((ta.folder / name).read_bytes())


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
