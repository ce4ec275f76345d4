"""What run_autograder does: where it copies a hand-in, which command runs the tests, and what else it would do.

The script is never run, since it may install or delete things. Any command that is not known here is reported.
"""

import posixpath
import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from grader.errors import UserError
from grader.imports import imports_of, with_imported_files
from grader.own_runner import Command
from grader.text import decode, shorten

SOURCE, SUBMISSION, RESULTS = "/autograder/source", "/autograder/submission", "/autograder/results"
TEST_LIBRARIES = {"unittest", "pytest", "gradescope_utils"}

_PYTHON = re.compile(r"python[\d.]*")
_SEPARATOR = re.compile(r"[\n;&|()]+")
_KEYWORDS = {"if", "then", "elif", "else", "while", "do", "!", "{", "sudo", "exec", "time"}
_WITHOUT_EFFECT = {"fi", "done", "for", "}", "[", "[[", "test", "read", "exit", "true", "set", "source", ".", "$"}
_WITHOUT_EFFECT |= {"echo", "printf", "cat", "ls", "pwd", "basename", "dirname", "mkdir", "chmod", "sleep"}


@dataclass
class Script:
    """Paths are relative to the submission or to the suite's folder, and "." is the whole of either."""

    copies: dict[str, str] = field(default_factory=dict)  # a file or folder of a hand-in -> its place in the suite
    own_copies: list[tuple[str, str]] = field(default_factory=list)  # a file of the suite -> another place in it
    runner: Command | None = None
    other_steps: list[str] = field(default_factory=list)


def find_script(folder: Path) -> Path | None:
    return next((path for name in ("run_autograder", "run_autograder.sh") if (path := folder / name).is_file()), None)


def read_script(suite: Path) -> Script:
    path = find_script(suite)
    if path is None:
        return Script(runner=_loose_runner(suite))
    reader = _Reader(suite)
    for words in shell_commands(path):
        if not reader.understands(words):
            reader.script.other_steps.append(shorten(" ".join([f"{path.name}:", *" ".join(words).split()]), 200))
    return reader.script


def shell_commands(script: Path) -> Iterator[list[str]]:
    """The words of each simple command, without the keywords of any `if` or loop around it."""
    text = decode(script.read_bytes()).replace("\\\n", " ")
    lexer = shlex.shlex(text.replace("\n", "\n\n"), posix=True, punctuation_chars="\n;&|()<>")  # a comment eats one
    lexer.whitespace, lexer.whitespace_split = " \t", True
    try:
        tokens = [*lexer, "\n"]
    except ValueError as error:
        raise UserError(f"{script} cannot be read as a shell script: {error}.") from None
    words: list[str] = []
    for token in tokens:
        if _SEPARATOR.fullmatch(token):
            yield from [words] if words else []
            words = []
        elif words or token not in _KEYWORDS:
            words += _without_braces(token)


def is_pip_install(words: list[str]) -> bool:
    return "install" in words and any(re.fullmatch(r"pip[\d.]*", posixpath.basename(word)) for word in words)


def _without_braces(word: str) -> list[str]:
    """`{a,b}.py` is two words."""
    match = re.fullmatch(r"(.*)\{(.*,.*)\}(.*)", word)
    return [match[1] + choice + match[3] for choice in match[2].split(",")] if match else [word]


def _loose_runner(suite: Path) -> Command | None:
    """With no run_autograder, the script that has Gradescope's runner in it, if there is just one."""
    scripts = [path.name for path in suite.glob("*.py") if b"JSONTestRunner(" in path.read_bytes()]
    chosen = ["run_tests.py"] if "run_tests.py" in scripts else scripts
    return Command(chosen) if len(chosen) == 1 else None


class _Reader:
    def __init__(self, suite: Path) -> None:
        self.script = Script()
        self._suite = suite
        self._folder = "/autograder"
        self._variables: dict[str, str] = {}

    def understands(self, words: list[str]) -> bool:
        """Takes in one command. False if it is one that adoption does not carry out."""
        words = [re.sub(r"\$\{?(\w+)\}?", lambda use: self._variables.get(use[1], use[0]), word) for word in words]
        words, targets = _without_redirections(words[1:] if words[0] == "export" else words)
        while words and (assignment := re.fullmatch(r"(\w+)=(.*)", words[0], re.DOTALL)):
            self._variables[assignment[1]] = assignment[2]
            words = words[1:]
        if words[:1] == ["timeout"]:
            words = words[2:]
        if not words or is_pip_install(words):
            return True
        name, arguments = posixpath.basename(words[0]), words[1:]
        paths = [self._absolute(word) for word in arguments if not word.startswith("-")]
        if name == "cd":
            self._folder = paths[0] if paths else self._folder
            return True
        if name in ("cp", "mv", "ln", "rsync"):
            return len(paths) > 1 and all([self._copy(path, paths[-1]) for path in paths[:-1]])  # noqa: C419
        if name == "rm":
            return all(map(self._is_disposable, paths))
        if name == "find":
            return "-delete" not in words and ("-exec" not in words or "cp" in words)
        if name == "pytest":
            return self._python(["-m", *words])
        if _PYTHON.fullmatch(name):
            return self._python([word for word in arguments if word not in ("-u", "-B")])
        return name in _WITHOUT_EFFECT and all(target in ("/dev/null", "1", "2") for target in targets)

    def _absolute(self, word: str) -> str:
        return posixpath.normpath(posixpath.join(self._folder, word))

    def _copy(self, origin: str, target: str) -> bool:
        if "$" in origin + target:
            return _below(origin, SOURCE) is None  # it copies the hand-in, whose files are settled in another way
        place = _below(target, SOURCE)
        if (name := _below(origin, SUBMISSION)) is not None:
            if place is not None:
                self._copy_from_hand_in(name, place)
            return True
        name = _below(origin, SOURCE)
        if name is not None and place is not None and (self._suite / name).is_file():
            self.script.own_copies.append((name, self._inside(place, name)))
            return True
        return _below(target, SUBMISSION) == "." or target.startswith(RESULTS) and origin.endswith(".json")

    def _copy_from_hand_in(self, name: str, place: str) -> None:
        folder, last = posixpath.split(name)
        if "*" in folder:
            return
        if "*" in last or name == ".":
            self.script.copies[folder or "."] = place
        else:
            self.script.copies[name] = self._inside(place, name)

    def _inside(self, place: str, name: str) -> str:
        """Where `cp NAME PLACE` puts it."""
        last = posixpath.basename(name)
        is_file_into_folder = "." in last and "." not in posixpath.basename(place)
        if posixpath.basename(place) != last and ((self._suite / place).is_dir() or is_file_into_folder):
            return posixpath.normpath(posixpath.join(place, last))
        return place

    def _is_disposable(self, path: str) -> bool:
        """Whether removing it leaves the suite's data and the student's work as they are."""
        name = _below(path, SOURCE)
        if name is None or "*" in name or "$" in name:
            return path.startswith(RESULTS)
        return not (self._suite / name).exists() or name.endswith(".py")

    def _python(self, arguments: list[str]) -> bool:
        if self.script.runner or not arguments:
            return False
        folder = _below(self._folder, SOURCE) or "."
        if not (self._suite / folder).is_dir():
            return False
        if arguments[:2] == ["-m", "pytest"]:
            arguments = ["-m", "pytest", "--continue-on-collection-errors", *self._chosen_tests(arguments[2:], folder)]
        elif arguments[:2] != ["-m", "unittest"]:
            # A script that has not changed into the suite's folder can only mean the runner that lies there.
            file = _below(self._absolute(arguments[0]), SOURCE) or _below(f"{SOURCE}/{arguments[0]}", SOURCE)
            if file is None or not self._runs_tests(self._suite / file):
                return False
            arguments = [posixpath.relpath(file, folder), *arguments[1:]]
        entries = (_below(self._absolute(entry), SOURCE) for entry in self._variables.get("PYTHONPATH", "").split(":"))
        self.script.runner = Command(arguments, folder, [entry for entry in entries if entry])
        return True

    def _chosen_tests(self, arguments: list[str], folder: str) -> Iterator[str]:
        """pytest's arguments that choose tests. The others are about reports, and may need plugins."""
        for before, word in zip(["", *arguments], arguments, strict=False):
            path = self._absolute(word)
            name = _below(path, SOURCE) or _below(path, SUBMISSION)
            if word in ("-k", "-m") or before in ("-k", "-m"):
                yield word
            elif name and (name.partition("::")[0].endswith(".py") or (self._suite / name).is_dir()):
                yield posixpath.relpath(name, folder)

    def _runs_tests(self, script: Path) -> bool:
        files = with_imported_files([script], [script.parent]) if script.is_file() else []
        packages = {statement.package for file in files for statement in imports_of(file)}
        return bool(packages & TEST_LIBRARIES) or any(b"pytest" in file.read_bytes() for file in files)


def _without_redirections(words: list[str]) -> tuple[list[str], list[str]]:
    """The command itself, and the files that it writes to."""
    starts = [at for at, word in enumerate(words) if re.fullmatch(r"&?[<>]+&?", word)]
    targets = [target for at in starts if ">" in words[at] for target in words[at + 1 : at + 2]]
    command = words[: starts[0]] if starts else words
    return command[:-1] if starts and command[-1:] in (["1"], ["2"]) else command, targets


def _below(path: str, folder: str) -> str | None:
    return posixpath.relpath(path, folder) if f"{path}/".startswith(f"{folder}/") else None
