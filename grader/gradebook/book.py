"""A course's gradebook: opening it, and reading what it keeps."""

import hashlib
from datetime import datetime
from pathlib import Path

from grader.course import Course
from grader.errors import UserError
from grader.files import refuse_to_replace, write_atomically
from grader.gradebook import history, storage
from grader.gradebook.database import Database
from grader.gradebook.facts import Change, ChangeKind, Student, WrittenFile
from grader.gradebook.handins import Work
from grader.gradebook.homework import Homework
from grader.gradebook.roster import Roster
from grader.gradebook.term import Term
from grader.result import Result
from grader.submission import Submission

FILE_NAME = "gradebook.sqlite"


class Gradebook:
    def __init__(self, course: Course) -> None:
        """Makes the file if there is none."""
        self.course = course
        self.database = Database(course.root / FILE_NAME)

    @classmethod
    def open_if_exists(cls, course: Course) -> "Gradebook | None":
        """None until the course has a roster."""
        book = cls(course) if (course.root / FILE_NAME).exists() else None
        return book if book and book.database.snapshot().has(Student) else None

    @classmethod
    def open(cls, course: Course) -> "Gradebook":
        if not (book := cls.open_if_exists(course)):
            raise UserError("This course has no roster yet. Import one, then grade: grader roster FILE")
        return book

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> "Gradebook":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def revision(self) -> int:
        return self.database.revision

    def term(self, revision: int | None = None) -> Term:
        """The grades as they stand, or as they stood after a change."""
        return Term(self.database, self.course, revision)

    def homework(self, name: str) -> Homework:
        homeworks = self.term().homeworks
        return homeworks.get(name) or homeworks[self.course.assignment(name).name]

    def roster(self) -> Roster:
        return Roster(self.database.snapshot().latest(Student, "key"))

    def user_ids(self) -> set[str]:
        return {student.canvas_id for student in self.roster().everyone if student.canvas_id}

    def changes(self, homework: str | None = None, after: int = 0) -> list[history.HistoryLine]:
        return history.of_course(self.database.snapshot(), homework, after)

    def submission(self, work: Work) -> Submission | None:
        """None for work from a gradebook of format 1, until its download is graded again."""
        return storage.get_submission(self.database, work.row)

    def file_names(self, work: Work) -> dict[str, int]:
        """The size of each file as it was handed in, by its path."""
        return {path: size for path, (_, size) in storage.get_manifest(self.database, work.row)["originals"].items()}

    def file(self, work: Work, path: str) -> bytes | None:
        listed = storage.get_manifest(self.database, work.row)["originals"].get(path)
        return storage.get_blob(self.database, listed[0]) if listed else None

    def writeups(self, work: Work) -> dict[str, str]:
        return dict(storage.get_manifest(self.database, work.row)["writeups"])

    def documents(self, work: Work) -> dict[str, list[str]]:
        return dict(storage.get_manifest(self.database, work.row)["documents"])

    def result(self, work: Work) -> Result:
        """As the judge gave it, with its tests."""
        return storage.get_result(self.database, work.result_key)

    def write_file(self, path: Path, content: bytes, overwrite: bool = False) -> None:
        """Writes a sheet or a zip, in the place only of one that a command wrote and nobody has changed."""
        if not overwrite:
            self.refuse_foreign(path)
        self.database.insert(WrittenFile(hashlib.sha256(content).hexdigest()))
        write_atomically(path, content)

    def refuse_foreign(self, path: Path) -> None:
        ours = path.is_file() and bool(self.database.select(WrittenFile, sha256=_sha256_of(path)))
        refuse_to_replace(path, ours=ours, advice="It is not as `grader` wrote it. Move it, or choose another name.")

    def predates_upgrade(self, path: Path) -> bool:
        """Whether a file is from the time of format 1, which kept no record of the files that it wrote."""
        upgrades = self.database.select(Change, number=1, kind=ChangeKind.MIGRATE)
        if not (upgrades and path.is_file()):
            return False
        return int(path.stat().st_mtime) <= datetime.fromisoformat(upgrades[0].at).timestamp()

    def note_written(self, path: Path) -> None:
        self.database.insert(WrittenFile(_sha256_of(path)))


def _sha256_of(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()
