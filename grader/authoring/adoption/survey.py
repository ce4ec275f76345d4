"""Telling whose each file is: the student's, the tests', a solution, or something that student code needs."""

import ast
import fnmatch
import posixpath
import re
import sys
from collections.abc import Iterable
from functools import cached_property
from importlib import metadata
from pathlib import Path, PurePosixPath

from grader.authoring.adoption.scripts import Copies
from grader.boundary.source import ANSWER_LIKE, list_files, read_python
from grader.boundary.statements import parse
from grader.errors import UserError

_HOMEWORK_LIKE = re.compile(r"submission|student.*|(hw|homework|assignment|lab|pa|project)_?\d*")
_HELPER_LIKE = re.compile(
    r".*(util|helper|common|reference|oracle|expected|fixture|config|timeout|case|_sol|sol_).*|ref"
)
_SOLUTION_LIKE = re.compile(r"solution|soln|(^|[/_])sols?\b|answer|reference|model_|(^|/)(model|correct|key)/")
_STARTER_LIKE = re.compile(r"starter|skeleton|template|stub|handout")
_TOOL_LIKE = re.compile(r"test|case|gen|make|grade|run|sol")
_IMPORTS_BY_NAME = ("import_module", "__import__", "run_module")


class Survey:
    def __init__(self, source: Path, tests: str, pattern: str, copies: Copies, libraries: list[str]) -> None:
        self.source, self.files, self._tests, self._copies = source, list_files(source), tests, copies
        self.test_files = [
            name
            for name in self.files
            if (tests == "." or name.startswith(f"{tests}/")) and fnmatch.fnmatch(posixpath.basename(name), pattern)
        ]
        self.test_files = [name for name in self.test_files if name.endswith(".py")]
        if not self.test_files:
            raise UserError(
                f"{source / tests} has no {pattern}. Only unittest tests that discovery finds can be adopted: "
                "give the folder that holds run_autograder and tests/."
            )
        self._libraries = {name.replace("-", "_") for name in libraries}
        self.suite_files = list(self.test_files)  # and the helpers that they import
        self.handed_in = self._find_student_files()

    def text(self, name: str) -> str:
        return read_python(self.source / name)

    def imports(self, name: str) -> list[str]:
        """Dotted names. `from package import name` gives package.name too, in case that is a module."""
        found = []
        for node in ast.walk(parse(self.text(name), self.source / name)):
            if isinstance(node, ast.Import):
                found += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                package = PurePosixPath(name).parts[: -node.level] if node.level else ()
                module = ".".join(filter(None, [*package, node.module]))
                inner = [f"{module}.{alias.name}".lstrip(".") for alias in node.names]
                found += [each for each in inner if self._is_module(each)] or [module]
            elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith(_IMPORTS_BY_NAME):
                found += [str(argument.value) for argument in node.args[:1] if isinstance(argument, ast.Constant)]
        return [module for module in found if module]

    def locate(self, module: str) -> str | None:
        """The module's file in the source."""
        stem = module.replace(".", "/")
        places = [posixpath.normpath(f"{top}/{stem}") for top in (self._tests, ".", self._copies.everything_to or ".")]
        return next((name for at in places for name in (f"{at}.py", f"{at}/__init__.py") if name in self.files), None)

    @cached_property
    def distributions(self) -> dict[str, list[str]]:
        return dict(metadata.packages_distributions())

    def is_library(self, module: str) -> bool:
        package = module.partition(".")[0]
        known = (sys.stdlib_module_names, self._libraries, ("gradescope_utils", "subprocess32"))
        return any(package in names for names in known) or package in self.distributions

    def versions_of(self, name: str) -> dict[str, str]:
        """The source's own versions of a file that students hand in, each as "model", "starter" or "sample"."""
        place, stem = self.handed_in[name], PurePosixPath(name).stem
        others = [file for file in self.files if file not in self.suite_files]
        same = [file for file in others if file == place or posixpath.basename(file) == posixpath.basename(name)]
        renamed = rf"{re.escape(stem)}_?(sol|soln|solutions?|answers?)|(sol|soln|solution)_{re.escape(stem)}"
        renamed += "|solutions?" if sum(file.endswith(".py") for file in self.handed_in) == 1 else ""
        same += [file for file in others if file not in same and re.fullmatch(rf"(.*/)?({renamed})\.py", file)]
        same += [
            file
            for file in self.suite_files
            if re.fullmatch(rf"(.*/)?{re.escape(stem)}_?(sol|soln|solution)\.py", file)
        ]
        apart = (file for file in same if file != place and _SOLUTION_LIKE.search(file.lower()))
        model = next(apart, place if place in same else None)
        starter = next((file for file in same if _STARTER_LIKE.search(file.lower())), place)
        return {file: "model" if file == model else "starter" if file == starter else "sample" for file in same}

    def shared(self, solutions: list[str], left_out: set[str]) -> list[str]:
        """What student code may need, and nothing that looks like an answer or that only the tests name."""
        modules = list(solutions)
        modules += [name for name in self.files if name not in left_out and self._is_for_students(name)]
        for name in modules:  # grows
            found = filter(None, map(self.locate, self.imports(name)))
            modules += [file for file in found if file not in (*modules, *left_out, *self.test_files)]
        wanted, tests = ("\n".join(map(self.text, names)) for names in (modules, self.suite_files))
        data = []
        for name in (name for name in self.files if name not in left_out and not name.endswith(".py")):
            base, top = posixpath.basename(name), name.partition("/")[0]
            is_the_tests = top == self._tests or _names(tests, base) or _names(tests, top)
            if _names(wanted, base) or not (is_the_tests or ANSWER_LIKE.search(name.lower()) or "test" in name.lower()):
                data.append(name)
        packages = {str(parent / "__init__.py") for name in modules for parent in PurePosixPath(name).parents}
        return sorted({*modules[len(solutions) :], *data, *(packages - left_out).intersection(self.files)})

    def _is_for_students(self, name: str) -> bool:
        """Whether it is a loose module that is no part of the tests, and defines nothing that they ask for."""
        is_staffs = ANSWER_LIKE.search(name.lower()) or _TOOL_LIKE.search(name.lower())
        if "/" in name or not name.endswith(".py") or name in self.suite_files or is_staffs:
            return False
        asked = set(re.findall(r"\w+", "\n".join(map(self.text, self.suite_files))))
        defined = re.findall(r"(?m)^(?:def|class) +(\w+)", self.text(name))
        return bool(defined) and asked.isdisjoint(defined) and "unittest" not in self.text(name)

    def _run_by_path(self, name: str) -> list[str]:
        """The modules that a file names by their path, to load them or to run them."""
        text = re.sub(r"(?m)^\s*#.*", "", self.text(name))
        loads = re.search(r"subprocess|spec_from_file|SourceFileLoader|runpy|exec\(", text)
        paths = (
            re.findall(r"""(?:/autograder/\w+/|['" ]/?(?!/?autograder/))(\w[\w/]*)\.py['" ]""", text) if loads else []
        )
        return [path.replace("/", ".") for path in paths]

    def _is_module(self, module: str) -> bool:
        file = f"{module.replace('.', '/')}.py"
        is_copied = posixpath.dirname(file) in (self._copies.everything_to or None, "submission")
        return is_copied or bool(self.locate(module)) or file in self._copies.handed_in.values()

    def _find_student_files(self) -> dict[str, str]:
        """By their names in a submission, each with its place in the source."""
        named = dict(self._copies.handed_in)
        for name in self.test_files:
            for listed in re.findall(r"check_submitted_files\(\s*[\[(]([^\])]*)", self.text(name)):
                files = re.findall(r"""['"]([^'"{}]+)['"]""", listed)
                named |= {file: self._place(file) for file in files if file not in named}
        absent: dict[str, str] = {}
        present: list[str] = []
        for name in self.suite_files:  # grows
            for module in [*self.imports(name), *self._run_by_path(name)]:
                file, found = f"{module.replace('.', '/')}.py", self.locate(module)
                if any(f"/{place}".endswith(f"/{file}") for place in (*named, *named.values())):
                    continue
                if found and found not in self.suite_files and found not in present:
                    is_helper = found.startswith(f"{self._tests}/") or "unittest" in self.text(found)
                    (self.suite_files if is_helper or _is_called(_HELPER_LIKE, found) else present).append(found)
                elif not found and not self.is_library(module):
                    absent[self._as_submitted(file)] = file if "/" in file else self._place(file)
        # Where a script names the files, or one is absent, the solutions do not lie among the tests' helpers.
        if any(name.endswith(".py") for name in self._copies.handed_in) or (not named and absent):
            guessed = []
        else:
            guessed = [name for name in present if _is_called(_HOMEWORK_LIKE, name)]
            guessed += [name for name in present if not (guessed or named) or not _SOLUTION_LIKE.search(name)]
            guessed = [name for name in guessed if not named or not self._is_imported_by(name, named.values())]
        if not (guessed or absent or named):
            guessed = [name for name in self.suite_files if name not in self.test_files and "/" not in name]
        self.suite_files = [name for name in (*self.suite_files, *present) if name not in guessed]
        found_files = named | absent | {self._as_submitted(name): name for name in guessed}
        if not any(name.endswith(".py") for name in found_files):
            raise UserError(
                f"Unsupported: the tests in {self.source / self._tests} import no Python file of a student's."
            )
        return found_files

    def _is_imported_by(self, name: str, files: Iterable[str]) -> bool:
        present = (file for file in files if file in self.files and file.endswith(".py"))
        return any(self.locate(module) == name for file in present for module in self.imports(file))

    def _place(self, file: str) -> str:
        return posixpath.join(self._copies.everything_to, file)

    def _as_submitted(self, place: str) -> str:
        return place.removeprefix(f"{self._copies.everything_to}/").removeprefix("submission/")


def _is_called(pattern: re.Pattern[str], file: str) -> bool:
    return pattern.fullmatch(PurePosixPath(file).stem.lower()) is not None


def _names(code: str, name: str) -> bool:
    return re.search(rf"""['"/]{re.escape(name)}['"/]""", code) is not None
