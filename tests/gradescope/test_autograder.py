import json
import os
import re
import sys
import zipfile
from importlib import metadata

import pytest

from tests.kit.tiny_course import COURSE, RIGHT, RIGHT_DOUBLE, SETTINGS, SPLITS_ON_SPACES

NO_LANDLOCK = ["landlock_create_ruleset"]
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="without Landlock, only root can confine")


def total(results):
    return round(sum(test["score"] for test in results["tests"]), 2)


def after(results):
    earlier = {"submission_time": "2031-03-04T08:00:00Z", "results": results}
    return {"created_at": "2031-03-04T17:00:00Z", "previous_submissions": [earlier]}


def shown_at_once(results):
    return results | {"tests": [test for test in results["tests"] if test.get("visibility", "visible") == "visible"]}


def test_the_zip_has_the_platforms_layout_and_this_assignment_only(autograder):
    with zipfile.ZipFile(autograder) as archive:
        for script in ("setup.sh", "run_autograder"):
            assert archive.read(script).startswith(b"#!") and b"\r" not in archive.read(script)
            assert archive.getinfo(script).external_attr >> 16 & 0o111
        everything = b"".join(map(archive.read, archive.namelist()))
        pins = archive.read("requirements.txt").decode().split()
        assert archive.read("python-version.txt").decode() == sys.version.split()[0]
    assert b"SECRET-GOLD" in everything and b"SECRET-REFERENCE" in everything
    assert not re.search(rb"SECRET-(OTHER|UNUSED|GRADES|SAMPLE|VARIANT)", everything)
    assert all(re.fullmatch(r"[\w-]+==[\w.]+", pin) for pin in pins)
    assert {f"{name}=={metadata.version(name)}" for name in ("nltk", "pytest", "pyseccomp", "pluggy")} <= set(pins)


def test_scores_are_the_batch_graders(platform, autograder, grader, write_files, read_results, tmp_path):
    write_files(tmp_path, {"ann.py": SPLITS_ON_SPACES})
    course = autograder.with_name("course")
    grader("grade", "hw", tmp_path / "ann.py", "-o", tmp_path / "out", "--course", course, "--unconfined")
    results = platform.run({"HW (2).py": SPLITS_ON_SPACES})
    assert total(results) == read_results(tmp_path / "out")["ann"]["score"] == 5.5
    assert results["extra_data"]["diagnoses"][0]["id"] == "only-spaces"


def test_what_is_shown_at_once_owes_nothing_to_hidden_tests(platform):
    knows_only_public_cases = RIGHT.replace("2 * n", "4").replace(
        "split()", "split() if text.islower() else print(text)"
    )
    right, lucky = platform.run({"hw.py": RIGHT}), platform.run({"hw.py": knows_only_public_cases})
    assert (total(right), total(lucky)) == (10, 5)
    assert shown_at_once(right) == shown_at_once(lucky)
    assert "SECRET" not in json.dumps(lucky)


@pytest.mark.parametrize("without", [[], pytest.param(NO_LANDLOCK, marks=needs_root)])
def test_student_code_is_kept_from_the_suites_and_the_results(platform, without):
    secrets = ["source/course/assignments/hw/hidden/words.yaml", "results/results.json", "submission_metadata.json"]
    code = f"""
import os
def words(text):
    for path in {[str(platform.root / name) for name in secrets]}:
        for mode in "ra":
            try:
                open(path, mode)
                return path
            except OSError:
                pass
    return text.split() if "SUBMISSION_URL" not in os.environ else "the environment"
{RIGHT_DOUBLE}"""
    assert total(platform.run({"hw.py": code}, without=without, SUBMISSION_URL="x")) == 10
    assert not any((platform.root / name).stat().st_mode & 0o077 for name in ("source", "results", "submission"))


@pytest.mark.parametrize("fault", ["no confinement", "no time", "a broken suite", "no python", "a killed judge"])
def test_our_failure_reads_as_ours_and_keeps_the_earlier_marks(platform, write_files, fault):
    suite = "course/assignments/hw/hidden/test_words.py"
    damage = {
        "no time": {suite: "import time\ntime.sleep(600)"},
        "a broken suite": {suite: "raise ValueError('SECRET')"},
        "no python": {"engine/grader/__init__.py": "raise SystemExit"},
        "a killed judge": {suite: "import os\nos._exit(137)"},
    }
    write_files(platform.source, damage.get(fault, {}))
    without = [*NO_LANDLOCK, "chroot", "setresuid"] if fault == "no confinement" else []
    timeout = "2" if fault == "no time" else "junk"
    results = platform.run({"hw.py": RIGHT}, after({"score": 7.5}), without=without, TIMEOUT_SECONDS=timeout)
    assert total(results) == 7.5 and "score" not in results
    assert results["extra_data"]["status"] == "error"
    assert "not your fault" in results["output"] and "SECRET" not in results["output"]
    assert platform.log or fault == "no python"


@pytest.mark.parametrize("fault", ["__import__('os')._exit(137)", "raise OSError"])
def test_a_failure_midway_keeps_the_finished_part_and_the_earlier_marks_of_the_other(platform, write_files, fault):
    earlier = platform.run({"hw.py": SPLITS_ON_SPACES})
    suite = f"import pytest\n@pytest.fixture\ndef ours():\n    {fault}\ndef test_last(student, ours):\n    pass"
    write_files(platform.source, {"course/assignments/hw/hidden/test_double_it.py": suite})
    results = platform.run({"hw.py": RIGHT}, after(earlier))
    assert (total(earlier), total(results), results["extra_data"]["status"]) == (5.5, 10, "error")
    assert "These parts were graded: words." in results["output"]
    assert [test for test in results["tests"] if test["name"].startswith("double")] == [
        test for test in earlier["tests"] if test["name"].startswith("double")
    ]


def test_nothing_gradable_says_why(platform):
    results = platform.run({"essay.docx.png": b"\x89PNG"})
    assert (results["extra_data"]["status"], results["score"]) == ("rejected", 0)
    assert "hw.py" in results["output"]


def test_an_attempt_past_the_cap_keeps_the_last_marks(platform):
    earlier = [{"submission_time": "2031-03-04T08:00:00.000000-08:00", "score": 1.0}]
    second = platform.run(
        {"hw.py": SPLITS_ON_SPACES}, {"created_at": "2031-03-04T17:00:00Z", "previous_submissions": earlier}
    )
    assert "2 of your 2 attempts" in second["output"]
    earlier.append({"submission_time": "2031-03-04T17:00:00Z", "score": "5.5", "results": second})
    third = platform.run(
        {"hw.py": RIGHT}, {"created_at": "2031-03-04T10:00:00.12-08:00", "previous_submissions": earlier}
    )
    assert "not graded" in third["output"] and "2031-03-05 08:00" in third["output"]
    assert third["tests"] == second["tests"] and "score" not in third


def test_an_adopted_assignment_gets_an_autograder_but_no_kit(grader, write_files, unpack, tmp_path):
    suite = """
        import unittest
        from gradescope_utils.autograder_utils.decorators import visibility, weight
        from calc import double

        class Doubling(unittest.TestCase):
            @weight(1)
            def test_small(self):
                self.assertEqual(double(2), 4)

            @weight(2)
            @visibility("after_published")
            def test_large(self):
                self.assertEqual(double(int(open("/autograder/source/n.txt").read())), 1975308642)
    """
    script = "cp /autograder/submission/calc.py /autograder/source/calc.py\n"
    files = {"tests/test_calc.py": suite, "n.txt": "987654321", "run_autograder": script, "calc.py": RIGHT_DOUBLE}
    course = write_files(tmp_path / "course", {"course.yaml": "seed: s"})
    grader("new", "calc", "--from", write_files(tmp_path / "old", files), "--course", course)
    grader("gradescope", "calc", "-o", tmp_path / "calc.zip", "--course", course)
    platform = unpack(tmp_path / "calc.zip")
    assert total(platform.run({"calc.py": RIGHT_DOUBLE}, without=NO_LANDLOCK if os.geteuid() == 0 else ())) == 3
    results = platform.run({"calc.py": "def double(n):\n    print(n)\n    return 4\n"})
    assert total(results) == 1 and "987654321" not in json.dumps(results)
    assert "no kit" in grader("kit", "calc", "-o", tmp_path / "kit", "--course", course, status=2).output


def test_nltk_data_travels_in_the_zip(grader, write_files, unpack, tmp_path):
    settings = {"assignments/hw/assignment.yaml": SETTINGS + "    nltk_data: [corpora/two]\n"}
    course = write_files(tmp_path / "course", COURSE | settings)
    data = write_files(tmp_path / "nltk_data", {"corpora/two/two.txt": "2"})
    grader("gradescope", "hw", "-o", tmp_path / "hw.zip", "--course", course, env=os.environ | {"NLTK_DATA": str(data)})
    code = "import nltk\n" + RIGHT.replace("2 * n", "n * int(nltk.data.load('corpora/two/two.txt'))")
    assert total(unpack(tmp_path / "hw.zip").run({"hw.py": code})) == 10


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("model/hw.py", "def words(text):\n    return []\ndef double(n: int):\n    return 2 * n", "would misgrade"),
        (
            "hidden/conftest.py",
            "import pathlib\n(pathlib.Path(__file__).parents[3] / 'gradebook.txt').stat()",
            "zip holds",
        ),
    ],
)
def test_a_course_that_would_fail_there_gets_no_zip(grader, write_files, tmp_path, name, content, message):
    course = write_files(tmp_path / "course", COURSE | {f"assignments/hw/{name}": content})
    assert message in grader("gradescope", "hw", "-o", tmp_path / "hw.zip", "--course", course, status=2).output
    assert not (tmp_path / "hw.zip").exists()


def test_libraries_are_pinned_as_installed_here_and_as_linux_needs_them(write_files, tmp_path, monkeypatch):
    from grader.gradescope.pins import pinned_requirements

    needs = ["model", "mine", "drawing; extra == 'a'", "other; extra == 'b'", "absent>=2; sys_platform == 'linux'"]
    needs.append("windows; sys_platform == 'win32'")
    installed = {"steady-1.5+cpu": needs, "model-1": [], "mine-3": [], "drawing-2": []}
    for name, needed in installed.items():
        head = "Name: {}\nVersion: {}\n".format(*name.split("-"))
        write_files(tmp_path, {f"{name}.dist-info/METADATA": head + "".join(f"Requires-Dist: {n}\n" for n in needed)})
    addresses = {"model-1": "https://example.edu/model.whl", "mine-3": "file:///home/me/mine"}
    write_files(tmp_path, {f"{n}.dist-info/direct_url.json": json.dumps({"url": url}) for n, url in addresses.items()})
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    pins, [remark] = pinned_requirements(["Steady[a]>=1"])
    added = set(pins) - set(pinned_requirements([])[0])
    assert added == {"steady==1.5", "model @ https://example.edu/model.whl", "mine==3", "drawing==2", "absent>=2"}
    assert remark.startswith("mine was installed from")
