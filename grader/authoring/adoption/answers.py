"""The course's own versions of the homework: the solution that was given, and any that lie in the suite."""

import posixpath
from collections.abc import Collection, Mapping
from pathlib import Path

from grader.authoring.adoption.broken import Files
from grader.errors import UserError
from grader.kit.engine import files_in

MAX_VERSIONS = 8


def as_a_hand_in(solution: Path | None, test_files: Collection[str]) -> Files:
    """The files of a solution that is a hand-in and nothing more. A copy of the whole project says nothing."""
    files = _read(solution) if solution else {}
    has_tests = not set(map(posixpath.basename, files)).isdisjoint(map(posixpath.basename, test_files))
    return {} if has_tests else files


def read_solution(solution: Path, suite: Path, places: Mapping[str, str], test_files: Collection[str]) -> Files:
    """As a student would hand it in: with its own helpers, but not the suite's. A lone file may have any name."""
    files = _read(solution)
    wanted = [name for name in places if name.endswith(".py")]
    if solution.is_file() and len(wanted) == 1:
        return {wanted[0]: solution.read_bytes()}
    found = {}
    for name, place in places.items():
        if own_name := next((each for each in (name, place, posixpath.basename(name)) if each in files), None):
            found[name] = files.pop(own_name)
    if missing := [name for name in wanted if name not in found]:
        raise UserError(f"{solution} lacks {missing[0]}. Give --solution a folder with all of: {', '.join(places)}.")
    helpers = [name for name in as_a_hand_in(solution, test_files) if name in files and not (suite / name).exists()]
    return {name: files[name] for name in helpers} | found


def versions_in(suite: Path, places: Mapping[str, str]) -> dict[str, Files]:
    """By their folders: the files that lie where a hand-in goes, and each other folder that has all their names."""
    wanted = [name for name in places if name.endswith(".py")]
    versions: dict[str, Files] = {}
    for folder in [None, *sorted(path for path in suite.rglob("*") if path.is_dir())]:
        paths = {name: folder / name if folder else suite / place for name, place in places.items()}
        files = {name: path.read_bytes() for name, path in paths.items() if path.is_file()}
        if all(name in files for name in wanted) and files not in versions.values():
            versions[paths[wanted[0]].relative_to(suite).as_posix()] = files
    return dict(list(versions.items())[:MAX_VERSIONS])


def _read(path: Path) -> dict[str, bytes]:
    if not path.exists():
        raise UserError(f"{path} does not exist. Give --solution a right answer: its one file, or its folder.")
    top = path if path.is_dir() else path.parent
    return {file.relative_to(top).as_posix(): file.read_bytes() for file in files_in(path)}
