"""The starter notebook's cells, run in IPython. Colab is played by a stand-in for its two calls."""

import json
import shutil
import subprocess
import sys

import nbformat

from grader.course import Course
from grader.intake import read_one
from tests.kit.tiny_course import RIGHT, RIGHT_DOUBLE, RIGHT_WORDS

KERNEL = """
import json, sys, types
from IPython.core.interactiveshell import InteractiveShell
cells, colab = json.load(sys.stdin)
if colab:
    sys.modules["google"] = types.ModuleType("google")
    module = sys.modules["google.colab"] = types.ModuleType("google.colab")
    module.files = types.SimpleNamespace(upload=lambda: {"kit (1).zip": b""})
    module._message = types.SimpleNamespace(blocking_request=lambda *_, **__: {"ipynb": colab})
shell = InteractiveShell.instance()
for id, source in cells:
    shell.run_cell(source, cell_id=id).raise_error()
"""


def run(cells, folder, laptop, colab=None):
    environment = laptop | {"IPYTHONDIR": str(folder / ".ipython")}
    options = {"input": json.dumps([cells, colab]), "cwd": folder, "env": environment, "text": True}
    return subprocess.check_output([sys.executable, "-c", KERNEL], **options)


def cell_with(notebook, text):
    return next(cell for cell in notebook.cells if text in cell.source)


def test_jupyter_checks_the_saved_cells_and_those_run_since(kit, laptop):
    notebook = nbformat.read(kit / "hw.ipynb", 4)
    cell_with(notebook, "def double").source = RIGHT_DOUBLE
    nbformat.write(notebook, kit / "hw.ipynb")
    setup, check = (None, notebook.cells[0].source), (None, notebook.cells[-1].source)
    before, after = run([setup, check, (cell_with(notebook, "def words").id, RIGHT_WORDS), check], kit, laptop).split(
        "This includes cells that you ran but have not saved"
    )
    assert "Public tests: 2 / 5" in before
    assert "Public tests: 5 / 5" in after


def test_colab_sets_the_kit_up_from_its_zip_and_the_notebook_is_a_whole_hand_in(kit, laptop, tmp_path, course):
    content = tmp_path / "content"
    shutil.make_archive(content / "kit (1)", "zip", kit.parent, kit.name)
    notebook = nbformat.read(kit / "hw.ipynb", 4)
    nbformat.write(notebook, tmp_path / "untouched.ipynb")
    cell_with(notebook, "def double").source = f"!pip install nothing\n{RIGHT}"
    cell_with(notebook, "MEMBERS = ").source = 'MEMBERS = ["Ann, 01"]'
    cell_with(notebook, "Why?").source += "\nBecause."
    setup = (None, notebook.cells[0].source)
    said = run([setup, setup, (None, "kit.check()")], content, laptop, colab=notebook)
    assert said.count("Choose the zip") == 1
    assert "Public tests: 5 / 5" in said and "Notes" not in said

    nbformat.write(notebook, tmp_path / "Copy of hw.ipynb")
    assignment = Course.find(course).assignment("hw")
    submission = read_one(tmp_path / "Copy of hw.ipynb", assignment)
    assert (submission.members, submission.writeups) == (["Ann, 01"], {"essay": "# Why?\nBecause."})
    assert b"kit" not in submission.files["hw.py"]
    assert read_one(tmp_path / "untouched.ipynb", assignment).writeups == {}
