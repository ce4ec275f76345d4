"""The libraries and NLTK data that an adopted suite provides to student code."""

import re
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from grader.authoring.adoption.scripts import is_pip_install, shell_commands
from grader.kit.imports import libraries_imported
from grader.text import decode

_OF_THE_RUNNER = re.compile(r"gradescope-utils|subprocess32|pip|setuptools|wheel|pytest.*")
_NLTK_FOLDERS = {"punkt": "tokenizers", "tagger": "taggers", "chunker": "chunkers", "vader": "sentiment"}


def listed_libraries(suite: Path) -> list[str]:
    """In requirements.txt, and after `pip install` in setup.sh."""
    wanted = [line.partition("#")[0].strip() for line in _text(suite / "requirements.txt").splitlines()]
    for words in shell_commands(suite / "setup.sh") if (suite / "setup.sh").is_file() else ():
        if is_pip_install(words):
            wanted += [word for word in words[words.index("install") + 1 :] if not word.endswith(".txt")]
    names = []
    for line in wanted:
        try:
            names.append(str(canonicalize_name(Requirement(line).name)))
        except InvalidRequirement:
            continue  # an option, or a blank line
    return [name for name in dict.fromkeys(names) if not _OF_THE_RUNNER.fullmatch(name)]


def provided_libraries(listed: list[str], code: Iterable[Path]) -> list[str]:
    """Those that `code` imports, and the listed ones that are installed, which another right answer may import."""
    imported = {str(canonicalize_name(name)) for name in libraries_imported(code)}
    return sorted(name for name in {*imported, *filter(_is_installed, listed)} if not _OF_THE_RUNNER.fullmatch(name))


def nltk_data(suite: Path, code: Iterable[Path]) -> list[str]:
    """What setup.sh or `code` downloads, as `corpora/wordnet`."""
    text = "\n".join(_text(file) for file in (suite / "setup.sh", *code))
    names = re.findall(r"""nltk\.download\(\s*\\?['"]([\w-]+)""", text)
    for listed in re.findall(r"nltk\.downloader +(?:-d +\S+ +)?([\w -]+)", text):
        names += [name for name in listed.split() if not name.startswith("-")]
    folders = {name: next((_NLTK_FOLDERS[sign] for sign in _NLTK_FOLDERS if sign in name), "corpora") for name in names}
    return [f"{folder}/{name}" for name, folder in folders.items() if name not in ("all", "popular", "book")]


def _is_installed(name: str) -> bool:
    return any(metadata.distributions(name=name))


def _text(path: Path) -> str:
    return decode(path.read_bytes()) if path.is_file() else ""
