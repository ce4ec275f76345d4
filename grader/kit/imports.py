"""What a course's own code imports: more of the course, or libraries that have to be installed."""

import sys
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from grader.imports import files_run, imports_of


def course_modules(file: Path, root: Path) -> Iterator[Path]:
    """The files under `root` that the imports of `file` run. The engine is no part of a course."""
    for statement in imports_of(file):
        if statement.package != "grader":
            yield from files_run(statement, file, [root])


def libraries_imported(files: Iterable[Path]) -> set[str]:
    """The installed distributions that these files import."""
    files = list(files)
    modules = {statement.package for file in files for statement in imports_of(file)}
    modules -= {*sys.stdlib_module_names, "", "grader", "pytest", "gradescope_utils"}
    modules -= {name for file in files for name in (file.stem, file.parent.name)}
    providers = metadata.packages_distributions() if modules else {}
    return {name for module in modules for name in providers.get(module, ())} - {"tokengrade"}
