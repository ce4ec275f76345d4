import json
from dataclasses import replace

import pytest

from grader.course.assignment import Part
from grader.intake import read_one
from grader.intake.manifest import Manifest
from tests.intake.hand_ins import OTHER, QUESTIONS, STARTER, WORK, cell, notebook, notes, run, write, zipped

KIT = {
    "assignment.yaml": "title: x",
    "engine/grader/text.py": OTHER,
    "public/test_tokens.py": OTHER,
    "handout.md": "# Handout\nRead me",
    "report.html": "<p>",
    "hw2.py": STARTER,
    "hw2.ipynb": notebook(cell("!pip install ./engine", tags=["grader"]), *STARTER.split("\n\n\n")),
}
FORMS = {
    **{
        name: {name: WORK}
        for name in ["HW2 (2).py", "hw2.py.txt", "hw2.txt", "hw2", "作业.py", "answer.c", "hw2.ipynb"]
    },
    "nested": {"a/b/hw2.py": WORK},
    "finder": {"x.zip": zipped({"hw2/": "", "hw2/hw2.py": WORK, "__MACOSX/hw2/._hw2.py": "\0", "hw2/.DS_Store": "\0"})},
    "windows": {"x.ZIP": zipped({"作业\\第二\\hw2.py": WORK, "作业\\Thumbs.db": "\0"})},
    "dotted": {"x.zip": zipped({"./": "", "./a//./hw2.py": WORK})},
    "zip in a zip": {"a/x.zip": zipped({"b/y.zip": zipped({"hw2.py": WORK})})},
    "checkpoints": {"hw2.py": WORK, ".ipynb_checkpoints/hw2-checkpoint.py": OTHER},
    "environment": {"hw2.py": WORK, "myenv/pyvenv.cfg": "", "myenv/Lib/hw2.py": OTHER},
    "kit": KIT | {"hw2.py": WORK},
    "zipped kit": {"x.zip": zipped({f"kit/{name}": text for name, text in (KIT | {"hw2.py": WORK}).items()})},
    "beside the starter": {"hw2.py": STARTER, "hw2 (1).py": WORK},
    "beside an empty file": {"hw2.py": "", "Copy of hw2.py": WORK},
    "and its notebook": {"hw2.py": WORK, "hw2.ipynb": notebook("!ls", WORK, "print(1)")},
    "and a scratch notebook": {"hw2.py": WORK, "hw2.ipynb": notebook("from hw2 import *", "tokenize('a')")},
    "and its zip": {"hw2.py": WORK, "hw2.zip": zipped({"hw2.py": WORK})},
    "BOM and CRLF": {"hw2.py": WORK.replace("\n", "\r\n").encode("utf-8-sig")},
    "UTF-16": {"hw2.py": WORK.encode("utf-16")},
    "UTF-16 with no mark": {"hw2.py": WORK.encode("utf-16-le")},
}


@pytest.mark.parametrize("form", FORMS)
def test_the_same_work_in_any_form(read, form):
    submission = read(FORMS[form])
    assert (submission.rejection, submission.files) == (None, {"hw2.py": WORK.encode()})
    assert (submission.notes, submission.writeups) == ([], {})


def test_a_kit_whose_notebook_was_used(read):
    assert run(read(KIT | {"hw2.ipynb": notebook(STARTER, WORK)}))["stem"]("cats") == "cat"


def test_a_starter_alone_is_graded(read):
    assert read(KIT).files["hw2.py"] == STARTER.encode()


def test_a_starter_with_only_members_filled_in_loses_to_real_work(read):
    submission = read({"hw2.py": STARTER.replace("Name, id", "A, 1"), "mine.py": WORK})
    assert submission.files["hw2.py"] == WORK.encode()
    assert "mine.py was graded as hw2.py" in notes(submission)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "empty"),
        ({"hw2.py": ""}, "hw2.py is empty"),
        ({"hw2.py": b"\xef\xbb\xbf \r\n"}, "hw2.py is empty"),
        ({"hw2.py": b"{\\rtf1 def tokenize"}, "not plain text"),
        ({"hw2.pdf": b"%PDF-1.4"}, "Found: hw2.pdf"),
        ({"hw2.rar": b"Rar!\0"}, "Found: hw2.rar"),
        ({"a.py": "x = 1", "b.py": "y = 2"}, "a.py, b.py"),
    ],
)
def test_nothing_to_grade(read, files, cause):
    assert cause in read(files).rejection


@pytest.mark.parametrize(
    "names", [("hw2.py", "hw2 (2).py"), ("v1/hw2.py", "v2/hw2.py"), ("a.py", "b.py"), ("hw2.py", "hw2.ipynb")]
)
def test_two_real_candidates_are_both_named(read, names):
    rejection = read({names[0]: WORK, names[1]: notebook(OTHER) if "ipynb" in names[1] else OTHER}).rejection
    assert all(name in rejection for name in names)


def test_one_name_twice_in_a_zip_is_two_candidates(read):
    assert "More than one" in read({"x.zip": zipped([("hw2.py", WORK), ("hw2.py", OTHER)])}).rejection


@pytest.mark.parametrize("draft", ["hw2_old.py", "backup/hw2.py", "hw2_final.py"])
def test_answers_that_are_passed_over_are_named(read, draft):
    submission = read({"hw2.py": WORK, draft: OTHER})
    assert submission.files["hw2.py"] == WORK.encode()
    assert draft in notes(submission)


def test_helpers_and_data_keep_their_place(read):
    files = {"hw2.py": "from engine.impl import *", "engine/impl.py": WORK, "data/x.txt": "x", "engine/__init__.py": ""}
    submission = read({f"work/{name}": text for name, text in files.items()} | {"utils (1).py": "x = 1"})
    assert submission.files == {name: text.encode() for name, text in (files | {"utils.py": "x = 1"}).items()}
    assert submission.notes == []


def test_a_zip_of_data_stays_a_zip_and_a_zip_of_helpers_is_unpacked(read):
    data = zipped({"words.txt": "a"})
    submission = read({"hw2.py": WORK, "words.zip": data, "helpers.zip": zipped({"utils.py": "x = 1"})})
    assert submission.files["words.zip"] == data
    assert submission.files["utils.py"] == b"x = 1"


def test_an_oddly_named_main_file_wins_over_its_helper_and_its_test(read):
    main = "from tok import tokenize\ndef stem(word):\n    return word\n"
    files = {"main.py": main, "tok.py": WORK.split("\n\n")[0], "test_tok.py": "from tok import tokenize\n"}
    assert read(files).files["hw2.py"] == main.encode()


@pytest.mark.parametrize("earlier", ["hw1.py", "HW1 (2).py", "hw1.ipynb"])
@pytest.mark.parametrize("name", ["hw2.py", "mine.py"])
def test_the_earlier_homework_is_a_helper(read, earlier, name):
    mine = f"import hw1\n{WORK}"
    submission = read({name: mine, earlier: notebook(OTHER) if "ipynb" in earlier else OTHER})
    assert submission.files["hw2.py"] == mine.encode()
    assert submission.files["hw1.py"].strip() == OTHER.encode().strip()


def test_the_earlier_homework_does_not_replace_an_untouched_starter(read):
    assert read({"hw2.py": STARTER, "hw1.py": WORK}).files["hw2.py"] == STARTER.encode()


def test_a_file_and_a_folder_never_share_a_path(read):
    files = read({"x.zip": zipped({"hw2.py": WORK, "a": "1", "a/b": "2", "hw2.py/c": "3"})}).files
    assert files["hw2.py"] == WORK.encode()
    assert not any(other.startswith(f"{name}/") for name in files for other in files)


@pytest.mark.parametrize("encoding", ["cp1252", "gbk"])
def test_a_stray_byte_in_a_comment(read, encoding):
    submission = read({"hw2.py": f"# coding: utf-8\n{WORK}# café\n".encode(encoding)})
    assert run(submission)["stem"]("cats") == "cat"
    assert submission.notes[0].place == "hw2.py, line 8"


@pytest.mark.parametrize("saved_as", ["gbk", "utf-8", "utf-16"])
def test_a_coding_line_is_honoured_only_when_true(read, saved_as):
    assert run(read({"hw2.py": "# -*- coding: gbk -*-\nx = '姚明'\n".encode(saved_as)}))["x"] == "姚明"


def test_an_adopted_assignment_keeps_its_other_modules(tmp_path, assignment):
    adopted = replace(assignment, settings=assignment.settings.model_copy(update={"parts": {"all": Part(points=1)}}))
    whole = read_one(write(tmp_path / "a", {"hw2.py": "a = 1", "stack.py": "b = 2"}), adopted)
    assert whole.files == {"hw2.py": b"a = 1", "stack.py": b"b = 2"}
    partial = read_one(write(tmp_path / "b", {"heap.py": "a = 1", "stack.py": "b = 2"}), adopted)
    assert partial.files == {"hw2.py": b"", "heap.py": b"a = 1", "stack.py": b"b = 2"}


def test_a_write_up_alone_can_still_be_marked(read):
    submission = read({"writeup.md": QUESTIONS + "Because."})
    assert submission.rejection is None
    assert "Because." in submission.writeups["writeup"]


@pytest.mark.parametrize(
    ("line", "members"),
    [
        ('MEMBERS = ["Mira, 001", "Zoë, 002"]', ["Mira, 001", "Zoë, 002"]),
        ('MEMBERS: list[str] = [\n  "Mira, 001",  # me\n  "Name, id",\n]\ndef broken(:', ["Mira, 001"]),
        ('MEMBERS = [("Mira", 1)]', ["Mira, 1"]),
        ('MEMBERS = "Mira, 001"', ["Mira, 001"]),
        ("MEMBERS = []", []),
    ],
)
def test_members(read, line, members):
    assert read({"hw2.py": f"{WORK}{line}\n"}).members == members
    assert read({"hw2.ipynb": notebook(line, WORK)}).members == members


def test_members_are_never_run(read):
    submission = read({"hw2.py": f"MEMBERS = [input()]\n{WORK}"})
    assert (submission.members, "could not be read" in notes(submission)) == ([], True)


def packed(files, homework="hw2.py", assignment="hw2"):
    manifest = Manifest.of(assignment, homework, ["Mira, 1"], {name: text.encode() for name, text in files.items()})
    return files | {"manifest.json": manifest.dump()}


def test_a_manifest_names_the_homework_and_the_members(read):
    submission = read({"x.zip": zipped(packed({"hw2.py": OTHER, "hw2.ipynb": notebook(WORK)}, "hw2.ipynb"))})
    assert submission.files["hw2.py"].strip() == WORK.encode().strip()
    assert (submission.members, submission.notes) == (["Mira, 1"], [])


def test_work_changed_after_packing_is_graded_with_a_note(read):
    submission = read(packed({"hw2.py": OTHER}) | {"hw2.py": WORK})
    assert submission.files["hw2.py"] == WORK.encode()
    assert "after packing" in notes(submission)


def test_a_stale_zip_does_not_win_over_the_work_beside_it(read):
    submission = read(KIT | {"hw2.py": WORK, "hw2.zip": zipped(packed({"hw2.py": OTHER}))})
    assert submission.files["hw2.py"] == WORK.encode()
    assert "hw2.zip/hw2.py" in notes(submission)


@pytest.mark.parametrize(
    "manifest",
    ["{", "[" * 9999, json.dumps({"format": 2, "assignment": "hw2"}), packed({}, assignment="hw1")["manifest.json"]],
)
def test_an_unusable_manifest_costs_nothing(read, manifest):
    submission = read({"hw2.py": WORK, "manifest.json": manifest})
    assert (submission.files["hw2.py"], len(submission.notes)) == (WORK.encode(), 1)


@pytest.mark.parametrize("name", ["hw2_2.py", "hw02.py", "hw2-final.py", "12345.py"])
def test_numbered_work_is_not_taken_for_another_homework(read, name):
    assert read({"hw2.py": STARTER, name: WORK}).files["hw2.py"] == WORK.encode()


def test_a_helper_that_can_be_imported_keeps_its_name(read):
    files = {"hw2.py": WORK, "deep_copy.py": "a = 1", "Utils.py": "b = 2", "pkg/__init__.py": ""}
    assert set(read(files).files) == set(files)
