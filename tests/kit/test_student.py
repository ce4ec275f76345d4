import json
import os
import subprocess
import sys
import zipfile

import pytest

from grader.course import Course
from grader.kit.build import build_kit
from tests.kit.tiny_course import RIGHT, RIGHT_DOUBLE, SPLITS_ON_SPACES


def packed(kit):
    with zipfile.ZipFile(kit / "hw-handin.zip") as archive:
        return sorted(archive.namelist()), json.loads(archive.read("manifest.json"))


def notebook_with(kit, code):
    notebook = json.loads((kit / "hw.ipynb").read_text(encoding="utf-8"))
    notebook["cells"].append({"cell_type": "code", "metadata": {}, "outputs": [], "source": code})
    (kit / "hw.ipynb").write_text(json.dumps(notebook))


def test_the_whole_path_without_fork_or_utf8(student, kit, portable_laptop, grader, course, write_files, read_results):
    probe = (
        "from grader.sandbox import launcher as l; import locale; print(l.CAN_FORK, locale.getpreferredencoding(), l)"
    )
    seen = subprocess.check_output([sys.executable, "-c", probe], env=portable_laptop, cwd=kit, text=True)
    assert seen.startswith("False") and "utf" not in seen.lower().split()[1] and "engine" in seen

    assert "Public tests: 0 / 5" in student("check", env=portable_laptop, status=1).output
    endless = SPLITS_ON_SPACES.replace("return 2 * n", "while True: pass")
    write_files(kit, {"hw.py": endless})
    said = student("check", env=portable_laptop, status=1).output
    assert "Empty words come back." in said and "endless loop" in said and "Hidden tests remain" in said
    assert "你好" in (kit / "report.html").read_text(encoding="utf-8")

    work = 'MEMBERS = ["Zoë 陈, 007"]\nimport given\nassert open("data/text.txt").read()\n' + SPLITS_ON_SPACES
    write_files(kit, {"hw.py": work.replace("2 * n", "given.TWO * n"), "笔记.txt": "é", "essay.md": "Because."})
    assert "Public tests: 3.5 / 5" in student("pack", env=portable_laptop).output
    assert packed(kit)[0] == ["essay.md", "given.py", "hw.py", "manifest.json", "笔记.txt"]
    assert packed(kit)[1]["members"] == ["Zoë 陈, 007"]

    grader("grade", "hw", kit / "hw-handin.zip", "-o", kit.parent / "out", "--course", course, "--unconfined")
    results = read_results(kit.parent / "out")["hw-handin"]
    assert sum(test["score"] for test in results["tests"] if test.get("visibility") == "visible") == 3.5
    assert "Notes" not in results["output"]


def test_one_part_by_its_name_or_its_function_from_any_folder(student, kit, write_files):
    write_files(kit, {"hw.py": RIGHT_DOUBLE, "tokenize.py": "raise SystemExit('mine')", "random.py": "1 / 0"})
    assert "Public tests: 2 / 2" in student("check", "double").output
    assert "Public tests: 2 / 2" in student("check", "Double_It", cwd=kit / "data").output
    assert "The parts are: words, double-it, essay" in student("check", "halve", status=2).output
    assert "No such command" in student("chek", status=2).output
    assert "is not a kit" in student("check", cwd=kit.parent, status=2).output


def test_pack_leaves_out_junk_and_packs_failing_work(student, kit, write_files):
    junk = [".venv/lib/x.py", "__pycache__/hw.pyc", ".ipynb_checkpoints/hw.ipynb", ".DS_Store"]
    write_files(kit, {"hw.py": RIGHT_DOUBLE, "data/mine.txt": "x", **dict.fromkeys(junk, "junk")})
    said = student("pack").output
    assert "words: not written yet" in said and "no answers in essay.md" in said and "Nobody is named" in said
    student("pack", "-m", "Ann, 01", "-m", "Bo, 02")
    names, manifest = packed(kit)
    assert names == ["data/mine.txt", "given.py", "hw.py", "manifest.json"]
    assert (manifest["assignment"], manifest["members"]) == ("hw", ["Ann, 01", "Bo, 02"])

    write_files(kit, {"photos.zip": "mine"})
    assert "did not write it" in student("pack", "-o", "photos.zip", status=2).output
    assert (kit / "photos.zip").read_text() == "mine"


def test_the_kits_own_data_counts_toward_no_limit(grader, course, write_files, tmp_path):
    write_files(course / "assignments/hw/data", {f"{number}.txt": "text" for number in range(1001)})
    build_kit(Course.find(course).assignment("hw"), tmp_path / "kit")
    grader("pack", "--kit", tmp_path / "kit")
    assert packed(tmp_path / "kit")[0] == ["given.py", "hw.py", "manifest.json"]


def test_pack_still_packs_when_the_kit_is_damaged(student, kit, write_files):
    write_files(kit, {"hw.py": RIGHT, "answers.msgpack": "?"})
    assert "Download the kit again" in student("pack").output
    assert "hw.py" in packed(kit)[0]


def test_the_notebook_is_found_and_two_real_candidates_are_not_guessed_between(student, kit, write_files):
    notebook_with(kit, f"%%time\n{RIGHT}")
    assert "Checked hw.ipynb" in student("check").output
    write_files(kit, {"hw.py": SPLITS_ON_SPACES})
    said = student("pack", status=2).output
    assert "hw.py, hw.ipynb" in said and "--file" in said
    student("pack", "--file", "hw.ipynb")
    assert packed(kit)[0] == ["given.py", "hw.ipynb", "manifest.json"]


def test_check_treats_libraries_as_grading_does(student, kit, write_files):
    code = "import nltk\ndef words(text):\n    return nltk.wordpunct_tokenize(text)\n"
    write_files(kit, {"hw.py": code + RIGHT_DOUBLE + "def plot():\n    import yaml\n"})
    said = student("check", status=1).output
    assert "nltk.tokenize.wordpunct_tokenize" in said
    assert "does not provide yaml" in said


@pytest.mark.parametrize("as_notebook", [False, True])
def test_plain_pytest_stops_at_a_breakpoint_in_the_students_code(kit, laptop, write_files, as_notebook):
    code = SPLITS_ON_SPACES.replace("    return 2 * n", "    breakpoint()\n    return 2 * n") + "def broken(:\n"
    notebook_with(kit, code) if as_notebook else write_files(kit, {"hw.py": code})
    environment = {name: value for name, value in laptop.items() if not name.startswith("PYTEST")}
    environment |= {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "HOME": os.fspath(kit)}
    command = [sys.executable, "-m", "pytest"]
    done = subprocess.run(command, cwd=kit, env=environment, input="p n * 111\nc\n", capture_output=True, text=True)
    assert "222" in done.stdout
    assert "1 failed, 2 passed" in done.stdout
    assert "Syntax error" in done.stdout


def test_work_in_the_starter_folder_counts_and_a_file_may_be_named_like_a_part(student, kit, write_files):
    write_files(kit, {"starter/hw.py": 'MEMBERS = ["A Name", "00123"]\n' + RIGHT})
    said = student("pack").output
    assert "Public tests: 5 / 5" in said and "Your work is in starter/hw.py" in said
    assert packed(kit)[1]["members"] == ["A Name, 00123"]
    write_files(kit, {"hw.py": RIGHT_DOUBLE})
    said = student("check", "hw.py", "double").output
    assert "Public tests: 2 / 2" in said and "changed both hw.py and starter/hw.py" in said
