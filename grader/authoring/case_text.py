"""Cases as YAML text. They are appended to their file, so that every comment and line before them stays as it was."""

import codecs
import re
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import yaml

from grader.course.yaml_file import YamlFile
from grader.errors import UserError

T = TypeVar("T")
Entry = dict[str, str]  # the fields of a case, each value as YAML
Reader = Callable[[Path], bytes]


class _Dumper(yaml.SafeDumper):
    """Quotes every string, so that no reader of YAML takes `no` or `01` for something else."""

    def ignore_aliases(self, data: Any) -> bool:
        return True


def _represent_other(dumper: _Dumper, value: Any) -> yaml.Node:
    """Arrays, series, data frames, and kinds of dict such as Counter."""
    if hasattr(value, "tolist"):
        return dumper.represent_data(value.tolist())
    if hasattr(value, "items"):
        return dumper.represent_dict(dict(value.items()))
    raise UserError(f"A {type(value).__name__} cannot be written as YAML. Put this case in a test of its own.")


_Dumper.add_representer(str, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", text, '"'))
_Dumper.add_multi_representer(object, _represent_other)
for _kind in (set, frozenset):
    _Dumper.add_representer(_kind, lambda dumper, items: dumper.represent_list(sorted(items, key=repr)))


def one_line(value: Any) -> str:
    text = yaml.dump([value], Dumper=_Dumper, default_flow_style=True, allow_unicode=True, sort_keys=False, width=10**9)
    return text.strip()[1:-1]


def lines_of(entries: Sequence[Entry]) -> list[str]:
    return [
        f"{' ' if index else '-'} {field}: {value}"
        for entry in entries
        for index, (field, value) in enumerate(entry.items())
    ]


def read_text(text: str | bytes, label: str, read: Callable[[YamlFile], T], reader: Reader = Path.read_bytes) -> T:
    """Reads YAML that is in no file yet. Errors call it `label`."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "text.yaml")
        path.write_bytes(text.encode(errors="surrogateescape") if isinstance(text, str) else text)
        try:
            return read(YamlFile(path, reader))
        except UserError as error:
            raise UserError(str(error).replace(str(path), label)) from None


def with_entries(path: Path, entries: Sequence[Entry], reader: Reader = Path.read_bytes) -> bytes:
    """The file's content with more cases. `reader` is how the file will be read, with any settings filled in."""
    content = path.read_bytes() if path.exists() else b""
    encoding = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}.get(content[:2], "utf-8")
    text = re.sub(r"(?m)^\[ *\]", "", content.decode(encoding))
    newline = "\r\n" if "\r\n" in text else "\n"
    indent = found[1] if (found := re.search(r"(?m)^\ufeff?( *)-\s", text)) else ""
    if text and not text.endswith("\n"):
        text += newline
    lines = lines_of(entries)
    extended = (text + "".join(indent + line + newline for line in lines)).encode(encoding)

    before: Any = (YamlFile(path, reader).data if path.exists() else None) or []
    added: Any = read_text("\n".join(lines), "The new cases", lambda file: file.data)
    try:
        intact = read_text(extended, str(path), lambda file: file.data == [*before, *added], reader)
    except UserError:
        intact = False
    if not intact:
        by_hand = "\n".join(lines)
        raise UserError(f"{path} cannot be added to without changing a case. Add these lines by hand:\n{by_hand}")
    return extended
