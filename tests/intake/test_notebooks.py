import json

import pytest

from tests.intake.hand_ins import WORK, cell, notebook, notes, run


def test_magics_vanish_and_their_code_stays(read):
    cells = [
        "!pip install nltk\n%matplotlib inline\na = 1",
        "%%time\nb = 2",
        "#@title Quiet\n%%capture out\n%%time\nc = 3",
        "%time d = 4\nfiles = !ls\nlen?",
        "def e():\n    !echo hi\n    %time x = 5\n    return x",
        "%%bash\nf = 1",
        "g = (7\n% 4)\nh = '''\n!kept'''",
        "  i = 9\n  j = 10",
        "if a:\n    !ls",
        "k = %time a + 10",
    ]
    names = run(read({"hw2.ipynb": notebook(*cells)}))
    assert [names[name] for name in "abcdghijk"] == [1, 2, 3, 4, 3, "\n!kept", 9, 10, 11]
    assert (names["e"](), "f" in names) == (5, False)


def test_a_line_is_placed_in_its_cell(read):
    submission = read({"hw2.ipynb": notebook(cell("# Title", "markdown"), "%%time\n\n!ls\nx = 1", "\n\n!ls\ny = 2")})
    lines = submission.files["hw2.py"].decode().split("\n")
    assert submission.place("hw2.py", lines.index("x = 1") + 1) == "notebook cell 2, line 4"
    assert submission.place("hw2.py", lines.index("y = 2") + 1) == "notebook cell 3, line 4"


def test_the_kits_cells_are_skipped(read):
    assert "x" not in run(read({"hw2.ipynb": notebook(cell("x = 1", tags=["grader"]), "# grader: check\nx = 2", WORK)}))


@pytest.mark.parametrize("broken", ["pip install nltk", "print((1", '"""never closed', "for x in y:"])
def test_a_broken_cell_does_not_take_the_next_with_it(read, broken):
    submission = read({"hw2.ipynb": notebook(broken, '"""Doc."""\n' + WORK)})
    assert run(submission)["stem"]("cats") == "cat"
    assert submission.notes[0].place == "notebook cell 1"


def test_a_broken_function_is_left_for_the_judge_to_report(read):
    assert b"def stem(word:" in read({"hw2.ipynb": notebook("def stem(word:\n    pass")}).files["hw2.py"]


def test_writefile(read):
    submission = read({"x.ipynb": notebook("%%writefile utils.py\nx = 1", f"%%writefile hw2.py\n{WORK}")})
    assert (run(submission)["stem"]("cats"), submission.files["utils.py"]) == ("cat", b"x = 1\n")


@pytest.mark.parametrize("name", ["hw2.py", "hw2.ipynb.json", "hw2.json", "hw2.ipynb.txt"])
def test_a_notebook_is_known_by_its_content(read, name):
    assert run(read({name: notebook(WORK).encode("utf-8-sig")}))["stem"]("cats") == "cat"


def test_version_3(read):
    old = {"cell_type": "code", "input": WORK, "language": "python", "outputs": []}
    text = json.dumps({"nbformat": 3, "nbformat_minor": 0, "metadata": {}, "worksheets": [{"cells": [old]}]})
    assert run(read({"hw2.ipynb": text}))["stem"]("cats") == "cat"


@pytest.mark.parametrize(
    "text",
    [
        notebook(WORK)[:-30],
        "[]",
        "{}",
        '{"nbformat": 9}',
        '{"cells": [1]}',
        "[" * 99_999,
        notebook(),
        notebook(*["x"] * 2001),
    ],
    ids=range(8),
)
def test_a_damaged_notebook_is_rejected_by_name(read, text):
    assert "hw2.ipynb" in read({"hw2.ipynb": text}).rejection


def test_a_damaged_notebook_beside_the_homework_is_a_note(read):
    submission = read({"hw2.ipynb": "{", "hw2.py": WORK})
    assert (submission.rejection, "hw2.ipynb is damaged" in notes(submission)) == (None, True)


def test_a_timed_cell_survives_export_as_a_script(read):
    comment = "".join(f"# {line}\n" for line in f"%%time\n{WORK}".splitlines())
    colab = f"# Commented out IPython magic to ensure Python compatibility.\n{comment}\n# the end\n"
    jupyter = f"# In[1]:\n\nget_ipython().run_cell_magic('time', '', {WORK!r})\n"
    for script in (colab, jupyter):
        assert run(read({"hw2.py": script}))["stem"]("cats") == "cat"


def test_a_pasted_image_is_left_out_of_a_write_up(read):
    text = cell(f"See ![plot](data:image/png;base64,{'A' * 6_000_000}) here.", "markdown")
    assert read({"hw2.ipynb": notebook(WORK, text)}).writeups == {"writeup": "See ![plot](image) here."}


def colab_export(*cells):
    """As Colab writes a notebook's code cells into a .py file."""
    header = "# Commented out IPython magic to ensure Python compatibility.\n"
    blocks = []
    for source in cells:
        lines = source.splitlines()
        is_magic = [source.startswith("%%") or line.lstrip().startswith("%") for line in lines]
        commented = [f"# {line}\n" if magic else f"{line}\n" for line, magic in zip(lines, is_magic, strict=True)]
        blocks.append(header * any(is_magic) + "".join(commented))
    return "\n".join(blocks)


def test_an_export_is_read_as_its_notebook_is(read):
    cells = [
        "!pip install nltk\n%time a = 1",
        "%%writefile utils.py\nx = 1\n\ny = 2",
        f"%%writefile hw2.py\n{WORK}",
        "if a:\n    %cd /content\nb = ('%d'\n     % a)",
        "%%bash\nc = 3",
    ]
    for files in ({"hw2.ipynb": notebook(*cells)}, {"hw2.py": colab_export(*cells)}):
        submission = read(files)
        names = run(submission)
        assert (names["stem"]("cats"), names["a"], names["b"], "c" in names) == ("cat", 1, "1", False)
        assert submission.files["utils.py"].split() == b"x = 1 y = 2".split()
    jupyter = f"get_ipython().run_cell_magic('writefile', 'hw2.py', {WORK!r})\n"
    assert run(read({"hw2.py": jupyter}))["stem"]("cats") == "cat"
