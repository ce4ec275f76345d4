"""File names, as browsers, file managers and Canvas alter them."""

import re
import unicodedata

from grader.text import name_words

CODE_SUFFIXES = {".py", ".ipynb"}
DOCUMENT_SUFFIXES = {".md", ".markdown", ".txt", ".docx", ".pdf", ".doc", ".odt", ".rtf", ".pages", ".tex"}
MAX_ID_BYTES = 120

_COPY = r"\s?\(\d+\)|(?:[ _]-[ _]|[ _-])(?:copy|副本|複本)(?: \d+)?|[ -]\d|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_CODE_SUFFIX = re.compile(rf"(\.py|\.ipynb)(?:(?:{_COPY})?\.(?:txt|json|py|ipynb))?(?:{_COPY})?$", re.IGNORECASE)
_COPY_MARKS = re.compile(rf"^(?:copy[ _]of[ _])+|(?:{_COPY}){{1,4}}$", re.IGNORECASE)
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def split(name: str) -> tuple[str, str]:
    """The stem and the lower-case extension, which for hw1.py.txt is .py."""
    if match := _CODE_SUFFIX.search(name):
        return name[: match.start()], match[1].lower()
    if match := re.search(r"(?<=.)(\.tar)?\.[A-Za-z0-9]{1,8}$", name):
        return name[: match.start()], match[0].lower()
    return name, ""


def suffix(name: str) -> str:
    return split(name)[1]


def original_stem(name: str) -> str:
    """`utils` for `utils (2).py`, `utils-1.py` or `Copy of utils.py`."""
    stem = split(name)[0].strip()
    return _COPY_MARKS.sub("", stem).strip() or stem


def module_name(name: str) -> str:
    """The name by which the student's other files import this one."""
    stem = split(name)[0]
    return stem if stem.isidentifier() else original_stem(name)


def squashed(text: str) -> str:
    """Letters, and numbers each closed by a dot: `hw1.` for `HW_01`."""
    return "".join(f"{piece.lstrip('0')}." if piece.isdigit() else piece for piece in name_words(text))


def is_called(name: str, stem: str) -> bool:
    """Whether a file has this stem, but for case, punctuation and the marks of a copy."""
    return squashed(stem) in (squashed(split(name)[0]), squashed(original_stem(name)))


def is_other_homework(name: str, module: str) -> bool:
    """hw1.py, when hw2 is being graded."""
    series = {re.sub(r"\d+", "", squashed(stem)) for stem in (split(name)[0], original_stem(name))}
    return not is_called(name, module) and re.sub(r"\d+", "", squashed(module)) in series


def safe_id(text: str, ending: str = "") -> str:
    """The text, cut short if need be, and then the ending, as a name that a folder can have on any system."""
    text = unicodedata.normalize("NFC", text).encode(errors="replace")[:MAX_ID_BYTES].decode(errors="ignore") + ending
    text = re.sub(r'[\x00-\x1f\x7f-\x9f/\\:*?"<>|\u202a-\u202e\u2066-\u2069]', "_", text).strip(" .")
    return f"_{text}" if not text or _WINDOWS_DEVICE.fullmatch(text) else text
