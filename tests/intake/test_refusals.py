import os
import random
import stat
import zipfile

import pytest

from grader.intake import find, limits
from tests.intake.hand_ins import WORK, notebook, write, zipped


def link(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


def nested(depth):
    return zipped({"x.zip": nested(depth - 1)} if depth else {"hw2.py": WORK})


def with_work(name, content="x"):
    return lambda: zipped({"hw2.py": WORK, name: content})


BAD = {
    "parent": (with_work("../x.py"), "outside"),
    "parent further in": (with_work("a\\..\\..\\x.py"), "outside"),
    "absolute": (with_work("/tmp/x.py"), "outside"),
    "drive": (with_work("C:\\x.py"), "outside"),
    "link": (with_work(link("x.py"), "../other"), "link"),
    "deep": (with_work("a/" * 5000 + "x"), "deep"),
    "long": (with_work("a" * 300), "long"),
    "big": (lambda: zipped({"hw2.py": WORK, "x": bytes(limits.MAX_BYTES)}), "50 MB"),
    "many": (lambda: zipped({f"{number}.py": "" for number in range(1001)}), "1,000 files"),
    "nested": (lambda: nested(3), "other zips"),
    "bzip2": (lambda: zipped({"hw2.py": WORK}, zipfile.ZIP_BZIP2), "unusual"),
    "cut short": (lambda: zipped({"hw2.py": WORK})[:-20], "damaged"),
    "empty": (lambda: b"", "damaged"),
}


@pytest.mark.parametrize("kind", BAD)
def test_a_bad_zip_is_refused_alone(tmp_path, assignment, kind):
    make, cause = BAD[kind]
    bad, good = (s.read() for s in find(write(tmp_path / "class", {"a.zip": make(), "b.py": WORK}), assignment))
    assert cause in bad.rejection
    assert (bad.files, good.rejection) == ({}, None)


def test_junk_counts_toward_no_limit(read):
    junk = {f".venv/lib/{number}.py": "" for number in range(3000)} | {link(".venv/bin/python"): "/usr/bin/python"}
    data = zipped({"hw2.py": WORK, ".git/pack": bytes(limits.MAX_BYTES + 1)} | junk)
    assert read({"x.zip": data}).files == {"hw2.py": WORK.encode()}


def test_a_huge_listing_is_refused_before_it_is_read(read, monkeypatch):
    monkeypatch.setattr("grader.intake.tree.MAX_ZIP_ENTRIES", 1000)
    assert "lists more than" in read({"x.zip": zipped({f".git/{n}": "" for n in range(1001)})}).rejection


def test_a_zip_that_understates_a_size_is_not_believed(read):
    data = bytearray(zipped({"hw2.py": WORK + "#" * 1_000_000}))
    size = data.rindex(b"PK\1\2") + 24
    data[size : size + 4] = (10).to_bytes(4, "little")
    assert "damaged" in read({"x.zip": bytes(data)}).rejection


@pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
def test_links_and_pipes_on_disk_are_never_opened(tmp_path, assignment):
    folder = write(tmp_path / "class", {"a/x.txt": "", "d/hw2.py": WORK, "e.py": WORK})
    (folder / "a/hw2.py").symlink_to(folder / "e.py")
    (folder / "b").symlink_to(folder / "d")
    os.mkfifo(folder / "c.py")
    (folder / "d/.venv").symlink_to(folder)
    assert [source.read().rejection is None for source in find(folder, assignment)] == [False] * 3 + [True] * 2


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("x.zip", zipped({"a/hw2.py": WORK, "a/in.zip": zipped({"作业.py": WORK})}, zipfile.ZIP_STORED)),
        ("x.zip", zipped({"hw2.py": WORK, "writeup.md": "a"})),
        ("hw2.ipynb", notebook("%time x = 1\n!ls", "MEMBERS = ['a']", WORK).encode()),
    ],
    ids=["stored", "deflated", "notebook"],
)
def test_corrupted_bytes_never_raise(tmp_path, assignment, name, data):
    rng = random.Random(1)
    for _ in range(400):
        damaged = bytearray(data)
        for _ in range(rng.randint(1, 4)):
            damaged[rng.randrange(len(damaged))] = rng.randrange(256)
        (source,) = find(write(tmp_path, {name: bytes(damaged)}) / name, assignment)
        submission = source.read()
        assert submission.rejection or "hw2.py" in submission.files
