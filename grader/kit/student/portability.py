"""What works on a laptop but will not when graded. It is found by reading, so code that no test reaches counts too."""

import ast
import re
import sys
from collections.abc import Collection, Iterator
from pathlib import PurePosixPath

from grader.course import Assignment
from grader.imports import imports_in
from grader.kit.student.python_version import too_new
from grader.result import Note
from grader.sandbox.inside import drawing, parsing
from grader.submission import Submission
from grader.text import decode, shorten

MAX_WARNINGS = 20
MAX_CHARACTERS = 1_000_000

_NLTK_DATA = {  # by the last part of a dotted name
    "word_tokenize": "punkt_tab",
    "sent_tokenize": "punkt_tab",
    "PunktTokenizer": "punkt_tab",
    "pos_tag": "averaged_perceptron_tagger_eng",
    "pos_tag_sents": "averaged_perceptron_tagger_eng",
    "PerceptronTagger": "averaged_perceptron_tagger_eng",
    "ne_chunk": "maxent_ne_chunker_tab",
    "WordNetLemmatizer": "wordnet",
    "SentimentIntensityAnalyzer": "vader_lexicon",
}
_NETWORK = re.compile(r"urllib\.request\.url(open|retrieve)|socket\.(socket|create_connection)|http\.client\.")
_PROCESSES = re.compile(r"subprocess\.|os\.(system|popen|fork)$|multiprocessing\.(Pool|Process)|.*ProcessPoolExecutor")
_OPENS_A_FILE = re.compile(r"((io|codecs|gzip)\.)?open|pathlib\.Path|numpy\.load\w*|os\.(chdir|listdir)|sys\.path\.\w+")
_OUTSIDE = re.compile(r"[/\\~]|[A-Za-z]:|\.\.($|[/\\])")
_REDIRECTED = re.compile(r"/(tmp|content)(/|$)")


def laptop_only(
    submission: Submission, assignment: Assignment, provided: Collection[str], python: tuple[int, int]
) -> list[Note]:
    """`provided` are the modules of the course's libraries, and `python` is the version that grades."""
    own = {PurePosixPath(step).stem for name in submission.files for step in name.split("/")}
    importable = {*provided, *own, *sys.stdlib_module_names, *drawing.LIBRARIES}
    handed_in = {step.lower() for name in submission.files for step in name.split("/")}
    data = {PurePosixPath(name).stem for name in assignment.settings.nltk_data}
    notes: dict[tuple[str, str], Note] = {}
    for name, (source, tree) in _loaded_modules(submission, assignment.settings.file).items():
        lines = source.split("\n")
        found = [*_imports(tree, importable), *_calls(tree, data, handed_in), *too_new(source, python)]
        for line, message in sorted(found):
            note = Note(message, submission.place(name, line), shorten(lines[line - 1].strip(), 200))
            notes.setdefault((name, message), note)
    return list(notes.values())[:MAX_WARNINGS]


def _loaded_modules(submission: Submission, homework: str) -> dict[str, tuple[str, ast.Module]]:
    """The homework, and the files that it leads to. A script for drawing plots may import what it likes."""
    modules, wanted = {}, [homework]
    for name in wanted:  # grows as imports turn up
        source = decode(submission.files.get(name, b""))[:MAX_CHARACTERS]
        tree = ast.Module(parsing.parse(source)[0], [])
        modules[name] = source, tree
        imported = [module for statement in imports_in(tree) for module in statement.possible_modules]
        words = {word for module in imported for word in module.split(".")}
        for path in map(PurePosixPath, submission.files):
            module = path.parent.name if path.stem == "__init__" else path.stem
            if path.suffix == ".py" and module in words and str(path) not in wanted:
                wanted.append(str(path))
    return modules


def _imports(tree: ast.Module, importable: Collection[str]) -> Iterator[tuple[int, str]]:
    for statement in imports_in(tree):
        if (name := statement.package) and name not in importable:
            yield statement.line, f"The course does not provide {name}, so this import will fail when it is graded."


def _imported_names(tree: ast.Module) -> dict[str, str]:
    """What each name that an import binds stands for."""
    names: dict[str, str] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module or ''}." if isinstance(node, ast.ImportFrom) else ""
            names |= {alias.asname or alias.name: prefix + alias.name for alias in node.names}
    return names


def _calls(tree: ast.Module, data: Collection[str], handed_in: Collection[str]) -> Iterator[tuple[int, str]]:
    names = _imported_names(tree)
    starred = [dotted[:-1] for dotted in names.values() if dotted.startswith("nltk") and dotted.endswith("*")]
    names = {name: starred[0] + name for name in _NLTK_DATA if starred} | names
    for node in ast.walk(tree):
        if not isinstance(node, ast.Call):
            continue
        called, arguments = _dotted(node.func, names), _first_argument(node)
        for needed in _nltk_data(called, arguments):
            if needed not in data and f"{needed}_tab" not in data and f"{needed}_eng" not in data:
                yield node.lineno, f"The course does not provide the NLTK data {needed}, so grading cannot use it."
        if _NETWORK.match(called):
            yield node.lineno, "There is no network when your work is graded."
        elif _PROCESSES.match(called):
            yield node.lineno, "Your code cannot start another process when it is graded."
        elif _OPENS_A_FILE.fullmatch(called) and any(_is_lost(path, handed_in) for path in arguments):
            yield node.lineno, "This path will not exist when your work is graded. Keep your files beside your code."


def _is_lost(path: str, handed_in: Collection[str]) -> bool:
    """Grading finds a handed-in file by the last part of any path, and has its own /tmp and /content."""
    is_rescued = re.split(r"[/\\]", path)[-1].lower() in handed_in or _REDIRECTED.match(path)
    return bool(_OUTSIDE.match(path)) and not is_rescued


def _nltk_data(called: str, arguments: list[str]) -> list[str]:
    match called.split("."):
        case ["nltk", "download"] | ["nltk", "downloader", "download"]:
            return arguments
        case ["nltk", "data", "load" | "find"]:
            return [PurePosixPath(path.split("/")[:2][-1]).stem for path in arguments]
        case ["nltk", "corpus", corpus, _, *_] if corpus.islower() and corpus not in ("reader", "util"):
            return [corpus]
        case ["nltk", *_, last] if last in _NLTK_DATA:
            return [_NLTK_DATA[last]]
    return []


def _dotted(node: ast.expr, names: dict[str, str]) -> str:
    attributes: list[str] = []
    while isinstance(node, ast.Attribute):
        attributes.insert(0, node.attr)
        node = node.value
    return ".".join([names.get(node.id, node.id), *attributes]) if isinstance(node, ast.Name) else ""


def _first_argument(call: ast.Call) -> list[str]:
    """Where it is a literal: one string, or a list of them."""
    nodes = [item for node in call.args[:1] for item in (node.elts if isinstance(node, ast.List) else [node])]
    return [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
