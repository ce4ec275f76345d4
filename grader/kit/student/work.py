"""A student's work, as it lies in a kit. `check` and `pack` both judge the very zip that would be handed in."""

import tempfile
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from grader.course import Assignment
from grader.errors import UserError
from grader.intake import manifest, read_one
from grader.intake.code import CodeFile
from grader.intake.gather import File, gather
from grader.intake.homework import Chooser
from grader.intake.limits import Allowances, Rejected
from grader.intake.members import read_members, tidy_members
from grader.intake.names import CODE_SUFFIXES, is_called, suffix
from grader.intake.source import read_codes
from grader.intake.tree import DiskNode, Node
from grader.kit.student.archive import as_text, zipped
from grader.kit.student.listing import KitListing
from grader.result import Note
from grader.submission import Submission
from grader.suite.answers import RECORD_NAME


@dataclass(frozen=True)
class Kit:
    assignment: Assignment
    listing: KitListing

    @classmethod
    def find(cls, folder: Path | None = None) -> "Kit":
        """The kit in `folder`, or else the nearest one upward from here."""
        for root in [folder.resolve()] if folder else [Path.cwd(), *Path.cwd().parents]:
            if (root / "assignment.yaml").is_file() and any((root / name).exists() for name in (RECORD_NAME, "engine")):
                listing = KitListing.read(root)
                return cls(replace(Assignment.load(root), name=listing.assignment), listing)
        raise UserError(f"{folder or Path.cwd()} is not a kit. Unzip the kit, and go to the folder that has README.md.")

    @property
    def folder(self) -> Path:
        return self.assignment.folder


@dataclass(frozen=True)
class PackedWork:
    homework: str  # the file that is graded
    files: dict[str, bytes]
    archive: bytes
    submission: Submission


def read_work(kit: Kit, file: Path | None = None, members: list[str] | None = None) -> PackedWork:
    """`file` is the homework, where there is a choice, and may lie anywhere. `members` replace those that it names."""
    budget = Allowances()
    try:
        files = [found for found in gather([_WithoutKitData(kit.folder, kit)], budget) if not _was_packed(found)]
        files, notes = _with_work_from_starter(files, kit)
        if file:
            files, chosen = _with_homework(files, file, kit)
            homework = _as_code(chosen, kit, budget)
        else:
            homework, remarks = _choose(files, kit, budget)
            notes += remarks
    except Rejected as reason:
        raise UserError(f"{kit.folder}: {reason}") from None
    name = as_text(str(homework.path))
    packed = [each for each in files if each.path == homework.path or not _is_unused(each, kit)]
    contents = {as_text(str(each.path)): each.data for each in packed}
    named = tidy_members(members) if members else read_members(homework.text)[0]
    archive = zipped(
        {**contents, manifest.NAME: manifest.Manifest.of(kit.assignment.name, name, named, contents).dump()}
    )
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "work.zip").write_bytes(archive)
        submission = read_one(Path(folder, "work.zip"), kit.assignment, name)
    if submission.rejection:
        raise UserError(submission.rejection)
    return PackedWork(name, contents, archive, replace(submission, notes=list(dict.fromkeys(notes + submission.notes))))


class _WithoutKitData(DiskNode):
    """The kit's data and pictures are not handed in, and count toward no limit. The starter's files are."""

    def __init__(self, path: Path, kit: Kit) -> None:
        super().__init__(path)
        self._kit = kit

    def children(self) -> list[Node]:
        nodes = [_WithoutKitData(self.path / child.name, self._kit) for child in super().children()]
        return [node for node in nodes if not node._is_kit_data()]

    def _is_kit_data(self) -> bool:
        name, listing = as_text(self.path.relative_to(self._kit.folder).as_posix()), self._kit.listing
        is_given = name in listing.files and f"starter/{name}" not in listing.files and not name.endswith(".ipynb")
        return is_given and name != "assignment.yaml" and listing.gave(name, self.read())  # that marks a kit's folder


def _with_work_from_starter(files: list[File], kit: Kit) -> tuple[list[File], list[Note]]:
    """Some students write in starter/. That work counts unless they have also changed the file that it is a copy of."""
    by_name, notes = {str(file.path): file for file in files}, []
    for copy in (name for name in kit.listing.files if name.startswith("starter/") and (kit.folder / name).is_file()):
        name, content = copy.removeprefix("starter/"), (kit.folder / copy).read_bytes()
        beside = by_name.get(name)
        if kit.listing.gave(copy, content) or (beside and beside.data == content):
            continue
        if beside and not kit.listing.gave(name, beside.data):
            notes.append(Note(f"You have changed both {name} and {copy}. Only {name} is checked and packed."))
        else:
            by_name[name] = File(PurePosixPath(name), content)
            notes.append(Note(f"Your work is in {copy}, so that is what is checked and packed, as {name}."))
    return list(by_name.values()), notes


def _was_packed(file: File) -> bool:
    """What is in an earlier zip, or in the kit's own, is older than the work beside it."""
    return str(file.path) == manifest.NAME or any(folder.suffix.lower() == ".zip" for folder in file.path.parents)


def _is_unused(file: File, kit: Kit) -> bool:
    """A starter that was never touched. A helper module that came with the kit is still needed."""
    assignment, name = kit.assignment, str(file.path)
    is_starter = is_called(name, assignment.module) or any(part.file == name for part in assignment.parts.values())
    return is_starter and kit.listing.gave(name, file.data)


def _choose(files: list[File], kit: Kit, budget: Allowances) -> tuple[CodeFile, list[Note]]:
    assignment = kit.assignment
    touched = [file for file in files if not _is_unused(file, kit) or str(file.path) == assignment.settings.file]
    codes = read_codes(touched, assignment, budget)
    try:
        homework, notes = Chooser(codes, assignment, budget).choose()
    except Rejected as reason:
        raise UserError(f"{reason} Remove the other, or say which: --file NAME") from None
    if homework is None:
        raise UserError(f"{kit.folder} has no {assignment.settings.file}. There is a fresh copy in starter/.")
    return homework, notes


def _with_homework(files: list[File], path: Path, kit: Kit) -> tuple[list[File], File]:
    """The files without the rivals of this one, and this one."""
    inside = path.resolve().is_relative_to(kit.folder)
    name = PurePosixPath(path.resolve().relative_to(kit.folder).as_posix() if inside else path.name)
    chosen = next((file for file in files if inside and file.path == name), None)
    chosen = chosen or File(PurePosixPath(path.name), path.read_bytes())
    module = kit.assignment.module
    rivals = [file for file in files if suffix(file.path.name) in CODE_SUFFIXES and is_called(file.path.name, module)]
    return [chosen, *(file for file in files if file.path != chosen.path and file not in rivals)], chosen


def _as_code(file: File, kit: Kit, budget: Allowances) -> CodeFile:
    if codes := read_codes([file], kit.assignment, budget):
        return codes[0]
    raise UserError(f"{file.path} is neither a .py file nor a notebook.")
