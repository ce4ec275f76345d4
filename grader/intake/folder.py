"""The folder in which a student's code will run: the homework under its set name, and the rest around it."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from grader.course.assignment import Assignment
from grader.intake.code import CodeFile
from grader.intake.gather import File
from grader.intake.names import is_called, is_other_homework, module_name


def working_folder(
    homework: CodeFile, files: Sequence[File], codes: Sequence[CodeFile], assignment: Assignment
) -> tuple[dict[str, bytes], dict[str, CodeFile]]:
    """Every file's content by its path, and those of the files that are Python modules."""
    home = homework.path.parent
    modules = {PurePosixPath(assignment.settings.file): homework}
    # Under an adopted assignment, a lone file of another name may be one of its other modules.
    keeps_name = not any(part.functions for part in assignment.parts.values())
    others = [code for code in codes if code is not homework or keeps_name]
    imported = {name for code in codes for name in code.imports} if others else set()
    spellings = {name.lower(): name for name in sorted(imported)}
    # The nearest file keeps a path that two want, and a real name wins over a restored one.
    for code in sorted(others, key=lambda code: (-_shared(code.path, home), not code.path.stem.isidentifier())):
        name = module_name(code.path.name)
        if name not in imported and (code.path.stem != name or is_other_homework(code.path.name, assignment.module)):
            name = spellings.get(name.lower(), name)  # `HW1 (2).py` is what `import hw1` means
        path = _placed(code.path, home)
        is_script = not (code.cells or code.fault) or code.path.suffix == ".py"
        if is_script or name in imported:
            modules.setdefault(path.with_name(f"{name}.py") if name.isidentifier() else path, code)

    contents = {path: code.data for path, code in modules.items()}
    for name, data in homework.written_files.items():
        contents.setdefault(PurePosixPath(name), data)
    code_paths = {code.path for code in codes}
    for file in sorted(files, key=lambda file: -_shared(file.path, home)):
        if file.path not in code_paths:
            contents.setdefault(_placed(file.path, home), file.data)

    # A file cannot share its path with a folder, and a package must not hide the homework.
    folder: dict[str, bytes] = {}
    taken: set[PurePosixPath] = set()
    for path, data in contents.items():
        hides = path.name == "__init__.py" and len(path.parts) == 2 and is_called(path.parts[0], assignment.module)
        if not hides and path not in taken and not any(str(parent) in folder for parent in path.parents):
            folder[str(path)] = data
            taken.update(path.parents)
    return folder, {str(path): code for path, code in modules.items() if str(path) in folder}


def _shared(path: PurePosixPath, home: PurePosixPath) -> int:
    """How many folders a file's path has in common with the homework's."""
    folders = path.parts[:-1]
    differing = (depth for depth, (ours, theirs) in enumerate(zip(folders, home.parts, strict=False)) if ours != theirs)
    return next(differing, min(len(folders), len(home.parts)))


def _placed(path: PurePosixPath, home: PurePosixPath) -> PurePosixPath:
    """A file from above the homework comes down beside it, and a zip is unpacked where it lay."""
    folders = path.parts[_shared(path, home) : -1]
    return PurePosixPath(*(name for name in folders if not name.lower().endswith(".zip")), path.name)
