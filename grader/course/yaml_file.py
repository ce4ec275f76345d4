"""YAML read as text, with line numbers.

YAML's own guesses would turn the tokens `no`, `null`, `4.30` and `01` into something else. Here every scalar stays
a string until the type that is asked for says otherwise.
"""

import difflib
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from grader.course.filling import written_line
from grader.errors import UserError

MAX_BYTES = 2_000_000
MAX_DEPTH = 30
MAX_VALUES = 200_000
_STRAYS = {
    "\t": "a tab: indent with spaces",
    "\u00a0": "a no-break space: type a plain one",
    "```": "a Markdown fence: delete it",
}

T = TypeVar("T")
Location = Sequence[str | int]
Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)

_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)  # building one takes longer than reading a file


class Settings(BaseModel):
    """A mapping in a YAML file, in which an unknown key is a typo."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


class YamlFile:
    def __init__(self, path: Path, read: Callable[[Path], bytes] = Path.read_bytes) -> None:
        """`read` may fill settings in. Errors still give the lines of the file as it is written."""
        self.path = path
        self._values = 0
        try:
            if path.stat().st_size > MAX_BYTES:
                raise UserError(f"{path}: a YAML file may hold {MAX_BYTES:,} bytes at most.")
            content = self._content = read(path)
            self._check_depth(content)
            self._root = yaml.compose(content, Loader)
        except OSError as error:
            raise UserError(f"{path}: {error.strerror}.") from None
        except yaml.MarkedYAMLError as error:
            mark = error.problem_mark or error.context_mark
            problem = f"{error.problem} {error.context or ''}".strip()
            raise self._at(mark, problem + _likely_cause(content, mark)) from None
        except yaml.YAMLError:
            raise UserError(f"{path}: this is not UTF-8 text. Save it as UTF-8.") from None
        self.data = self._plain(self._root) if self._root else None

    def read(self, shape: type[T]) -> T:
        """The whole file as `shape`."""
        adapter: TypeAdapter[T] = _adapter(shape)
        return self.convert({} if self.data is None else self.data, adapter)

    def convert(self, value: object, adapter: TypeAdapter[T], at: Location = ()) -> T:
        """A value from this file, which stands at `at`, as the adapter's type."""
        try:
            return adapter.validate_python(value)
        except ValidationError as error:
            problems = error.errors()
        missing = [str(problem["loc"][-1]) for problem in problems if problem["type"] == "missing"]
        problem = min(problems, key=lambda problem: problem["type"] != "extra_forbidden")
        message = problem["msg"].removeprefix("Value error, ")
        if problem["type"] == "extra_forbidden":
            meant = difflib.get_close_matches(str(problem["loc"][-1]), missing, n=1)
            message = "no such setting" + (f"; did you mean {meant[0]}?" if meant else "")
        raise self.error([*at, *problem["loc"]], message)

    def error(self, at: Location, message: str) -> UserError:
        keys = ".".join(key for key in at if isinstance(key, str))
        return UserError(f"{self.path}, line {self.line(at)}: {keys + ': ' if keys else ''}{message}")

    def line(self, at: Location) -> int:
        node = marked = self._root
        for step in at:
            if isinstance(node, yaml.MappingNode):
                marked, node = next((pair for pair in node.value if pair[0].value == step), (marked, node))
            elif isinstance(node, yaml.SequenceNode) and isinstance(step, int) and step < len(node.value):
                marked = node = node.value[step]
        return self._written_line(marked.start_mark) if marked else 1

    def _written_line(self, mark: Any) -> int:
        return written_line(self.path.read_bytes(), self._content, mark.line + 1)

    def _at(self, mark: Any, message: str) -> UserError:
        return UserError(f"{self.path}, line {self._written_line(mark)}: {message}.")

    def _check_depth(self, content: bytes) -> None:
        # The C composer recurses, and would crash the interpreter on deep nesting.
        depth = 0
        for event in yaml.parse(content, Loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise self._at(event.start_mark, f"nested more than {MAX_DEPTH} deep")

    def _plain(self, node: yaml.Node, depth: int = 0) -> Any:
        self._values += 1
        if self._values > MAX_VALUES or depth > MAX_DEPTH:  # aliases can multiply a small file
            raise self._at(node.start_mark, f"more than {MAX_VALUES:,} values, or nested more than {MAX_DEPTH} deep")
        if isinstance(node, yaml.ScalarNode):
            return node.value if node.value or node.style else None
        if isinstance(node, yaml.SequenceNode):
            return [self._plain(item, depth + 1) for item in node.value]
        mapping = {}
        for key_node, value_node in node.value:
            key = self._plain(key_node, depth + 1)
            key = tuple(map(str, key)) if isinstance(key, list | dict) else key
            if key in mapping:
                raise self._at(key_node.start_mark, f"{key} is given twice")
            mapping[key] = self._plain(value_node, depth + 1)
        return mapping


def _likely_cause(content: bytes, mark: Any) -> str:
    """The parser's own words do not name what a word processor or a chat window left, on this line or the one above."""
    near = b"".join(content.splitlines()[max(0, mark.line - 1) : mark.line + 1])
    return next((f". Near here is {cause}" for sign, cause in _STRAYS.items() if sign.encode() in near), "")
