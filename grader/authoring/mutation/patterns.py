"""Mutants of a regular expression, which is where much of a text-processing answer lives."""

import re
from collections.abc import Iterator

_PIECE = re.compile(
    r"""(?<=\s)\#[^\n]*             # a comment of a verbose pattern
      | \\.
      | \[\^?\]?(?:\\.|[^\]\\])*\]
      | \((?:\?(?:P<\w+>|<?[=!]|:))?
      | \{\d*,?\d*\}
      | .""",
    re.VERBOSE | re.DOTALL,
)
_CLASS_MEMBER = re.compile(r"(?:\\.|.)(?:-(?:\\.|.))?", re.DOTALL)


def weakened_patterns(pattern: str) -> Iterator[str]:
    """The pattern without one of its quantifiers, anchors, alternatives or members of a class."""
    pieces = _PIECE.findall(pattern)

    def replaced(start: int, end: int, text: str = "") -> str:
        return "".join([*pieces[:start], text, *pieces[end:]])

    groups = [[-1]]  # for each open group: where it opened, and where its bars stand
    for at, piece in enumerate([*pieces, ")"]):
        if piece in ("?", "*", "+", "^", "$", r"\b") or (piece[0] == "{" and len(piece) > 2):
            yield replaced(at, at + 1)
        elif piece[0] == "[" and len(piece) > 2:
            opening = "[^" if piece[1] == "^" else "["
            members = _CLASS_MEMBER.findall(piece[len(opening) : -1])
            for gone in range(len(members)) if len(members) > 1 else ():
                yield replaced(at, at + 1, "".join([opening, *members[:gone], *members[gone + 1 :], "]"]))
        elif piece[0] == "(":
            groups.append([at])
        elif piece == "|" and groups:
            groups[-1].append(at)
        elif piece == ")" and groups and len(bars := [*groups.pop(), at]) > 2:
            yield replaced(bars[0] + 1, bars[1] + 1)
            yield from (replaced(start, end) for start, end in zip(bars[1:], bars[2:], strict=False))
