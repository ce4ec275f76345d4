import ast
import re
import sys
import zipfile
from importlib import metadata
from pathlib import Path

import nbformat
import pytest
from packaging.utils import canonicalize_name

from grader.course import Course
from grader.imports import imports_of
from grader.kit.build import build_kit
from grader.kit.handout import handout_markdown
from tests.kit.tiny_course import SETTINGS, SUITE

ROOT = Path(__file__).parents[2]


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_kit_holds_no_secret_and_nothing_that_is_turned_off(built_kit):
    for name, content in contents(built_kit).items():
        assert not re.search(rb"SECRET-|TURNED-OFF|987654321", content), name
        assert not re.search("bundled|__pycache__|keys/|hidden/|model/|halve", name)


def test_the_starter_and_the_notebook_follow_the_parts(built_kit):
    script = ast.parse((built_kit / "hw.py").read_text())
    assert ast.get_docstring(script) == "The starter."
    assert [node.name for node in script.body if isinstance(node, ast.FunctionDef)] == ["words", "double"]
    notebook = nbformat.read(built_kit / "hw.ipynb", 4)
    nbformat.validate(notebook)
    ours = [cell.source for cell in notebook.cells if cell.cell_type == "code" and "grader" not in cell.source]
    assert [source.split("\n")[-1].strip() for source in ours] == [
        'MEMBERS = ["Name, id"]', "import re", "raise NotImplementedError", "raise NotImplementedError",
    ]  # fmt: skip


def test_the_handout_gets_its_points_and_keeps_text_as_text(built_kit, course):
    text = handout_markdown(Course.find(course).assignment("hw"))
    assert "## `words`: Words (6 points)" in text
    assert "## `halve`: not a heading" in text
    assert "Always kept." in text
    assert "| 2, extra credit |\n| **Total** | | **10** |" in text
    page = (built_kit / "handout.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;alert(1)" in page
    assert "<script" not in page


def test_an_image_is_in_the_page_and_beside_the_markdown_and_is_not_handed_in(built_kit, student, kit):
    assert 'src="data:image/svg+xml;base64,' in (built_kit / "handout.html").read_text(encoding="utf-8")
    assert (built_kit / "figures/a cut.svg").is_file()
    assert "figures" not in student("pack").output


def test_the_engine_has_its_own_name_and_declares_what_it_imports(built_kit):
    project = (built_kit / "engine/pyproject.toml").read_text()
    assert 'name = "tokengrade-kit"' in project
    declared = {canonicalize_name(name) for name in re.findall(r'^    "([\w-]+)', project, re.MULTILINE)}
    assert "nltk" in declared
    assert not declared & {"tokengrade", "ipython", "nbformat", "pypdf", "openpyxl", "numpy", "lxml", "pyseccomp"}
    providers = metadata.packages_distributions()
    optional = {"pyseccomp", "py_landlock", "pypdf", "docx", "IPython", "numpy", "pandas", "scipy"}  # if at hand
    for file in (built_kit / "engine").rglob("*.py"):
        for name in [statement.possible_modules[-1] for statement in imports_of(file)]:
            top, *rest = name.split(".")
            if top == "grader":
                inside = built_kit / "engine/grader" / rest[0]
                assert inside.is_dir() or inside.with_suffix(".py").is_file(), (file, name)
            elif top not in {*sys.stdlib_module_names, *optional, "markupsafe"}:  # jinja2 brings that
                assert declared.intersection(map(canonicalize_name, providers.get(top, [top]))), (file, name)


def test_an_untouched_kit_is_replaced_and_nothing_else_is(grader, course, kit, write_files):
    write_files(course, {"assignments/hw/assignment.yaml": SETTINGS.replace("[double]}", "[double], mode: off}")})
    write_files(kit, {".git/HEAD": "kept"})
    grader("kit", "hw", "-o", kit, "--course", course)
    assert not (kit / "public/test_double_it.py").exists()
    assert (kit / ".git/HEAD").exists()

    write_files(kit, {"hw.py": "my work", "notes.txt": "mine"})
    before = contents(kit)
    assert "hw.py, notes.txt" in grader("kit", "hw", "-o", kit, "--course", course, status=2).output
    assert contents(kit) == before
    assert "not an untouched kit's" in grader("kit", "hw", "-o", course, "--course", course, status=2).output


def test_a_kit_as_a_zip_is_the_same_kit(grader, course, built_kit, tmp_path):
    grader("kit", "hw", "-o", tmp_path / "hw-kit.zip", "--course", course)
    with zipfile.ZipFile(tmp_path / "hw-kit.zip") as archive:
        names = {name.removeprefix("hw-kit/") for name in archive.namelist()}
        assert archive.read("hw-kit/hw.ipynb") == (built_kit / "hw.ipynb").read_bytes()
    assert names == set(contents(built_kit))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("model/hw.py", "def words(text):\n    return []\ndef double(n: int):\n    return 2 * n", "would misgrade"),
        ("variants/other.py", "def double(n):\n    return 4", "variants/other.py fails"),
        ("handout.md", "![a tree](tree.png)", "the image tree.png, which is not a file"),
        ("public/test_words.py", SUITE + "    from library import cutting", "which a kit does not hold"),
        ("starter/hw.py", "def words(:", "The starter lacks a stub for words"),
        ("data/gold.txt", Path("../../../fixtures/numbers/hidden/n.txt"), "students must not get"),
    ],
)
def test_a_faulty_course_gets_no_kit(grader, course, write_files, tmp_path, name, content, message):
    folder = course / "assignments/hw"
    (folder / name).symlink_to(content) if isinstance(content, Path) else write_files(folder, {name: content})
    assert message in grader("kit", "hw", "-o", tmp_path / "kit", "--course", course, status=2).output
    assert not (tmp_path / "kit").exists()


@pytest.mark.parametrize("name", ["hw1", "hw2"])
def test_a_bundled_kit_passes_its_model_and_holds_none_of_the_answers(grader, tmp_path, name):
    from grader.judge import Judge

    kit = tmp_path / "kit"
    assignment = Course.find(ROOT).assignment(name)
    build_kit(assignment, kit)
    given = b"\n".join(content for path, content in contents(kit).items() if not path.startswith("engine/"))
    assert assignment.seed.encode() not in b"".join(contents(kit).values())

    stubs = (assignment.folder / "starter" / f"{name}.py").read_bytes()
    for file in [*assignment.folder.glob("keys/*.py"), assignment.model_answer, *ROOT.glob("reference/**/*.py")]:
        lines = [line.strip() for line in file.read_bytes().splitlines()]
        code = [line for line in lines if len(line) > 60 and re.match(rb"return |\w+ = |for |if ", line)]
        assert not [line for line in code if line in given and line not in stubs], file
    with Judge(assignment, confine=False) as judge:
        texts = [text for case in judge.answers.hidden_cases for text in case.call.args if isinstance(text, str)]
    assert len(long := [text for text in texts if len(text) > 30]) > 20
    assert not [text for text in long if text.encode() in given]

    model = assignment.model_answer
    assert re.search(r"Public tests: (\d+) / \1\n", grader("check", "--file", model, cwd=kit).output)
