"""Replacements for `open` and the functions of `os`, which send each path through a function of ours first."""

import builtins
import functools
import io
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any, Literal

Use = Literal["look", "read", "write"]
Locate = Callable[[Any, Use], Any]  # a path as it was given -> the one to use
Patch = tuple[Any, str, Any]  # an owner, the name of its attribute, and the new value

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT
_USES: dict[Use, str] = {
    "look": "stat lstat access",
    "read": "listdir scandir chdir",
    "write": "mkdir rmdir remove unlink rename replace chmod utime",
}


def path_patches(locate: Locate) -> Iterator[Patch]:
    opening = _hooked(io.open, locate, _use_of_open)
    yield builtins, "open", opening
    yield from patches_for(io, "open", opening)
    yield from patches_for(os, "open", _hooked(os.open, locate, _use_of_os_open))
    for use, names in _USES.items():
        for name in names.split():
            paths = 2 if name in ("rename", "replace") else 1
            yield from patches_for(os, name, _hooked(getattr(os, name), locate, use, paths))


def patches_for(module: object, name: str, replacement: Callable[..., Any]) -> list[Patch]:
    """The pathlib of Python 3.10 keeps its own references to these functions, which need replacing too."""
    patches: list[Patch] = [(module, name, replacement)]
    accessor = getattr(sys.modules.get("pathlib"), "_NormalAccessor", None)
    if getattr(accessor, name, None) is getattr(module, name):
        patches.append((accessor, name, staticmethod(replacement)))
    return patches


def _hooked(function: Callable[..., Any], locate: Locate, use: Use | Callable[..., Use], paths: int = 1) -> Any:
    def located(*args: Any, **options: Any) -> Any:
        if options.get("dir_fd") is not None or options.get("src_dir_fd") is not None:
            return function(*args, **options)
        this_use = use(*args, **options) if callable(use) else use
        for name in options.keys() & {"file", "path"}:
            options[name] = locate(options[name], this_use)
        return function(*(locate(path, this_use) for path in args[:paths]), *args[paths:], **options)

    hooked = functools.partial(located)  # like a built-in, it does not turn into a method in a class
    vars(hooked).update(__module__=function.__module__, __qualname__=function.__qualname__)
    return hooked


def _use_of_open(file: object = None, mode: object = "r", *args: object, **options: object) -> Use:
    return "write" if set(str(mode)) & set("wax+") else "read"


def _use_of_os_open(path: object = None, flags: int = 0, *args: object, **options: object) -> Use:
    return "write" if flags & _WRITING else "read"
