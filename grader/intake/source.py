"""One student's uploads, and how they become a Submission."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from grader.course.assignment import Assignment
from grader.intake import manifest
from grader.intake.code import CodeFile
from grader.intake.folder import working_folder
from grader.intake.gather import File, gather
from grader.intake.homework import Chooser, looks_like_code
from grader.intake.limits import Allowances, Rejected
from grader.intake.members import read_members, tidy_members
from grader.intake.names import CODE_SUFFIXES, is_called, suffix
from grader.intake.script import read_code
from grader.intake.tree import DiskNode, Node
from grader.intake.writeups import has_named_writeup, read_writeups
from grader.result import Note
from grader.submission import Origin, Submission
from grader.text import shorten

MAX_NOTES = 20


@dataclass(frozen=True)
class Source:
    id: str
    assignment: Assignment
    nodes: Sequence[Node]
    origin: Origin = Origin()
    notes: Sequence[Note] = ()
    rejection: str | None = None

    def read(self, *, writeups: bool = True) -> Submission:
        """Never raises for a student's fault, which becomes the submission's `rejection`."""
        budget = Allowances()
        files: list[File] = []
        try:
            if self.rejection:
                raise Rejected(self.rejection)
            files = self._with_options(gather(self.nodes, budget))
            submission = self._read(files, budget, writeups)
        except Rejected as reason:
            submission = Submission(self.id, rejection=str(reason), notes=list(self.notes), origin=self.origin)
        return replace(submission, originals={str(file.path): file.data for file in files})

    def _read(self, files: list[File], budget: Allowances, with_writeups: bool) -> Submission:
        name = self.assignment.settings.file
        notes = list(self.notes)
        codes = read_codes(files, self.assignment, budget)
        packed, members = _packed(files, codes, self.assignment, notes)
        homework, remarks = (packed, []) if packed else Chooser(codes, self.assignment, budget).choose()
        if homework is None:
            homework = self._stand_in(files, codes)
        elif homework.fault:
            raise Rejected(homework.fault)
        elif not is_called(homework.path.name, self.assignment.module) and len(codes) > 1:
            remarks.append(Note(f"{homework.path} was graded as {name}."))

        folder, modules = working_folder(homework, files, codes, self.assignment)
        if self.assignment.settings.adopted and homework not in codes:  # its tests check which files there are
            del folder[name]
        notes += remarks + [note for code in modules.values() for note in code.notes]
        writeups, documents, remarks = read_writeups(files, codes, self.assignment) if with_writeups else ({}, {}, [])
        if not members:
            members, unreadable = read_members(homework.text)
            remarks += unreadable
        cells = {path: code.cells for path, code in modules.items() if code.cells}
        notes = (remarks + notes)[:MAX_NOTES]
        return Submission(self.id, folder, writeups, members, notes, cells, origin=self.origin, documents=documents)

    def _with_options(self, files: list[File]) -> list[File]:
        """Staff may try the model answer or a variant where it lies. Nobody else's files are filled in."""
        assignment, node = self.assignment, self.nodes[0] if len(self.nodes) == 1 else None
        if not assignment.settings.options or not isinstance(node, DiskNode):
            return files
        path = node.path.resolve()
        if not any(path.is_relative_to((assignment.folder / name).resolve()) for name in ("model", "variants")):
            return files
        places = [path / file.path if node.is_folder else path for file in files]
        return [
            File(file.path, assignment.read(place)) if place.suffix == ".py" and place.is_file() else file
            for file, place in zip(files, places, strict=True)
        ]

    def _stand_in(self, files: Sequence[File], codes: Sequence[CodeFile]) -> CodeFile:
        """An empty homework file, if something else that was handed in can still earn marks."""
        name = self.assignment.settings.file
        has_modules = bool(codes) and not any(part.functions for part in self.assignment.parts.values())
        if has_modules or (not codes and has_named_writeup(files, self.assignment)):
            beside = min(
                [code.path for code in codes] or [file.path for file in files], key=lambda path: len(path.parts)
            )
            return CodeFile(beside.with_name(name), "", b"", [Note(f"{name} was not handed in.")])
        if not files:
            raise Rejected(f"The submission is empty. Hand in {name}.")
        found = shorten(", ".join(str(file.path) for file in files), 300)
        raise Rejected(f"Found no {name}, and no file that could be it. Hand in a .py, .ipynb or .zip. Found: {found}")


def read_codes(files: Sequence[File], assignment: Assignment, budget: Allowances) -> list[CodeFile]:
    """The .py files and notebooks, and code saved under another extension if there is reason to look for it."""
    sources = [file for file in files if suffix(file.path.name) in CODE_SUFFIXES]
    for file in files:
        extension = suffix(file.path.name)
        is_named = extension in ("", ".txt", ".json") and is_called(file.path.name, assignment.module)
        is_alone = len(files) == 1 and not has_named_writeup(files, assignment)
        is_text = extension in ("", ".txt") and not sources and not has_named_writeup([file], assignment)
        if extension not in CODE_SUFFIXES and (is_named or is_alone or is_text) and looks_like_code(file.data):
            sources.append(file)
    return [read_code(file, assignment.settings.file, budget) for file in sources]


def _packed(
    files: Sequence[File], codes: Sequence[CodeFile], assignment: Assignment, notes: list[Note]
) -> tuple[CodeFile | None, list[str]]:
    """The homework and the members that a manifest names. What is amiss with it goes into `notes`."""
    found = sorted((file for file in files if file.path.name == manifest.NAME), key=lambda file: len(file.path.parts))
    if not found:
        return None, []
    try:
        packed = manifest.Manifest.load(found[0].data)
    except manifest.UnusableManifest as reason:
        notes.append(Note(f"{manifest.NAME} was ignored: {reason}."))
        return None, []
    if packed is None:
        return None, []
    root = found[0].path.parent
    inside = {str(file.path.relative_to(root)): file.data for file in files if file.path.is_relative_to(root)}
    if changed := packed.changed(inside):
        notes.append(Note(f"Changed or removed after packing, and graded as found: {shorten(', '.join(changed), 300)}"))
    members = tidy_members(packed.members)
    if packed.assignment.lower() not in (assignment.name.lower(), assignment.module.lower()):
        notes.append(Note(f"This was packed for {shorten(packed.assignment, 40)}, not for {assignment.name}."))
        return None, members
    # A manifest speaks only for what was packed with it, not for newer work that lies beside the zip.
    if any(
        not code.path.is_relative_to(root) or str(code.path.relative_to(root)) not in packed.files for code in codes
    ):
        return None, members
    return next((code for code in codes if code.path == root / PurePosixPath(packed.homework)), None), members
