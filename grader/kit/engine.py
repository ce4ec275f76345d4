"""The share of the engine that travels, in a kit or a Gradescope zip. It is an allow-list, and holds no course."""

import hashlib
import json
import sys
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from grader.intake.junk import is_junk
from grader.kit.student.listing import DISTRIBUTION

Files = dict[str, bytes]  # by relative POSIX path

_ENGINE = Path(__file__).parents[1]
_JUDGING = ["course", "intake", "judge", "report", "sandbox", "suite", "boundary"]
_STAFF_ONLY = {"report/class_page.py", "report/overview.py", "report/grades.py"}
_FOR_STUDENTS = [
    "kit/__init__.py",
    "kit/student",
    "cli/__init__.py",
    "cli/check.py",
    "cli/console.py",
    "cli/options.py",
]

_KIT_NEEDS = ["gradescope-utils", "jinja2", "msgpack", "packaging", "psutil", "pydantic", "pytest", "pyyaml", "rich"]
_KIT_NEEDS += ["typer", "tzdata"]


def engine_files(also: Iterable[str]) -> Files:
    """What judging needs, and these further modules and packages of grader/."""
    entries = [*_ENGINE.glob("*.py"), *(_ENGINE / name for name in [*_JUDGING, *also])]
    paths = {file.relative_to(_ENGINE).as_posix(): file for entry in entries for file in files_in(entry)}
    return {f"grader/{name}": file.read_bytes() for name, file in sorted(paths.items()) if name not in _STAFF_ONLY}


def kit_engine(libraries: Iterable[str]) -> tuple[Files, str]:
    """A project for pip, and its version, which changes with its content."""
    files = engine_files(_FOR_STUDENTS)
    declared = {str(canonicalize_name(Requirement(text).name)): text for text in metadata.requires("tokengrade") or ()}
    ours = [declared.get(name, name) for name in _KIT_NEEDS]
    ours.append("vermin>=1.9; python_version > '{}.{}'".format(*sys.version_info))
    version = f"{metadata.version('tokengrade')}+{hashlib.sha256(repr(files).encode()).hexdigest()[:8]}"
    project = f"""\
[build-system]
requires = ["flit_core>=3.9,<5"]
build-backend = "flit_core.buildapi"

[project]
name = "{DISTRIBUTION}"
version = "{version}"
description = "Checks and packs homework"
requires-python = ">=3.10"
classifiers = ["Private :: Do Not Upload"]
dependencies = {json.dumps(sorted({*ours, *libraries}), indent=4)}

[project.scripts]
grader = "grader.cli:main"

[tool.flit.module]
name = "grader"
"""
    return files | {"pyproject.toml": project.encode()}, version


def files_in(path: Path) -> Iterator[Path]:
    """A file, or all those below a folder, without caches, hidden files and editors' leftovers."""
    if path.is_dir():
        for child in sorted(path.iterdir()):
            if not is_junk(child.name):
                yield from files_in(child)
    elif path.is_file():
        yield path
