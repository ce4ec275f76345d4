"""House rules: the `options` of assignment.yaml, held to the values that the homework's options.yaml offers."""

import contextlib
from pathlib import Path
from typing import Any

from pydantic import model_validator

from grader.course.yaml_file import Settings, YamlFile

OFFERS_NAME = "options.yaml"
_WORDS = {"": None, "~": None, "null": None, "none": None, "true": True, "yes": True, "false": False, "no": False}


class Offer(Settings):
    """The values that one option may have."""

    one_of: list[str] = []  # the first is the default
    some_of: list[str] = []  # all of them are the default

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> "Offer":
        if bool(self.one_of) == bool(self.some_of):
            raise ValueError("list the option's values under either one_of or some_of")
        return self

    @property
    def default(self) -> Any:
        return _typed(self.one_of[0]) if self.one_of else self.some_of

    def accept(self, given: Any) -> Any:
        """The value as the homework's files see it. Raises ValueError if it is not on offer."""
        value = _typed(given)
        if self.one_of:
            if repr(value) not in [repr(_typed(text)) for text in self.one_of]:  # by repr, since 1 == True
                raise ValueError(f"{given or 'none'} is not one of {', '.join(self.one_of)}")
            return value
        if not isinstance(value, list):
            value = [] if value is None else [given]
        for item in value:
            if item not in self.some_of:
                raise ValueError(f"{item} is not on offer. Write a list with any of {', '.join(self.some_of)}")
        return [item for item in self.some_of if item in value]


def read_offers(folder: Path) -> dict[str, Offer]:
    path = folder / OFFERS_NAME
    return YamlFile(path).read(dict[str, Offer]) if path.exists() else {}


def chosen_options(file: YamlFile, given: dict[str, Any], in_course: bool) -> dict[str, Any]:
    """Every option's value. A kit has no options.yaml: its values were checked when it was built."""
    offers = read_offers(file.path.parent)
    if not offers and not in_course:
        return {name: _typed(value) for name, value in given.items()}
    chosen = {name: offer.default for name, offer in offers.items()}
    for name, value in given.items():
        if name not in offers:
            known = f"It lists {', '.join(offers)}." if offers else "This homework has none."
            raise file.error(["options", name], f"no such option. Options are declared in {OFFERS_NAME}. {known}")
        try:
            chosen[name] = offers[name].accept(value)
        except ValueError as error:
            raise file.error(["options", name], str(error)) from None
    return chosen


def _typed(value: Any) -> Any:
    """None, a truth value or a whole number, where the text spells one. A list's items stay text."""
    if not isinstance(value, str):
        return value
    with contextlib.suppress(ValueError):
        return int(value)
    return _WORDS.get(value.lower(), value)
