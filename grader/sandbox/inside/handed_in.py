"""Which handed-in file a path plainly means, when it fails as written."""

import functools
import os

_LAPTOP_FOLDERS = {"~", "drive", "gdrive", "content", "desktop", "documents", "downloads"}


class HandedIn:
    """The files and folders that the student's folder starts with, the course's data included."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._by_name: dict[str, list[list[str]]] | None = None

    def list_files(self) -> dict[str, list[list[str]]]:
        """Each path as its steps, by its last step in lower case."""
        if self._by_name is None:
            self._by_name = {}
            for parent, folders, files in os.walk(self._folder, followlinks=True):
                above = parent.removeprefix(self._folder).split(os.sep)[1:]
                for name in folders + files:
                    self._by_name.setdefault(name.lower(), []).append([*above, name])
        return self._by_name

    def meant(self, steps: list[str], any_prefix: bool) -> str | None:
        """For ["C:", "hw", "Res", "abbr.txt"], this may be "res/abbr.txt". None if no file fits, or two do as well.

        Without `any_prefix`, only letter case may differ: code that looks for `cache/words.txt` before it makes that
        file does not mean `words.txt`.
        """
        candidates = self.list_files().get(steps[-1].lower(), []) if steps else []
        fits = [(_shared_ending(steps, each), _is_ending(each, steps)) for each in candidates]
        if not fits or fits.count(max(fits)) > 1:
            return None
        found = candidates[fits.index(max(fits))]
        is_whole = len(found) == len(steps) and _is_ending(found, steps)
        if not (is_whole or any_prefix or steps[0].lower() in _LAPTOP_FOLDERS):
            return None
        return "/".join(found) if self._is_students_own(steps, found) else None

    def _is_students_own(self, steps: list[str], found: list[str]) -> bool:
        """Whether what is wrong with the path stands in the student's code. A test may pass a bad one on purpose."""
        if wrong := [step for step in steps if step not in found]:
            return any(step in self._code for step in wrong)
        return steps == found or "chdir" in self._code

    @functools.cached_property
    def _code(self) -> str:
        sources = []
        for steps in [each for name, paths in self.list_files().items() if name.endswith(".py") for each in paths]:
            if os.path.isfile(path := os.path.join(self._folder, *steps)):
                with open(path, encoding="utf-8", errors="replace") as file:
                    sources.append(file.read())
        return "\n".join(sources)


def _shared_ending(one: list[str], other: list[str]) -> int:
    pairs = list(zip(reversed(one), reversed(other), strict=False))
    return next((count for count, (a, b) in enumerate(pairs) if a.lower() != b.lower()), len(pairs))


def _is_ending(ending: list[str], steps: list[str]) -> bool:
    return _shared_ending(ending, steps) == len(ending)
