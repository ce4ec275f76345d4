"""Running a handed-in script in this process, as `python FILE ARGUMENTS < input` would."""

import contextlib
import gc
import io
import os
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any


def run_script(file: str, arguments: Sequence[str], typed: bytes) -> None:
    """What it prints goes to `sys.stdout` when it ends. It raises what the script raises, even SystemExit."""
    _reopen_closed_descriptors()
    with tempfile.TemporaryDirectory() as folder:
        given, printed = Path(folder, "stdin"), Path(folder, "stdout")
        given.write_bytes(typed)
        printed.write_bytes(b"")
        try:
            with _standard_streams(given, printed), _fresh_modules():
                sys.argv = [file, *arguments]
                _run_as_main(f"{sys.path[0]}/{file}")
        finally:
            sys.stdout.buffer.write(printed.read_bytes())


def _run_as_main(path: str) -> None:
    """Unlike runpy, this flushes the files that the script leaves open, as Python does when it exits."""
    main, before = ModuleType("__main__"), sys.modules["__main__"]
    main.__file__ = path
    sys.modules["__main__"] = main
    try:
        exec(compile(Path(path).read_bytes(), path, "exec"), vars(main))
    finally:
        sys.modules["__main__"] = before
        _flush(value for value in list(vars(main).values()) if isinstance(value, io.IOBase))


def _flush(files: Iterable[Any]) -> None:
    for file in files:
        with contextlib.suppress(Exception):  # the script may have closed it
            file.flush()


def _reopen_closed_descriptors() -> None:
    """A script that crashed keeps its `open(0)` in the traceback, and closes the descriptor once that is dropped."""
    gc.collect()
    while (lowest := os.open(os.devnull, os.O_RDWR)) < 2:
        pass
    os.close(lowest)


@contextlib.contextmanager
def _standard_streams(given: Path, printed: Path) -> Iterator[None]:
    """Real descriptors, since scripts write `open(0)`, and wrap or close `sys.stdout`."""
    before = sys.stdin, sys.stdout
    with _pointing(0, given, os.O_RDONLY), _pointing(1, printed, os.O_WRONLY):
        sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
        sys.stdout = output = open(1, "w", encoding="utf-8", newline="\n", closefd=False)  # noqa: SIM115
        try:
            yield
        finally:
            _flush([sys.stdout, output])
            sys.stdin, sys.stdout = before
            gc.collect()  # the script's own files must close their descriptors now, and not later


@contextlib.contextmanager
def _pointing(descriptor: int, path: Path, flags: int) -> Iterator[None]:
    saved = os.dup(descriptor)
    opened = os.open(path, flags | getattr(os, "O_BINARY", 0))
    os.dup2(opened, descriptor)
    os.close(opened)
    try:
        yield
    finally:
        os.dup2(saved, descriptor)
        os.close(saved)


@contextlib.contextmanager
def _fresh_modules() -> Iterator[None]:
    """The student's helper modules, and `fileinput`, would carry their state into the next run."""
    before = set(sys.modules)
    try:
        yield
    finally:
        for name in set(sys.modules) - before:
            if str(getattr(sys.modules[name], "__file__", "")).startswith(sys.path[0]):
                del sys.modules[name]
        if fileinput := sys.modules.get("fileinput"):
            fileinput.close()
