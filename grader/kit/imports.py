"""What a course's own code imports: more of the course, or libraries that have to be installed."""

import ast
import sys
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from grader.intake.code import parse
from grader.intake.encoding import decode


def imported_by(file: Path) -> Iterator[tuple[int, str]]:
    """Each module that the file may import, after the number of dots before its name."""
    tree = parse(decode(file.read_bytes())) if file.suffix == ".py" else None
    for node in ast.walk(tree) if tree else ():
        if isinstance(node, ast.Import):
            yield from ((0, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((node.level, f"{node.module or ''}.{alias.name}".strip(".")) for alias in node.names)


def course_modules(file: Path, root: Path) -> Iterator[Path]:
    """The files under `root` that the imports of `file` run, with the `__init__.py` of each package on the way."""
    for level, name in imported_by(file):
        path = file.parents[level - 1] if level else root
        for step in () if name.partition(".")[0] == "grader" and not level else name.split("."):
            path = path / step
            yield from (found for found in (path / "__init__.py", path.with_name(f"{step}.py")) if found.is_file())


def libraries_imported(files: Iterable[Path]) -> set[str]:
    """The installed distributions that these files import."""
    files = list(files)
    modules = {name.partition(".")[0] for file in files for level, name in imported_by(file) if not level}
    modules -= {*sys.stdlib_module_names, "grader", "pytest", "gradescope_utils"}
    modules -= {name for file in files for name in (file.stem, file.parent.name)}
    providers = metadata.packages_distributions() if modules else {}
    return {name for module in modules for name in providers.get(module, ())} - {"tokengrade"}
