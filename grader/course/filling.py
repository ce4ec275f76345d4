"""Filling an assignment's settings into its own files, so that each rule and limit is stated once.

A handout, starter or case file may be a Jinja template. Python that has to run as it stands, such as the model answer,
marks a constant instead: `END_MARKER = "_"  # option: end_marker`.
"""

import difflib
import json
import re
import traceback
from pathlib import Path
from typing import Any

from grader.errors import UserError

# Braces that name no setting, as in LaTeX or a nested dict, do not make a file a template.
_TEMPLATE = re.compile(r"\{[{%][^{}]*\b(?:options|limits)\.\w")
_COMMENTED_STATEMENT = re.compile(r"(?m)^[ \t]*# *(\{%.*%\})[ \t]*$")
_CONSTANT = re.compile(r"(?m)^(\w+(?: *:[^=\n]+)? *= *).*?[ \t]+# *option: *(\w+)[ \t]*$")


def fill(path: Path, content: bytes, options: dict[str, Any], limits: dict[str, Any]) -> bytes:
    """The content with the settings filled in. Content that mentions none is returned byte for byte."""
    written = text = _text(content)
    if path.suffix == ".py":
        text = _CONSTANT.sub(lambda constant: _set_constant(path, constant, options), text)
    if _TEMPLATE.search(text):
        text = _render(path, text, {"options": options, "limits": limits})
    return content if text == written else text.encode()


def written_line(written: bytes, filled: bytes, line: int) -> int:
    """The line of the file as it was written that became this line of the filled one."""
    if written == filled:
        return line
    matcher = difflib.SequenceMatcher(None, _text(written).split("\n"), _text(filled).split("\n"), autojunk=False)
    for _, start, end, filled_start, filled_end in matcher.get_opcodes():
        if filled_start < line <= filled_end:
            return min(start + line - filled_start, end)
    return line


def _text(content: bytes) -> str:
    return content.decode(json.detect_encoding(content), errors="replace").replace("\r\n", "\n")


def _set_constant(path: Path, constant: re.Match[str], options: dict[str, Any]) -> str:
    assignment, name = constant.groups()
    if not options:  # in a homework without options it is only a comment
        return constant[0]
    if name not in options:
        line = constant.string.count("\n", 0, constant.start()) + 1
        raise UserError(f"{path}, line {line}: no option is called {name}. The options are {', '.join(options)}.")
    return assignment + repr(options[name])


def _render(path: Path, text: str, settings: dict[str, Any]) -> str:
    from jinja2 import StrictUndefined, TemplateSyntaxError
    from jinja2.sandbox import SandboxedEnvironment

    environment = SandboxedEnvironment(
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
        comment_start_string="{##",  # Markdown and regular expressions have uses for {#
        finalize=_without_point_zero,
    )
    try:
        return environment.from_string(_COMMENTED_STATEMENT.sub(r"\1", text)).render(settings)
    except TemplateSyntaxError as error:
        raise UserError(f"{path}, line {error.lineno}: {error.message}") from None
    except Exception as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == "<template>"]
        cause = str(error).replace("'dict object' has no attribute", "no option or limit is called")
        raise UserError(f"{path}, line {lines[-1] if lines else 1}: {cause}.") from None


def _without_point_zero(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value
