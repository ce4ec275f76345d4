import random
import re
from datetime import datetime, timezone

import pytest

from grader.errors import UserError
from grader.intake import find
from grader.submission import Person
from tests.intake.hand_ins import OTHER, WORK, write, zipped


@pytest.fixture(params=["zip", "folder", "folder in a zip", "zip in a folder"])
def download(request, tmp_path_factory, assignment):
    def read(files, **options):
        folder = tmp_path_factory.mktemp("download")
        if request.param == "folder in a zip":
            files = {f"export/{name}": content for name, content in files.items()}
        write(folder, files if request.param == "folder" else {"all.zip": zipped(files)})
        path = folder if request.param.endswith("folder") else folder / "all.zip"
        return {source.id: source.read() for source in find(path, assignment, **options)}

    return read


def test_canvas(download):
    found = download(
        {
            "quillmira_4101_90210_hw2-1.py": WORK,
            "quillmira_4101_90211_my_utils-1.py": "x = 1",
            "quillmira_4101_90212_words-0f8fad5b-d9cb-469f-a165-70867728950e.txt": "a",
            "quillmira_4101_90213_writeup-2.md": "Because.",
            "dormézoë_LATE_4102_90214_my tok (2).py": WORK,
            "team7_4103_90215_hw2.zip": zipped({"hw2/hw2.py": WORK}),
            "bad_4104_90216_hw2.zip": zipped({"../hw2.py": WORK}),
            "typist_4105_text.html": "<p>def tokenize",
            "LATE_anon_k3Zp9_90217_hw2.py": WORK,
            "by-email.py": WORK,
        }
    )
    facts = {id: (s.origin.user_id, s.origin.late, s.files.get("hw2.py") == WORK.encode()) for id, s in found.items()}
    assert facts == {
        "quillmira_4101": ("4101", False, True),
        "dormézoë_4102": ("4102", True, True),
        "team7_4103": ("4103", False, True),
        "bad_4104": ("4104", False, False),
        "typist_4105": ("4105", False, False),
        "anon_k3Zp9": (None, True, True),
        "by-email": (None, False, True),
    }
    mira = found["quillmira_4101"]
    assert (mira.files["my_utils.py"], mira.files["words.txt"], mira.writeups) == (
        b"x = 1",
        b"a",
        {"writeup": "Because."},
    )
    assert len(mira.origin.uploads) == 4
    assert "text or URL entry" in found["typist_4105"].rejection


def test_a_late_upload_keeps_the_id_and_replaces_the_earlier_one(download):
    early, late = {"mira_4101_90210_hw2.py": OTHER}, {"mira_LATE_4101_90299_hw2-1.py": WORK}
    assert list(download(early)) == list(download(late)) == list(both := download(early | late)) == ["mira_4101"]
    assert both["mira_4101"].files["hw2.py"] == WORK.encode()
    assert both["mira_4101"].notes


@pytest.mark.parametrize(
    ("name", "roster", "user"),
    [
        ("team_7_4101_90210_01_tok.py", {"4101"}, "4101"),
        ("team_7_4101_90210_01_tok.py", {"7"}, "7"),
        ("team_7_4101_90210_01_tok.py", (), "4101"),
        ("team_7_4101_90210_01_tok.py", {"7", "4101"}, None),
        ("team_7_4101_90210_01_tok.py", {"5"}, None),
        ("team_7_LATE_4101_90210_2_tok.py", {"7", "90210", "4101"}, "4101"),
        ("12_4101_90210_tok.py", {"12", "4101"}, "4101"),
        ("mira_4101_90210_20310304_tok.py", (), "4101"),
        ("anon_41015_90210_tok.py", {"41015"}, "41015"),
    ],
)
def test_ambiguous_names(download, name, roster, user):
    found = download({name: WORK, "zed_4999_90999_hw2.py": WORK}, user_ids=roster)
    assert next(iter(found.values())).origin.user_id == user


def test_any_canvas_name_finds_its_student(tmp_path, assignment):
    rng = random.Random(2)

    def words(pieces):
        return "_".join(rng.choices(pieces, k=rng.randint(1, 4)))

    expected, files = {}, {}
    for user in map(str, range(4000, 4500)):
        expected[user] = rng.random() < 0.3
        name = words(["team", "7", "12", "zoë", "姚明", "late", "anon", "text", ""])
        file = words(["hw2", "01", "2", "77", "my tok (2)", "LATE", "link", "-1", "作业", "a.b"])
        files[f"{name}{'_LATE' * expected[user]}_{user}_{rng.randrange(10**5, 10**6)}_{file}.py"] = WORK
    sources = find(write(tmp_path, {"all.zip": zipped(files)}) / "all.zip", assignment, user_ids=set(expected))
    assert {source.origin.user_id: source.origin.late for source in sources} == expected
    assert all(source.read().files == {"hw2.py": WORK.encode()} for source in sources)


def test_no_name_gives_an_unsafe_id_or_path(tmp_path, assignment):
    rng = random.Random(3)
    pieces = [
        "_",
        "_1_2_",
        "_31_5_",
        "LATE",
        "anon",
        ".",
        "..",
        "/",
        "\\",
        "é" * 70,
        "A",
        "a",
        ".py",
        ".zip",
        " ",
        "\n",
        "C:",
    ]
    for _ in range(150):
        names = [f"s_{n}_9_{''.join(rng.choices(pieces, k=rng.randint(1, 4)))}" for n in range(1, 9)]
        names += ["".join(rng.choices(pieces, k=rng.randint(1, 6))) for _ in range(4)]
        path = write(tmp_path, {"all.zip": zipped(dict.fromkeys(names, WORK))}) / "all.zip"
        sources = find(path, assignment, layout="class", on_duplicate="both")
        assert len({source.id.casefold() for source in sources}) == len(sources)
        for source in sources:
            assert re.fullmatch(r"[^./\\:\n][^/\\:\n]*", source.id) and len(source.id.encode()) < 255
            assert not any({"", ".", ".."} & set(name.split("/")) for name in source.read().files)


METADATA = """---
submission_501:
  :submitters:
  - :name: Mira Quill
    :sid: 00412
    :email: mira@example.edu
  - :name: Zoë
    :sid:
    :email: zoe@example.edu
  :created_at: 2031-03-05 06:10:05.120000000 Z
  :results:
    output: !binary |-
      /w==
    tests:
    - output: 'one
        ...

'
  :history:
  - :created_at: 2031-03-09 18:00:00.000000000 Z
    :id: 498
...
submission_502:
  :submitters:
  - {":name": Gone, ":sid": null}
submission_503:
  :submitters: []
"""


def test_gradescope(download):
    files = {"submission_501/src/hw2.py": WORK, "submission_503/x.zip": zipped({"/hw2.py": WORK})}
    found = download(files | {"submission_metadata.yml": METADATA.replace("\n", "\r\n")})
    assert list(found) == ["Gone_502", "Mira-Quill+Zoë_501", "submission_503"]
    gone, group, bad = found.values()
    assert group.files == {"hw2.py": WORK.encode()}
    assert group.origin.people == (
        Person("Mira Quill", "00412", "mira@example.edu"),
        Person("Zoë", "", "zoe@example.edu"),
    )
    assert group.origin.submitted_at == datetime(2031, 3, 5, 6, 10, 5, 120000, timezone.utc)
    assert ("no folder" in gone.rejection, "outside" in bad.rejection) == (True, True)


@pytest.mark.parametrize("metadata", ["", "a: [", "submission_1: 3"])
def test_broken_metadata_is_named(download, metadata):
    with pytest.raises(UserError, match=r"submission_metadata\.yml"):
        download({"submission_1/hw2.py": WORK, "submission_metadata.yml": metadata})


def test_a_students_folder_cannot_pass_for_the_download(tmp_path, assignment):
    files = {"a/submission_metadata.yml": METADATA, "a/submission_501/hw2.py": WORK, "b.py": WORK}
    assert [source.id for source in find(write(tmp_path / "class", files), assignment)] == ["a", "b"]


def test_a_classmates_clear_name_does_not_settle_a_groups_unclear_one(download):
    found = download({"zed_7_9021_hw2.py": WORK, "team_7_4101_90210_hw2.py": OTHER}, user_ids={"7", "4101"})
    assert [submission.origin.user_id for submission in found.values()] == [None, "7"]
