"""What works on a laptop but will not when graded. It is found by reading, so code that no test reaches counts too."""

import ast
import re
import sys
from collections.abc import Collection, Iterator
from pathlib import PurePosixPath

from grader.course import Assignment
from grader.intake.encoding import decode
from grader.kit.student.newer_python import NEWER_FUNCTIONS, newer_syntax, too_new
from grader.result import Note
from grader.sandbox.inside import parsing
from grader.submission import Submission
from grader.text import shorten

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


def laptop_only(submission: Submission, assignment: Assignment, provided: Collection[str]) -> list[Note]:
    own = {PurePosixPath(step).stem for name in submission.files for step in name.split("/")}
    importable = {*provided, *own, *sys.stdlib_module_names}
    data = {PurePosixPath(name).stem for name in assignment.settings.nltk_data}
    notes: dict[tuple[str, str], Note] = {}
    for name, (source, tree) in _loaded_modules(submission, assignment.settings.file).items():
        lines = source.split("\n")
        for line, message in sorted([*_imports(tree, importable), *_calls(tree, data), *newer_syntax(tree, source)]):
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
        words = {word for dotted in _imported_names(tree).values() for word in dotted.split(".")}
        words |= {word for _, module in _import_lines(tree) for word in module.split(".")}
        for path in map(PurePosixPath, submission.files):
            module = path.parent.name if path.stem == "__init__" else path.stem
            if path.suffix == ".py" and module in words and str(path) not in wanted:
                wanted.append(str(path))
    return modules


def _import_lines(tree: ast.Module) -> Iterator[tuple[int, str]]:
    for node in ast.walk(tree):
        match node:
            case ast.Import():
                yield from ((node.lineno, alias.name) for alias in node.names)
            case ast.ImportFrom(level=0, module=str(module)):
                yield node.lineno, module
            case ast.Call(ast.Name("__import__" | "import_module") | ast.Attribute(attr="import_module")):
                yield from ((node.lineno, name) for name in _first_argument(node))


def _imports(tree: ast.Module, importable: Collection[str]) -> Iterator[tuple[int, str]]:
    for line, module in _import_lines(tree):
        if (top := module.partition(".")[0]) and top not in importable:
            yield line, f"The course does not provide {top}, so this import will fail when your work is graded."


def _imported_names(tree: ast.Module) -> dict[str, str]:
    """What each name that an import binds stands for."""
    names: dict[str, str] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module or ''}." if isinstance(node, ast.ImportFrom) else ""
            names |= {alias.asname or alias.name: prefix + alias.name for alias in node.names}
    return names


def _calls(tree: ast.Module, data: Collection[str]) -> Iterator[tuple[int, str]]:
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
        if called in NEWER_FUNCTIONS:
            yield node.lineno, too_new(called)
        elif _NETWORK.match(called):
            yield node.lineno, "There is no network when your work is graded."
        elif _PROCESSES.match(called):
            yield node.lineno, "Your code cannot start another process when it is graded."
        elif _OPENS_A_FILE.fullmatch(called) and any(map(_OUTSIDE.match, arguments)):
            yield node.lineno, "This path will not exist when your work is graded. Keep your files beside your code."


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
