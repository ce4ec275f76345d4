"""The values that a student would want to see beside the line on which their code failed."""

import linecache
import re
import reprlib
from collections import deque
from types import FrameType, ModuleType

MAX_VALUES = 6
_DOTTED_NAME = re.compile(r"""(?<![\w.])[^\W\d]\w*(?:\.\w+)?(?!['"])|"[^"]*"|'[^']*'|#.*""")
_PLAIN_TYPES = (type(None), bool, int, float, str, bytes, list, tuple, set, frozenset, dict, deque, range)
_ABSENT = object()


class _ShortRepr(reprlib.Repr):
    """Runs none of the student's code: an object of their own class is shown by its type."""

    def __init__(self) -> None:
        super().__init__()
        self.maxlevel, self.maxstring, self.maxlist, self.maxtuple = 3, 60, 8, 8

    def repr1(self, x: object, level: int) -> str:
        if type(x) in _PLAIN_TYPES:
            return super().repr1(x, level)
        if isinstance(x, dict):  # such as a Counter
            return super().repr1(dict(dict.items(x)), level)
        return f"<{type(x).__name__}>"


short_repr = _ShortRepr().repr


def on_line(frame: FrameType, line: int | None) -> list[tuple[str, str]]:
    """For `return words[i]`, this may be [("words", "['a']"), ("i", "1")]."""
    try:
        variables = frame.f_globals | dict(frame.f_locals)
        values = {}
        for dotted in _DOTTED_NAME.findall(linecache.getline(frame.f_code.co_filename, line or 0)[:1000]):
            name, value = _look_up(dotted, variables)
            if value is not _ABSENT and not callable(value) and not isinstance(value, ModuleType):
                values[name] = value
        return [(name, short_repr(value)[:200]) for name, value in list(values.items())[:MAX_VALUES]]
    except Exception:  # such as there being no memory left, or a number too long to print
        return []


def _look_up(dotted: str, variables: dict[str, object]) -> tuple[str, object]:
    """`self.words` is a value of its own, while `words.append` only shows `words`."""
    name, _, attribute = dotted.partition(".")
    value = variables.get(name, _ABSENT)
    fields = {} if isinstance(value, ModuleType) else getattr(value, "__dict__", {})
    return (dotted, fields[attribute]) if attribute in fields else (name, value)
