"""Tokenizer choices as they are typed: `treebank,lowercase,no-split-hyphens`."""

from dataclasses import fields, replace

from grader.suite import UserError
from reference.tokenizer import TEXTBOOK, TREEBANK, Choices

PRESETS = {"textbook": TEXTBOOK, "treebank": TREEBANK}
SWITCHES = {field.name.replace("_", "-"): field.name for field in fields(Choices)}


def parse_choices(typed: str) -> Choices:
    """A preset, or else the textbook's, with the named choices turned on, or off by `no-`."""
    preset, changes = TEXTBOOK, {}
    for word in typed.lower().replace("_", "-").replace(",", " ").split():
        if word in PRESETS:
            preset = PRESETS[word]
        elif (switch := word.removeprefix("no-")) in SWITCHES:
            changes[SWITCHES[switch]] = switch == word
        else:
            raise UserError(
                f"{word!r} is not a tokenizer choice. The presets are {' and '.join(PRESETS)}. "
                f"The choices, each turned off by no- in front, are {', '.join(SWITCHES)}."
            )
    return replace(preset, **changes)
