"""Which files hold the tests, which runner they are written for, and what points they state."""

import ast
import fnmatch
import posixpath
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from grader.errors import UserError
from grader.imports import imports_of, read_tree, with_imported_files
from grader.own_runner import OwnRun
from grader.report.wording import listed

_PATTERNS = ["test_*.py", "test*.py", "*_test.py", "*_tests.py", "*test*.py", "Test*.py", "*Test*.py"]
_POINTS = re.compile(r"(?:[\w.]+\.)?(?:points?|weight|score|max_score)(?:\((\d+\.?\d*)\)|_(\d+))")
_HIDDEN = re.compile(r"hidden|private|secret", re.IGNORECASE)


@dataclass(frozen=True)
class TestFiles:
    folder: str
    pattern: str
    names: list[str]

    @property
    def hidden(self) -> list[str]:
        """Those whose path says that students should not see them."""
        return [name for name in self.names if _HIDDEN.search(name)]


def locate_tests(suite: Path, given: str | None, seen: OwnRun) -> TestFiles:
    """`given` is the folder or file that the instructor named. Without it, what the suite's runner looked at counts."""
    with_tests = [path.relative_to(suite).as_posix() for path in sorted(suite.rglob("*.py")) if _has_tests(path)]
    if given is None and seen.discoveries and len(set(seen.discoveries)) == 1:
        folder, pattern = seen.discoveries[0]
        if names := _matching(with_tests, folder, pattern):
            return TestFiles(folder, pattern, names)
    ran = {*seen.collected, *(id.partition("::")[0] for id in seen.verdicts)}
    names = [name for name in with_tests if name == given or _is_below(name, given or ".")]
    names = [name for name in names if name in ran] or [name for name in names if name == given or _is_named(name)]
    if not names:
        raise UserError(
            f"{suite / (given or '')} holds no pytest or unittest tests, in a file such as test_x.py or x_test.py. "
            "If they lie in a file of another name, give it with --tests FILE."
        )
    folders = sorted({posixpath.dirname(name) or "." for name in names})
    folder = posixpath.commonpath(folders) or "."
    if len(folders) > 1 and given is None and not ran and posixpath.basename(folder) not in ("tests", "test"):
        raise UserError(f"{suite} has tests in several folders: {listed(folders)}. Say which with --tests DIR.")
    for pattern in [*_PATTERNS, posixpath.basename(names[0])]:
        if _matching(with_tests, folder, pattern) == names:
            return TestFiles(folder, pattern, names)
    raise UserError(
        f"No one pattern of file names picks out {listed(names)} from the other tests in {suite / folder}. "
        "Move the others away, or adopt one file with --tests FILE."
    )


def runner_written_for(suite: Path, tests: TestFiles) -> str:
    """For a suite that has no script to run it."""
    files = with_imported_files([suite / name for name in tests.names], [suite, suite / tests.folder])
    packages = {statement.package for file in files for statement in imports_of(file)}
    owners = [owner for name in tests.names for owner, _ in _tests_in(suite / name)]
    if "pytest" in packages or "unittest" not in packages or None in owners:
        return "pytest"
    return "gradescope" if "gradescope_utils" in packages else "unittest"


def stated_points(suite: Path, ids: Iterable[str]) -> dict[str, float]:
    """By test: the number in a decorator of the course's own, such as `@points(3)` or `@pytest.mark.points(3)`."""
    found: dict[str, float] = {}
    decorators: dict[str, dict[tuple[str | None, str], list[ast.expr]]] = {}
    for id in ids:
        file, _, rest = id.partition("::")
        if file not in decorators:
            decorators[file] = {(owner, test.name): test.decorator_list for owner, test in _tests_in(suite / file)}
        *owners, name = re.split(r"::|\.", rest.partition("[")[0])
        for decorator in decorators[file].get((owners[-1] if owners else None, name), ()):
            if match := _POINTS.fullmatch(ast.unparse(decorator)):
                found[id] = float(match[1] or match[2])
    return found


def states_time_limits(suite: Path, tests: TestFiles) -> bool:
    decorators = [each for name in tests.names for _, test in _tests_in(suite / name) for each in test.decorator_list]
    return any("timeout" in ast.unparse(decorator).partition("(")[0].lower() for decorator in decorators)


def _tests_in(file: Path) -> Iterator[tuple[str | None, ast.FunctionDef]]:
    """Each test function, after the name of its class."""
    for node in read_tree(file).body:
        owner, members = (node.name, node.body) if isinstance(node, ast.ClassDef) else (None, [node])
        for member in members:
            if isinstance(member, ast.FunctionDef) and member.name.startswith("test"):
                yield owner, member


def _has_tests(file: Path) -> bool:
    """A class may also inherit or generate its tests, and a file that does not parse must not be overlooked."""
    tree = read_tree(file)
    classes = [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    inherits = any("Test" in ast.unparse(base) for node in classes for base in node.bases)
    is_broken = not tree.body and _is_named(file.name) and re.search(rb"(?m)^\s*def ", file.read_bytes()) is not None
    return inherits or is_broken or any(_tests_in(file))


def _is_named(name: str) -> bool:
    return any(fnmatch.fnmatchcase(posixpath.basename(name), pattern) for pattern in _PATTERNS)


def _matching(names: list[str], folder: str, pattern: str) -> list[str]:
    return [name for name in names if _is_below(name, folder) and fnmatch.fnmatch(posixpath.basename(name), pattern)]


def _is_below(name: str, folder: str) -> bool:
    return folder == "." or name.startswith(f"{folder}/")
