"""`grader new --from`: what is certain is adopted and proved, and the rest is asked for or refused."""

import json
import shutil
import textwrap

import pytest
import yaml

from grader.authoring.adoption.adopt import adopt
from grader.authoring.adoption.layout import AdoptionOptions, read_layout
from grader.authoring.adoption.scripts import read_script
from grader.course import Assignment
from grader.errors import UserError
from grader.kit.build import build_kit

RIGHT = "def add(a, b):\n    return a + b\n"
STUB = "def add(a, b):\n    raise NotImplementedError\n"
RUNNER = """
    import unittest
    from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner
    with open("/autograder/results/results.json", "w") as results:
        JSONTestRunner(stream=results).run(unittest.defaultTestLoader.discover("tests"))
"""
SCRIPT = "cp /autograder/submission/hw.py /autograder/source/\r\ncd /autograder/source\r\npython3 run_tests.py\r\n"


def weighted(top="import hw", body="self.assertEqual(hw.add(1, 2), 3)"):
    header = "import unittest\nfrom gradescope_utils.autograder_utils.decorators import *\n"
    return f"{header}{top}\nclass Sums(unittest.TestCase):\n    @weight(2)\n    def test_add(self):\n        {body}\n"


GRADESCOPE = {"run_autograder": SCRIPT, "run_tests.py": RUNNER, "tests/test_add.py": weighted()}


@pytest.fixture
def adopted(tmp_path, write_files):
    """Adopts these files, and gives the settings and what was said."""

    def run(files, solution=RIGHT, **options):
        given = solution and write_files(tmp_path / "solution", {"hw.py": solution})
        target = tmp_path / "hw"
        try:
            said = adopt(write_files(tmp_path / "old", files), target, AdoptionOptions(solution=given, **options))
        except UserError:
            assert not target.exists()
            raise
        return yaml.safe_load((target / "assignment.yaml").read_text()), "\n".join(said)

    return run


@pytest.fixture
def layout(tmp_path, write_files):
    return lambda files, **options: read_layout(
        write_files(tmp_path / "old", files), tmp_path / "copy", AdoptionOptions(**options)
    )


def test_a_pytest_suite_from_adoption_to_a_kit_and_a_grade(grader, write_files, read_results, tmp_path):
    files = {
        "hw.py": "def known(word):\n    raise NotImplementedError\n",
        "words.txt": "cat dog",
        "results.json": "SECRET-OLD-RESULTS",
        "tests/reading.py": "def words(name):\n    return open(f'tests/{name}.txt').read().split()",
        "tests/shown.txt": "cat",
        "tests/unseen.txt": "SECRET-WORD",
        "tests/test_words.py": "import hw, reading\ndef test_known():\n    assert hw.known(*reading.words('shown'))",
        "tests/test_hidden.py": """
            import hw, pytest, reading
            @pytest.mark.points(3)
            def test_SECRET():
                assert hw.known(*reading.words('unseen')) is False
        """,
    }
    right = "def known(word):\n    return word in open('words.txt').read().split()\n"
    course = write_files(tmp_path, {"course.yaml": "seed: s", "right.py": right, "class/bo.py": "known = bool"})
    said = grader("new", "hw", "--from", write_files(tmp_path / "old", files), "--solution", "right.py", cwd=course)
    assert "student code can read: words.txt\n" in said.output and "2 tests, worth 4 points" in said.output
    grader("validate", "hw", cwd=course)

    grader("kit", "hw", "-o", "kit", cwd=course)
    kit = course / "kit"
    assert not [path for path in kit.rglob("*") if path.is_file() and b"SECRET" in path.read_bytes()]
    assert "Public tests: 0 / 1" in grader("check", cwd=kit, status=1).output
    write_files(kit, {"hw.py": right})
    said = grader("pack", "-m", "Ada, 1", "-o", course / "class/ada.zip", cwd=kit).output
    assert "Public tests: 1 / 1" in said and "Packed: hw.py\n" in said
    grader("grade", "hw", "class", "-o", "out", cwd=course)
    assert {id: result["score"] for id, result in read_results(course / "out").items()} == {"ada": 4, "bo": 1}


@pytest.mark.parametrize(
    ("files", "advice"),
    [
        (
            {"tests/test_add.py": weighted() + "    @visibility('hidden')\n    def test_more(self): pass"},
            "a file of their own, such as test_add_hidden.py",
        ),
        (
            {
                "tests/test_add.py": weighted("import hw, ours", "assert hw.add(1, 2) == ours.add(1, 2)"),
                "ours.py": RIGHT,
            },
            "defines what students are asked to write",
        ),
    ],
)
def test_a_kit_that_would_give_something_away_is_refused(adopted, tmp_path, files, advice):
    adopted(GRADESCOPE | files)
    with pytest.raises(UserError, match=advice):
        build_kit(Assignment.load(tmp_path / "hw", tmp_path), tmp_path / "kit")


def test_a_hidden_input_that_student_code_must_open_is_shared_but_stays_out_of_the_kit(adopted, tmp_path):
    files = {"shown.txt": "1", "tests/test_a.py": weighted(body="assert hw.load('shown') == '1'")}
    files |= {"unseen.txt": "2", "tests/test_private.py": weighted(body="assert hw.load('unseen') == '2'")}
    files = {name: text.replace("from gradescope", "#").replace("@weight(2)", "") for name, text in files.items()}
    settings, _ = adopted(files, "def load(stem):\n    return open(stem + '.txt').read()")
    assert settings["adopted"]["shared"] == ["shown.txt", "unseen.txt"]
    build_kit(Assignment.load(tmp_path / "hw", tmp_path), tmp_path / "kit")
    assert {path.name for path in (tmp_path / "kit").rglob("*.txt") if "engine" not in path.parts} == {"shown.txt"}


def test_versions_in_the_suite_are_told_apart_by_their_scores(adopted, tmp_path):
    versions = {"hw.py": STUB, "a/hw.py": "def add(a, b):\n    return a - b\n", "b/hw.py": RIGHT}
    settings, said = adopted(GRADESCOPE | versions | {"requirements.txt": "never-imported==1\npyyaml"}, solution=None)
    kept = {name: (tmp_path / "hw" / name / "hw.py").read_text() for name in ("starter", "samples/a", "model")}
    assert list(kept.values()) == list(versions.values())
    assert not (tmp_path / "hw/autograder/hw.py").exists()
    assert (settings["parts"], settings["libraries"]) == ({"add": {"points": 2}}, ["pyyaml"])
    assert "not provided: never-imported" in said


def test_a_test_that_scores_otherwise_here_stops_adoption(adopted):
    same_process = weighted("import hw, os", "self.assertEqual(hw.pid(), os.getpid())")
    with pytest.raises(UserError, match=r"Sums.test_add earns 2 under the suite's own runner, and earns 0 here"):
        adopted(GRADESCOPE | {"tests/test_add.py": same_process}, "from os import getpid as pid")


def test_a_difference_that_only_wrong_code_shows_stops_it_too(adopted):
    body = "self.assertTrue(hw.add(1, 2) == 3 or hw.PID == os.getpid())"
    with pytest.raises(UserError, match="every function returns None"):
        adopted(
            GRADESCOPE | {"tests/test_add.py": weighted("import hw, os", body)},
            f"import os\nPID = os.getpid()\n{RIGHT}",
        )


@pytest.mark.parametrize(
    ("files", "step"),
    [
        ({"run_autograder": SCRIPT + "python3 late.py", "late.py": "import json"}, "run_autograder: python3 late.py"),
        ({"run_tests.py": RUNNER.replace("stream=", "post_processor=print, stream=")}, "post_processor"),
        ({"run_tests.py": RUNNER + f"    open(results.name, 'w').write({json.dumps({'score': 7})!r})"}, "it gives 7"),
    ],
)
def test_a_step_that_is_not_carried_out_is_named_until_it_is_left_out(adopted, tmp_path, files, step):
    with pytest.raises(UserError, match=f"(?s){step}.*--leave-out-steps"):
        adopted(GRADESCOPE | files)
    adopted(GRADESCOPE | files, leave_out_steps=True)
    assert step in (tmp_path / "hw/assignment.yaml").read_text()


@pytest.mark.parametrize("loading", ["runpy.run_path('work/hw.py')", "importlib.import_module('work.hw')"])
def test_a_file_that_the_tests_load_by_its_path_is_handed_in_there(layout, loading):
    found = layout({"work/hw.py": STUB, "test_add.py": weighted(f"import importlib, runpy\n{loading}")})
    assert found.places == {"work/hw.py": "work/hw.py"}


def test_tests_that_never_open_the_hand_in_are_refused(adopted):
    files = {"work/hw.py": RIGHT, "test_add.py": weighted("import sys\nsys.path.insert(0, 'work')\nimport hw")}
    with pytest.raises(UserError, match="never open hw.py.*They open work/hw.py"):
        adopted(files, hand_in=["hw.py"])


@pytest.mark.parametrize(
    ("files", "advice"),
    [
        ({f"inner/{name}": text for name, text in GRADESCOPE.items()}, "run_autograder. Give its folder: .*inner$"),
        ({"test_add.py": "import hw\ndef test_add():\n    print 1"}, "test_add.py, line 3: Missing parentheses"),
    ],
)
def test_a_suite_that_would_be_misread_is_refused_for_its_real_fault(layout, files, advice):
    with pytest.raises(UserError, match=advice):
        layout(files)


@pytest.mark.parametrize(
    "text",
    [
        "import hw, pytest\ndef test_add():\n    assert hw.add(1, 2) == 3\npytest.main(['-v', __file__])",
        "import hw, sys, unittest\nclass Sums(unittest.TestCase):\n    def test_add(self):\n"
        "        print(hw.add(1, 2))\n        assert sys.stdout.getvalue() == '3\\n'",
    ],
    ids=["runs itself", "reads its output"],
)
def test_a_plain_suite_is_run_as_its_authors_ran_it(adopted, text):
    assert "1 test, worth 1 point." in (said := adopted({"test_add.py": text})[1]) and "earns 1." in said


def test_packages_under_src_are_handed_in_there_and_not_left_in_the_suite(adopted, tmp_path):
    files = {"src/one/hw.py": RIGHT, "src/two/more.py": "def twice(a):\n    return 2 * a"}
    top = "import one.hw, two.more"
    files["tests/test_add.py"] = weighted(top, "assert one.hw.add(1, 1) == two.more.twice(1) == 2")
    _, said = adopted(files, solution=None, hand_in=["src/one/hw.py", "src/two/more.py"])
    assert "earns 2." in said and not list((tmp_path / "hw/autograder/src").rglob("*.py"))


def test_a_version_that_falls_short_is_reported_with_its_error(adopted):
    _, said = adopted(GRADESCOPE | {"hw.py": f"import not_installed\n{RIGHT}"}, solution=None)
    assert "hw.py passes 0 tests" in said and "No module named 'not_installed'" in said


def test_a_solution_that_cannot_run_is_refused_with_the_runners_error(adopted):
    with pytest.raises(UserError, match="No module named 'not_installed'"):
        adopted(GRADESCOPE, "import not_installed")


@pytest.mark.parametrize(
    ("script", "top", "places"),
    [
        ("cd /autograder\ncp submission/mine.py source/hw.py", "import hw", {"mine.py": "hw.py"}),
        ("cp /autograder/submission/{hw,b}.py /autograder/source", "import hw", {"hw.py": "hw.py", "b.py": "b.py"}),
        ("cp -r submission/* source/work/", "from work import hw", {"hw.py": "work/hw.py"}),
        (
            "cp -r submission/a source/\ncp -r submission/b source/b",
            "import a.x, b.y",
            {"a/x.py": "a/x.py", "b/y.py": "b/y.py"},
        ),
        ("for f in $(ls submission); do cp submission/$f source; done", "import hw", {"hw.py": "hw.py"}),
        ("", "import submission.hw as hw", {"hw.py": "submission/hw.py"}),
        ("", "import subprocess\nsubprocess.run('python3 hw.py'.split())", {"hw.py": "hw.py"}),
    ],
)
def test_a_layout_that_is_certain_needs_no_option(layout, script, top, places):
    found = layout({"run_autograder": script, "tests/test_add.py": weighted(top)})
    assert (found.places, found.other_steps) == (places, [])


@pytest.mark.parametrize(
    ("files", "question", "options"),
    [
        (
            {"tests/test_add.py": weighted("import hw, reader"), "hw.py": RIGHT, "reader.py": "x = 1"},
            "The tests use hw.py, reader.py.*--hand-in",
            {"hand_in": ["hw.py"]},
        ),
        (
            {"tests/test_add.py": weighted(), "hw.py": "from parts import add", "parts.py": STUB},
            "The tests use hw.py, parts.py",
            {"hand_in": ["hw.py"]},
        ),
        ({"tests/test_add.py": weighted("import hw, a_library")}, "--hand-in", {"hand_in": [".\\hw.py"]}),
        ({"a/test_a.py": weighted(), "b/test_b.py": weighted()}, "several folders: a, b.*--tests", {"tests": "b"}),
        ({"checks.py": weighted()}, "--tests FILE", {"tests": "checks.py"}),
    ],
)
def test_any_other_layout_is_asked_for(layout, tmp_path, files, question, options):
    with pytest.raises(UserError, match=question):
        layout(files)
    shutil.rmtree(tmp_path / "copy")
    assert layout(files, **options).places == {"hw.py": "hw.py"}


def test_every_command_of_a_script_is_either_understood_or_named(tmp_path):
    script = """
        set -e  # stop early
        pip3 install -r requirements.txt
        if [ ! -f submission/hw.py ]; then
            echo '{"score": 0}' > /autograder/results/results.json; exit 0
        fi
        cd /autograder/source && echo "one; two" 2>&1
        pylint hw.py || true
        PYTHONPATH=lib timeout 60 python3.8 -m pytest -q --json-report \\
            test_a.py > out.txt
        pytest test_b.py
    """
    (tmp_path / "run_autograder").write_text(textwrap.dedent(script), "utf-8-sig")
    read = read_script(tmp_path)
    assert [step.split()[1] for step in read.other_steps] == ["echo", "pylint", "pytest"]
    assert (read.runner.arguments[-1], read.runner.python_path) == ("test_a.py", ["lib"])
