"""What comes along with the work and is no part of it. Junk is never read and counts toward no limit."""

import re

from grader.intake.tree import Node

_ALWAYS = re.compile(
    r"\..*|~\$.*|.*(~|\.py[co]|\.egg-info|:zone\.identifier)|icon\r|thumbs\.db|desktop\.ini"
    r"|__macosx|__pycache__|venv|site-packages|node_modules|nltk_data",
    re.IGNORECASE | re.DOTALL,
)
_OF_ENVIRONMENT = {"pyvenv.cfg", "conda-meta", "bin", "lib", "lib64", "scripts", "include", "share", "etc", "man"}
_OF_CONDA = _OF_ENVIRONMENT | {"library", "dlls", "libs", "tools", "ssl", "sbin", "libexec", "compiler_compat"}
_OF_KIT = {"assignment.yaml", "engine", "public", "conftest.py", "pytest.ini", "handout.md", "handout.html"}
_OF_KIT |= {"report.html", "readme.md", "requirements.txt", "starter", "answers.msgpack", "autograder"}


def is_junk(name: str) -> bool:
    return "/" not in name and name != ".." and _ALWAYS.fullmatch(name) is not None


def is_kit(children: list[Node]) -> bool:
    """A student's own engine/ or public/ is work, so these are junk only where the kit shows itself."""
    names = {child.name for child in children}
    if "assignment.yaml" in names or ("public" in names and names & {"engine", "handout.md", "handout.html"}):
        return True
    engines = (child for child in children if child.name == "engine" and child.is_folder)
    return any(inner.name == "grader" for engine in engines for inner in engine.children())


def without_junk(children: list[Node]) -> list[Node]:
    names = {child.name for child in children}
    unwanted = set(_OF_KIT) if is_kit(children) else set()
    if names & {"pyvenv.cfg", "conda-meta"}:
        unwanted |= _OF_CONDA if "conda-meta" in names else _OF_ENVIRONMENT
    return [child for child in children if not is_junk(child.name) and child.name.lower() not in unwanted]
