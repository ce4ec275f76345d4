"""What an autograder's scripts say: run_autograder, setup.sh, requirements.txt and the runner. None of them is run."""

import ast
import posixpath
import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from grader.boundary.source import read_python
from grader.boundary.statements import parse
from grader.boundary.workspace import GRADESCOPE_SOURCE, GRADESCOPE_SUBMISSION
from grader.errors import UserError

SCRIPTS = ("run_autograder", "setup.sh", "requirements.txt")
_OF_THE_RUNNER = {"gradescope-utils", "subprocess32", "pip", "setuptools", "wheel"}
_NOTHING_TO_DO = re.compile(r"python[\d.]*|echo|set|mkdir|chmod|ls|exit|source|export|\.|if|fi|else|test|\[+|touch")
_NLTK_FOLDERS = {"punkt": "tokenizers", "tagger": "taggers", "chunker": "chunkers", "vader": "sentiment"}


@dataclass
class Copies:
    handed_in: dict[str, str] = field(default_factory=dict)  # a submitted file -> its place in the source
    everything_to: str = ""  # the folder of the source that gets whatever else is submitted
    within: list[tuple[str, str]] = field(default_factory=list)  # from one place in the source to another
    ignored: list[str] = field(default_factory=list)


def read_copies(source: Path) -> Copies:
    copies, folder = Copies(), "/autograder"
    for command, *words in _commands(source / "run_autograder"):
        paths = [posixpath.normpath(posixpath.join(folder, word)) for word in words if not word.startswith("-")]
        if command == "cd" and paths:
            folder = paths[0]
        elif command in ("cp", "mv", "ln", "rsync") and len(paths) > 1:
            target = _below(paths[-1], GRADESCOPE_SOURCE)
            is_folder = len(paths) > 2 or words[-1].endswith("/") or not posixpath.splitext(paths[-1])[1]
            for path in paths[:-1] if target is not None else ():
                place = posixpath.join(target or "", posixpath.basename(path)) if is_folder else target or ""
                if (name := _below(path, GRADESCOPE_SOURCE)) and (source / name).is_file():
                    copies.within.append((name, place))
                elif (name := _below(path, GRADESCOPE_SUBMISSION)) is None:
                    continue
                elif re.fullmatch(r"[^*?$]+\.\w+", name):
                    copies.handed_in[name] = place
                elif is_folder:
                    copies.everything_to = target or ""
        elif not _NOTHING_TO_DO.fullmatch(posixpath.basename(command)):
            copies.ignored.append(shlex.join([command, *words]))
    return copies


def read_libraries(source: Path) -> list[str]:
    wanted = [line.partition("#")[0].strip() for line in _text(source / "requirements.txt").splitlines()]
    for words in _commands(source / "setup.sh"):
        if "install" in words and any(re.fullmatch(r"pip[\d.]*", word) for word in words):
            wanted += [word for word in words[words.index("install") + 1 :] if not word.endswith(".txt")]
    names = []
    for line in wanted:
        try:
            names.append(canonicalize_name(Requirement(line).name))
        except InvalidRequirement:
            continue  # an option, or a blank line
    return [name for name in dict.fromkeys(names) if name not in _OF_THE_RUNNER]


def read_nltk_data(source: Path, code: str) -> list[str]:
    text = _text(source / "setup.sh") + "\n" + code
    names = re.findall(r"""nltk\.download\(\s*\\?['"]([\w-]+)""", text)
    for listed in re.findall(r"nltk\.downloader +(?:-d +\S+ +)?([\w -]+)", text):
        names += [name for name in listed.split() if not name.startswith("-")]
    folders = {name: next((_NLTK_FOLDERS[sign] for sign in _NLTK_FOLDERS if sign in name), "corpora") for name in names}
    return [f"{folder}/{name}" for name, folder in folders.items() if name not in ("all", "popular", "book")]


def read_runner(path: Path) -> dict[str, str]:
    """The settings that a script such as run_tests.py gives to discovery and to JSONTestRunner."""
    settings: dict[str, str] = {}
    for call in (node for node in ast.walk(parse(read_python(path), path)) if isinstance(node, ast.Call)):
        called = ast.unparse(call.func).rpartition(".")[2]
        given = {keyword.arg: keyword.value for keyword in call.keywords}
        if called == "discover":
            given |= dict(zip(("start_dir", "pattern"), call.args, strict=False))
            wanted = {"start_dir": "tests", "pattern": "pattern"}
        elif called == "JSONTestRunner":
            wanted = {"visibility": "visibility"}
            for option in ("post_processor", "failfast"):
                if option in given and ast.unparse(given[option]) not in ("None", "False"):
                    raise UserError(f"{path}, line {call.lineno}: Unsupported: {option}, which can change scores.")
        else:
            continue
        for option in wanted.keys() & given.keys():
            value = given[option]
            if isinstance(value, ast.Constant):
                settings |= {wanted[option]: str(value.value)} if value.value else {}
            elif option != "start_dir":
                raise UserError(f"{path}, line {call.lineno}: Unsupported: a {option} that is not written out.")
    if "tests" in settings:
        settings["tests"] = posixpath.normpath(_below(settings["tests"], GRADESCOPE_SOURCE) or settings["tests"])
    return settings


def _below(path: str, folder: str) -> str | None:
    return path[len(folder) + 1 :] if f"{path}/".startswith(f"{folder}/") else None


def _text(path: Path) -> str:
    content = path.read_bytes() if path.is_file() else b""
    is_wide = content.startswith((b"\xff\xfe", b"\xfe\xff"))  # as PowerShell saves `pip freeze`
    return content.decode("utf-16" if is_wide else "utf-8-sig", "replace").replace("\r\n", "\n")


def _commands(script: Path) -> Iterator[list[str]]:
    variables: dict[str, str] = {}
    for line in re.split(r"\n|&&|\|\||;", re.sub(r"(?m)^\s*#.*|\\\n|\s\d?&?>+ *&?\S+", " ", _text(script))):
        line = re.sub(r"\$\{?(\w+)\}?", lambda match: variables.get(match[1], match[0]), line)
        try:
            words = shlex.split(line, comments=True)
        except ValueError:
            continue
        words = words[1:] if words[:1] in (["then"], ["do"], ["sudo"]) else words
        words = [each for word in words for each in _expand_braces(word)]
        if len(words) == 1 and (assignment := re.fullmatch(r"(\w+)=(.*)", words[0])):
            variables[assignment[1]] = assignment[2]
        elif words:
            yield words


def _expand_braces(word: str) -> list[str]:
    match = re.fullmatch(r"(.*)\{(.*,.*)\}(.*)", word)
    return [match[1] + choice + match[3] for choice in match[2].split(",")] if match else [word]
