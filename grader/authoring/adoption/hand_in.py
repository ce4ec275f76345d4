"""Which files students hand in, and where the tests expect each. Where that is not certain, the instructor is asked."""

import ast
import posixpath
import re
import sys
from collections.abc import Collection, Iterator, Sequence
from importlib import metadata
from pathlib import Path, PurePosixPath

from grader.authoring.adoption.broken import Files, has_stubs
from grader.authoring.adoption.scripts import TEST_LIBRARIES, Script
from grader.authoring.adoption.test_files import TestFiles
from grader.errors import UserError
from grader.imports import Import, files_run, imports_of, read_tree, with_imported_files
from grader.report.wording import listed

_SCRIPT_NAME = re.compile(r"(?:^|[\s/])((?:[\w-]{1,50}/){0,9})(\w+\.py)(?=$|\s)")
_MODULE_NAME = re.compile(r"\w{1,50}(\.\w{1,50}){1,9}")


class HandInFiles:
    def __init__(self, suite: Path, tests: TestFiles, script: Script, libraries: Collection[str]) -> None:
        """`libraries` are those that the suite lists, which need not be installed."""
        self._suite, self._tests, self._copies = suite, tests, script.copies
        self._roots = [suite / tests.folder, suite, *(suite / place for place in script.copies.values())]
        self._roots.append(suite / "src")  # on the path of every adopted suite, as if the project were installed
        self._libraries = {*sys.stdlib_module_names, *metadata.packages_distributions(), "grader"}
        self._libraries |= {name.replace("-", "_") for name in libraries}
        self._staff_files = [suite / name for name in tests.names]
        self._used = list(dict.fromkeys(self._files_used()))

    def settle(self, given: Sequence[str], solution: Files) -> dict[str, str]:
        """By its name in a hand-in, each file's place in the suite. `solution` is a whole right one, or empty."""
        names = [_tidied(name) for name in given] or self._named_by_the_suite() or self._only_choice(solution)
        if not any(name.endswith(".py") for name in names):
            raise UserError(
                f"Students hand in {listed(names)}, and no Python file. Only homework that is code can be adopted. "
                "If there is such a file, name it with --hand-in FILE."
            )
        places = {name: self._place(name) for name in names}
        if tests := [name for name, place in places.items() if place in self._tests.names]:
            raise UserError(f"{tests[0]} holds the tests, so students cannot be the ones to hand it in.")
        return places

    def _named_by_the_suite(self) -> list[str]:
        """In run_autograder's `cp`, or in `check_submitted_files`. A module that the suite lacks is theirs too."""
        names = [name for name in self._copies if posixpath.splitext(name)[1]]
        for file in self._staff_files:
            for node in ast.walk(read_tree(file)):
                if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("check_submitted_files"):
                    names += [text for argument in node.args[:1] for text in _texts(argument) if "." in text]
        copies_folders = any(not posixpath.splitext(name)[1] for name in self._copies)
        if names and copies_folders:
            names += [self._name(place) for place in self._used if not (self._suite / place).exists()]
        return list(dict.fromkeys(names)) if any(name.endswith(".py") for name in names) else []

    def _only_choice(self, solution: Files) -> list[str]:
        names = [self._name(place) for place in self._used]
        solved = [own for name in names for own in solution if f"/{own}".endswith(f"/{name}")]
        if solved or (solution and not names):
            replacing = [name for name, content in solution.items() if self._replaces(name, content)]
            return [*solved, *replacing] if solved else list(solution)
        folders = [place for name, place in self._copies.items() if name != "."]
        in_copied_folders = [place for place in self._used if any(place.startswith(f"{at}/") for at in folders)]
        if in_copied_folders and "." not in self._copies:
            return [self._name(place) for place in in_copied_folders]
        names += [name for name in map(self._name, self._unfinished_modules()) if name not in names]
        if len(names) == 1:
            return names
        if not names:
            raise UserError(
                f"The tests in {self._suite / self._tests.folder} name no Python file that could be a student's. "
                "If they find one in another way, name it with --hand-in FILE. Only homework that is code can be "
                "adopted."
            )
        raise UserError(
            f"Which files do students hand in? The tests use {listed(names, 12)}, and the suite does not say whose "
            "each is. Name each of the students' files with --hand-in FILE."
        )

    def _replaces(self, name: str, content: bytes) -> bool:
        """Whether a solution has its own version of one of the suite's modules."""
        ours = self._suite / self._place(name)
        return name.endswith(".py") and ours.is_file() and ours.read_bytes().split() != content.split()

    def _unfinished_modules(self) -> list[str]:
        """Those with stubs, which the tests may reach only through another module."""
        used = [self._suite / place for place in self._used if (self._suite / place).is_file()]
        modules = [file for file in with_imported_files(used, self._roots) if has_stubs({file.name: file.read_bytes()})]
        return [file.relative_to(self._suite).as_posix() for file in modules]

    def _files_used(self) -> Iterator[str]:
        """The places of the Python files that the tests import or name, other than those that are plainly staff's."""
        for file in self._staff_files:  # grows as helpers turn up
            for statement in imports_of(file):
                found = list(files_run(statement, file, [*self._roots, file.parent]))
                yield from self._absent(statement, found)
                for module in found:
                    if not self._is_staffs(module):
                        yield module.relative_to(self._suite).as_posix()
                    elif module not in self._staff_files:
                        self._staff_files.append(module)
            for text in _texts(read_tree(file)):
                yield from (place for place in self._named_in(text) if not self._is_staffs(self._suite / place))

    def _named_in(self, text: str) -> Iterator[str]:
        """As in "python3 work/hw.py", or "src.hw" for `import_module`."""
        for folder, name in _SCRIPT_NAME.findall(text):
            yield folder + name if (self._suite / folder).is_dir() else name
        if _MODULE_NAME.fullmatch(text) and (self._suite / (place := text.replace(".", "/") + ".py")).is_file():
            yield place

    def _absent(self, statement: Import, found: list[Path]) -> list[str]:
        """The files that an import wants, and that neither the suite nor a library has."""
        path = statement.module.replace(".", "/")
        is_folder = path in (*self._copies.values(), "submission") or (self._suite / path).is_dir()
        is_library = statement.package in self._libraries and statement.package not in self._copies.values()
        if statement.level or is_library or any(module.name != "__init__.py" for module in found):
            return []
        if is_folder:
            return [] if found else [f"{path}/{name}.py" for name in statement.names if name != "*"]
        return [f"{path}.py"]

    def _is_staffs(self, module: Path) -> bool:
        if module in self._staff_files or module.name == "__init__.py" and not read_tree(module).body:
            return True
        if not module.is_file():
            return False
        is_among_tests = not {"tests", "test"}.isdisjoint(module.relative_to(self._suite).parts[:-1])
        return is_among_tests or any(statement.package in TEST_LIBRARIES for statement in imports_of(module))

    def _name(self, place: str) -> str:
        """What a student calls the file that belongs at `place`."""
        for name, target in self._copies.items():
            if PurePosixPath(place).is_relative_to(target):
                return str(name / PurePosixPath(place).relative_to(target))
        return place.removeprefix("submission/")

    def _place(self, name: str) -> str:
        for origin, target in sorted(self._copies.items(), reverse=True):
            if PurePosixPath(name).is_relative_to(origin):
                return str(target / PurePosixPath(name).relative_to(origin))
        used = [place for place in self._used if f"/{place}".endswith(f"/{name}")]
        beside_the_tests = posixpath.normpath(f"{self._tests.folder}/{name}")
        if name in used or (self._suite / name).is_file() and not used:
            return name
        if used:
            return used[0]
        return beside_the_tests if (self._suite / beside_the_tests).is_file() else name


def _tidied(name: str) -> str:
    path = PurePosixPath(name.replace("\\", "/"))
    if path.is_absolute() or ".." in path.parts or not path.suffix:
        raise UserError(f"--hand-in {name}: give a file's path within a student's hand-in, such as hw1.py or src/a.py.")
    return str(path)


def _texts(tree: ast.AST) -> list[str]:
    """The strings that are written out in it, but for docstrings."""
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    constants = [node for node in ast.walk(tree) if isinstance(node, ast.Constant) and node not in docstrings]
    return [node.value for node in constants if isinstance(node.value, str)]
