"""Sending a test's paths to the working folder that was made for it."""

import os
from collections.abc import Callable, Iterator
from typing import Any

from grader.sandbox.inside.path_hooks import Patch, Use, path_patches


class Redirection:
    """Gives folders such as /autograder/source a place of their own."""

    def __init__(self, folders: dict[str, str], before_use: Callable[[], None] = lambda: None) -> None:
        self._folders = sorted(folders.items(), key=lambda pair: -len(pair[0]))
        self._before_use = before_use

    def __call__(self, path: Any) -> Any:
        text = os.fspath(path) if isinstance(path, os.PathLike) else path
        if isinstance(text, str):
            for old, new in self._folders:
                if text.startswith(old) and text[len(old) : len(old) + 1] in ("", "/", os.sep):
                    return path if old == new else new + text[len(old) :]
        return path

    def patches(self) -> Iterator[Patch]:
        return path_patches(self._locate)

    def _locate(self, path: Any, use: Use) -> Any:
        self._before_use()
        return self(path)
