"""What people type and upload, as values."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from typing import TypedDict, TypeVar

from flask import request

from grader.errors import UserError
from grader.intake.limits import MAX_NAME_BYTES
from grader.site.scratch import scratch_folder

T = TypeVar("T")
MAX_TEXT_LENGTH = 20_000
_NUMBER = re.compile(r"[+-]?(\d{1,6}([.,]\d{0,6})?|[.,]\d{1,6})")


def text(name: str) -> str:
    value = request.form.get(name, "").replace("\r\n", "\n").strip()
    if len(value) > MAX_TEXT_LENGTH:
        raise UserError(f"That is longer than {MAX_TEXT_LENGTH:,} characters.")
    return value


def choice(name: str, *options: T) -> T:
    """The first option is the default."""
    return next((option for option in options if option == text(name)), options[0])


def number(name: str) -> float | None:
    typed = _numeral(name)
    if typed and not _NUMBER.fullmatch(typed):
        raise UserError(f"“{text(name)}” is not a number.")
    return float(typed.replace(",", ".")) if typed else None


def whole_number(name: str) -> int | None:
    value = number(name)
    if value is not None and (value < 0 or not value.is_integer()):
        raise UserError(f"“{text(name)}” is not a whole number of 0 or more.")
    return None if value is None else int(value)


def adjustment(name: str) -> float:
    """From a field labelled "points off", where people write both 2 and -2. Only +2 adds."""
    size = abs(number(name) or 0)
    return size if _numeral(name).startswith("+") or not size else -size


class TypedComment(TypedDict):
    comment: str
    points: float


def remark() -> TypedComment:
    """The two fields of every form that comments, with or without points."""
    return TypedComment(comment=text("comment"), points=adjustment("points"))


@contextmanager
def upload(name: str) -> Iterator[Path]:
    """The file, under its own name in a folder of its own."""
    file = request.files.get(name)
    if not file or not file.filename:
        raise UserError("Choose a file first.")
    own_name = PureWindowsPath(file.filename).name  # without folders, whichever slash they use
    if own_name in ("", "..") or "\0" in own_name or len(own_name.encode()) > MAX_NAME_BYTES:
        raise UserError("That file's name cannot be used. Rename it.")
    with scratch_folder() as folder:
        file.save(folder / own_name)
        yield folder / own_name


def _numeral(name: str) -> str:
    """Chinese keyboards type full-width digits, and the site itself shows a true minus sign."""
    return unicodedata.normalize("NFKC", text(name)).replace("−", "-").replace("。", ".").replace(" ", "")
