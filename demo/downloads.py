"""The files that a TA would download from Canvas for a sample class."""

import csv
import io
import random
import zipfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from demo.answers import ANSWERS
from demo.writeups import FORMS, Files

ASSIGNMENTS = Path(__file__).parents[1] / "assignments"
FAMILY_NAMES = ["Abara", "Bauer", "Chowdhury", "Díaz", "Eriksen", "Fong", "Haddad", "Ito", "Kowalski", "Lam", "Mensah"]
FAMILY_NAMES += ["Nguyen", "O'Neill", "Park", "Rossi", "Singh", "Tan", "Usman", "Vega", "Wong", "Yilmaz", "Zhou", "Ng"]
GIVEN_NAMES = ["Ada", "Ben", "Carmen", "Dev", "Elif", "Farah", "Gus", "Hana", "Ivan", "Jia", "Kofi", "Lena", "Mateo"]
GIVEN_NAMES += ["Noor", "Omar", "Priya", "Quinn", "Rui", "Seán", "Tomas", "Uma", "Vik", "Wei", "Yuki", "Zoë"]
UNUSUAL_NAMES = {3: "陳, 大文", 8: "Fernández de Córdoba y Álvarez de Toledo, María de los Ángeles", 13: "歐陽, 詠詩"}
HW1_SAMPLES = ["all-parts-right", "string-replace", "small-slips", "ignores-counts", "string-replace", "syntax-error"]
HW2_SAMPLES = ["all-right/hw2", "closing-quotes", "rank-zero", "closing-quotes", "core-only/hw2", "eats-periods"]


@dataclass(frozen=True)
class Student:
    name: str
    id: int
    section: str
    group: str


def students(size: int, group_size: int) -> list[Student]:
    def student(number: int) -> Student:
        usual = f"{FAMILY_NAMES[number % len(FAMILY_NAMES)]}, {GIVEN_NAMES[number * 7 % len(GIVEN_NAMES)]}"
        group = number // group_size
        return Student(UNUSUAL_NAMES.get(number, usual), 5000 + number, f"L{1 + group % 2}", f"Team {group + 1}")

    return [student(number) for number in range(size)]


def write_downloads(folder: Path, size: int, group_size: int = 2) -> None:
    everyone = students(size, group_size)
    write_class_lists(folder, everyone)
    write_hw1(folder, everyone[::group_size], samples("hw1", HW1_SAMPLES))
    write_hw2(folder, everyone[::group_size], samples("hw2", HW2_SAMPLES))


def write_class_lists(folder: Path, everyone: list[Student]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    _write_sheet(
        folder / "Grades.csv",
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Homework 1 (7001)", "Homework 2 (7002)"],
        [["    Points Possible", "", "", "", "", 100, 100]]
        + [[each.name, each.id, f"20{each.id}", f"u{each.id}", each.section, "", ""] for each in everyone],
    )
    _write_sheet(
        folder / "groups.csv",
        ["name", "canvas_user_id", "login_id", "sections", "group_name"],
        [[each.name, each.id, f"u{each.id}", each.section, each.group] for each in everyone],
    )


def write_hw1(folder: Path, uploaders: list[Student], codes: list[bytes]) -> None:
    """The last group hands in nothing."""
    _write_download(folder / "hw1.zip", uploaders[:-1], lambda number: {"hw1.py": _own_copy(codes, number)})


def write_hw2(folder: Path, uploaders: list[Student], codes: list[bytes]) -> None:
    """The groups take turns at each form of write-up."""

    def files_of(number: int) -> Files:
        choose = random.Random(number)
        answers = {heading: choose.choices(texts, [3, 1])[0] for heading, texts in ANSWERS.items()}
        return FORMS[number % len(FORMS)](answers, _own_copy(codes, number))

    _write_download(folder / "hw2.zip", uploaders, files_of)


def _write_download(path: Path, uploaders: list[Student], files_of: Callable[[int], Files]) -> None:
    """The second group is late."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as download:
        for number, student in enumerate(uploaders):
            group = student.group.lower().replace(" ", "") + ("_LATE" if number == 1 else "")
            for place, (name, content) in enumerate(files_of(number).items()):
                download.writestr(f"{group}_{student.id}_{student.id * 100 + place}_{name}", content)


def samples(homework: str, names: list[str]) -> list[bytes]:
    return [(ASSIGNMENTS / homework / "samples" / f"{name}.py").read_bytes() for name in names]


def _own_copy(codes: list[bytes], number: int) -> bytes:
    return codes[number % len(codes)] + f"\n# Sample hand-in {number + 1}\n".encode()


def _write_sheet(path: Path, header: list[str], rows: Iterable[Iterable[object]]) -> None:
    text = io.StringIO()
    csv.writer(text).writerows([header, *rows])
    path.write_bytes(text.getvalue().encode())
