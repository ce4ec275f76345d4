"""The files of a course that its suites may read, which is what a cluster is sent."""

import os
from collections.abc import Iterator
from pathlib import Path

from grader.batch.out_folder import STATE_FOLDER

_STAFFS = {"downloads", "kits", "out"}  # the folders that `init` keeps out of git
_MAX_DEPTH = 12  # links may go round in a circle


def course_files(root: Path, submissions: Path) -> list[Path]:
    """A suite may read any folder of the course. Loose files there, such as exports, count only if they are code."""
    folders = [path for path in root.iterdir() if path.is_dir() and path.name[0] != "." and path.name not in _STAFFS]
    graded = submissions.resolve()
    ignored = None if graded.is_relative_to(root / "assignments") else graded
    return sorted([*root.glob("*.py"), *(file for folder in folders for file in files_under(folder, ignored))])


def files_under(top: Path, ignored: Path | None = None) -> Iterator[Path]:
    for folder, children, names in os.walk(top, followlinks=True):
        path = Path(folder)
        is_output_or_venv = STATE_FOLDER in children or "pyvenv.cfg" in names
        if is_output_or_venv or path == ignored or len(path.parts) > len(top.parts) + _MAX_DEPTH:
            children.clear()
            continue
        never_read = {"__pycache__", "samples"} if "assignment.yaml" in names else {"__pycache__"}
        children[:] = [child for child in children if child not in never_read and not child.startswith(".")]
        files = (path / name for name in names if not name.startswith("."))
        yield from (file for file in files if file != ignored and file.is_file() and os.access(file, os.R_OK))
