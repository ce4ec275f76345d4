import os
import subprocess
import sys

import pytest

from grader.errors import UserError
from grader.intake import find
from tests.intake.hand_ins import OTHER, WORK, notebook, run, write, zipped

CLASS = {"alice.py": WORK, "bob.ipynb": notebook(WORK), "carol.zip": zipped({"hw2.py": WORK}), "dave.k/hw2.py": WORK}


@pytest.fixture
def ids(tmp_path, assignment):
    return lambda files, **options: [s.id for s in find(write(tmp_path / "in", files), assignment, **options)]


def test_a_plain_class(tmp_path, assignment):
    staff = {"README.md": "x", ".DS_Store": "", "out/.grader/x": "", "out/feedback/alice/report.html": ""}
    sources = find(write(tmp_path / "class", CLASS | staff | {"erin.pdf": "%PDF-"}), assignment)
    assert [source.id for source in sources] == ["alice", "bob", "carol", "dave.k", "erin"]
    assert [run(source.read())["stem"]("cats") for source in sources[:4]] == ["cat"] * 4
    assert sources[4].read().rejection


@pytest.mark.parametrize(("name", "id"), [("HW2 (2).py", "HW2 (2)"), ("hw2.py.txt", "hw2"), ("x.zip", "x")])
def test_a_lone_file(tmp_path, assignment, name, id):
    (source,) = find(write(tmp_path, {name: zipped({"hw2.py": WORK}) if id == "x" else WORK}) / name, assignment)
    assert (source.id, source.read().files) == (id, {"hw2.py": WORK.encode()})


@pytest.mark.parametrize(
    "rest",
    [
        {},
        {"utils.py": "x = 1", "data/a.txt": "a", "writeup.md": "x"},
        {"hw1.py": OTHER, "hw2_old.py": OTHER, "test_hw2.py": "from hw2 import tokenize"},
        {"hw2.py": "from impl import *", "impl.py": WORK},
        {"assignment.yaml": "", "public/test_x.py": WORK, "mine.py": OTHER},
        {"run_1_2_a.txt": "", "run_1_2_b.txt": "", "run_1_2_c.txt": ""},
    ],
)
def test_a_folder_with_the_homework_is_one_submission(ids, rest):
    assert ids({"hw2.py": WORK} | rest) == ["in"]


@pytest.mark.parametrize(
    "files",
    [
        {"hw2.py": WORK, "alice.py": WORK},
        {"hw2.py": WORK, "hw2_alice.py": OTHER},
        {"hw2.py": WORK, "alice/hw2.py": WORK},
        {"hw2.py": WORK, "alice.zip": zipped({"hw2.py": OTHER})},
        {"solution.py": f"import utils\n{WORK}", "utils.py": "x = 1"},
        {"src/hw2.py": WORK, "writeup.md": "x"},
    ],
)
def test_a_folder_that_could_be_either_is_refused_until_told(ids, files):
    with pytest.raises(UserError, match="--layout"):
        ids(files)
    assert (ids(files, layout="one"), len(ids(files, layout="class"))) == (["in"], 2)


def test_a_zip_can_be_a_class(tmp_path, assignment):
    path = write(tmp_path, {"all.zip": zipped({f"all/{name}": data for name, data in CLASS.items()})}) / "all.zip"
    with pytest.raises(UserError, match="--layout class"):
        find(path, assignment)
    assert [source.read().rejection for source in find(path, assignment, layout="class")] == [None] * 4


@pytest.mark.parametrize("child", ["alice/hw2.py", "alice.zip"])
def test_a_class_of_one(ids, child):
    assert ids({child: zipped({"hw2.py": WORK}) if "zip" in child else WORK}) == ["alice"]


def test_one_id_twice(tmp_path, assignment, ids):
    files = {"alice.py": WORK, "Alice.zip": zipped({"hw2.py": OTHER}), "bob.py": WORK}
    with pytest.raises(UserError, match=r"Alice\.zip and alice\.py.*--duplicates"):
        ids(files)
    assert ids(files, on_duplicate="both") == ["alice.py", "Alice.zip", "bob"]
    os.utime(tmp_path / "in/alice.py", (1, 1))
    assert find(tmp_path / "in", assignment, on_duplicate="newest")[0].read().files["hw2.py"] == OTHER.encode()


def test_ids_are_safe_as_folder_names(ids):
    assert ids({"a\x1b[0m.py": WORK, "con.py": WORK, "b:c. .py": WORK}) == ["_con", "a_[0m", "b_c"]


def test_a_bad_path(tmp_path, assignment, ids):
    with pytest.raises(UserError, match="missing does not exist"):
        find(tmp_path / "missing", assignment)
    with pytest.raises(UserError, match="holds no submissions"):
        ids({".DS_Store": ""})


def test_plain_files_need_no_heavy_library(tmp_path, assignment):
    script = (
        "import sys; from pathlib import Path; from grader.intake import read_one;"
        "from grader.course.assignment import Assignment;"
        "assert read_one(Path(sys.argv[1]), Assignment.load(Path(sys.argv[2]))).files;"
        "assert not {'IPython', 'nbformat', 'pypdf', 'docx'} & set(sys.modules)"
    )
    folder = write(tmp_path / "in", {"hw2.py": WORK, "writeup.md": "x"})
    subprocess.run([sys.executable, "-c", script, folder, assignment.folder], check=True)


@pytest.mark.parametrize("pattern", ["hw2_2031_10_{}.py", "{}_2031_10_hw2.py", "hw2_{}.py"])
def test_numbers_in_names_never_merge_two_students(ids, pattern):
    assert len(ids({pattern.format(name): WORK for name in ("alice", "bob", "carol")})) == 3
