"""The same work gets the same marks from `grader grade`, in whatever form it is handed in."""

from pathlib import Path

from tests.intake.hand_ins import cell, notebook, write, zipped

HOMEWORK = Path(__file__).parents[2] / "assignments/hw1"
WORK, STARTER = ((HOMEWORK / folder / "hw1.py").read_text("utf-8") for folder in ("model", "starter"))


def test_every_form_of_the_model_answer_gets_full_marks(grader, read_results, tmp_path):
    colab = notebook(
        "!pip install nltk\n%matplotlib inline",
        "from google.colab import drive\ndrive.mount('/content/drive')",
        cell("# My work", "markdown"),
        "text = open('/content/drive/corpus.txt').read()",
        "%%time\n" + WORK,
        "for stem in tokenize('a b'):\n    !echo {stem}\n    display(stem)",
        "this cell is prose",
    )
    environment = {f".venv/lib/module{number}.py": "" for number in range(1_100)}
    forms = {
        "copy/HW1 (2).py": WORK,
        "notepad/hw1.py.txt": WORK.encode("utf-16"),
        "finder.zip": zipped({"hw1/hw1.py": WORK, "__MACOSX/hw1/._hw1.py": b"\0\5\x16\7"}),
        "windows.zip": zipped({"作业一\\代码\\hw1.py": "\ufeff" + WORK.replace("\n", "\r\n")}),
        "venv.zip": zipped({"hw1.py": WORK, ".ipynb_checkpoints/hw1-checkpoint.py": STARTER, **environment}),
        "helpers.zip": zipped(
            {"hw1.py": "import sys\nsys.path.append('src')\nfrom work import *", "src/work.py": WORK}
        ),
        "colab.zip": zipped({"Copy of hw1.ipynb": colab, "hw1.py": STARTER}),
    }
    grader("grade", "hw1", write(tmp_path / "class", forms), "-o", tmp_path / "out")
    scores = {id: result["score"] for id, result in read_results(tmp_path / "out").items()}
    assert scores == dict.fromkeys(["copy", "notepad", "finder", "windows", "venv", "helpers", "colab"], 100)
