"""Cases as YAML text. A case is appended to its file, so that every comment and line before it stays as it was."""

import codecs
import re
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import yaml

from grader.course.yaml_file import YamlFile
from grader.errors import UserError
from grader.suite.case_file import typed_arguments
from grader.suite.key import Arguments
from grader.suite.oracle import Oracle

T = TypeVar("T")


class _Dumper(yaml.SafeDumper):
    """Quotes every string, so that no reader of YAML takes `no` or `01` for something else."""

    def ignore_aliases(self, data: Any) -> bool:
        return True


_Dumper.add_representer(str, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", text, '"'))
for _kind in (set, frozenset):
    _Dumper.add_representer(_kind, lambda dumper, items: dumper.represent_list(sorted(items, key=repr)))


def one_line(value: Any) -> str:
    text = yaml.dump([value], Dumper=_Dumper, default_flow_style=True, allow_unicode=True, sort_keys=False, width=10**9)
    return text.strip()[1:-1]


def takes_plain_text(oracle: Oracle) -> bool:
    names = list(oracle.signature.parameters)
    return len(names) == 1 and names[0] in oracle.types and oracle.types[names[0]].core_schema["type"] == "str"


def input_value(oracle: Oracle, arguments: Arguments) -> Any:
    return next(iter(arguments.values())) if len(oracle.signature.parameters) == 1 and arguments else arguments


def read_text(text: str | bytes, label: str, read: Callable[[YamlFile], T]) -> T:
    """Reads YAML that is in no file yet. Errors call it `label`."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "text.yaml")
        path.write_bytes(text.encode(errors="surrogateescape") if isinstance(text, str) else text)
        try:
            return read(YamlFile(path))
        except UserError as error:
            raise UserError(str(error).replace(str(path), label)) from None


def read_arguments(oracle: Oracle, text: str) -> Arguments:
    return read_text(text, "INPUT", lambda file: typed_arguments(file, [], file.data, oracle))


def with_entry(path: Path, entry: dict[str, str]) -> bytes:
    """The file's content with one more case, whose values are YAML already."""
    content = path.read_bytes() if path.exists() else b""
    encoding = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}.get(content[:2], "utf-8")
    text = re.sub(r"(?m)^\[ *\]", "", content.decode(encoding))
    newline = "\r\n" if "\r\n" in text else "\n"
    indent = found[1] if (found := re.search(r"(?m)^\ufeff?( *)-\s", text)) else ""
    lines = [f"{indent}{' ' if index else '-'} {key}: {value}" for index, (key, value) in enumerate(entry.items())]
    if text and not text.endswith("\n"):
        text += newline
    extended = (text + newline.join(lines) + newline).encode(encoding)
    before = (YamlFile(path).data if path.exists() else None) or []
    try:
        intact = read_text(extended, str(path), lambda file: (file.data or [])[:-1] == before)
    except UserError:
        intact = False
    if not intact:
        by_hand = "\n".join(lines)
        raise UserError(f"{path} is laid out in a way that cannot be added to. Add the case by hand:\n{by_hand}")
    return extended
