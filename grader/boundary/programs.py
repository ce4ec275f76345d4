"""`subprocess`, for a test that runs a student's file as a program: it runs in a student process of its own."""

import contextlib
import io
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Any

from grader.boundary.student_side import StudentSide

_PYTHON = re.compile(r"python[\d.]*(\.exe)?")


class Program:
    """Like Popen, but the program runs only once its output or its end is asked for, with all its input by then."""

    def __init__(
        self, student: StudentSide, args: Any, *, shell: bool = False, cwd: Any = None, **options: Any
    ) -> None:
        self.args, self._student, self._options = args, student, options
        self.returncode: int | None = None
        self._is_text = any(options.get(name) for name in ("text", "universal_newlines", "encoding", "errors"))
        self._folder = os.fspath(cwd or ".")
        self._typed = _Typed(self)
        self._sink: Any = None  # the file that the command line sends the output to
        self._file, self._arguments = self._understand(shell)
        source: Any = options.get("stdin")
        self.stdin: Any = None
        if source == subprocess.PIPE:
            self.stdin = io.TextIOWrapper(self._typed, "utf-8", write_through=True) if self._is_text else self._typed
        elif hasattr(source, "read"):
            self._typed.write(text.encode() if isinstance(text := source.read(), str) else text)
        self._pipes: dict[str, Any] = {}

    @property
    def stdout(self) -> Any:
        return self._pipe("stdout")

    @property
    def stderr(self) -> Any:
        return self._pipe("stderr")

    def communicate(self, input: Any = None, timeout: float | None = None) -> tuple[Any, Any]:
        if input and self.stdin:
            self.stdin.write(input)
        self.wait()
        return self.stdout and self.stdout.read(), self.stderr and self.stderr.read()

    def wait(self, timeout: float | None = None) -> int:
        if self.returncode is None:
            output, errors = io.StringIO(), io.StringIO()
            merged = self._options.get("stderr") == subprocess.STDOUT
            with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output if merged else errors):
                self.returncode = self._student.run_program(self._file, self._arguments, self._typed.content)
            for name, text in (("stdout", output.getvalue()), ("stderr", errors.getvalue())):
                self._pipes[name] = io.StringIO(text, None) if self._is_text else io.BytesIO(text.encode())
                self._deliver(name, text)
        return self.returncode

    poll = wait

    def terminate(self) -> None:
        self.returncode = -15 if self.returncode is None else self.returncode

    kill = terminate

    def __enter__(self) -> "Program":
        return self

    def __exit__(self, failure: object, *details: object) -> None:
        self.terminate() if failure else self.wait()

    def _deliver(self, name: str, text: str) -> None:
        """To wherever the test sent the stream. If it did not, that is the test's own."""
        sink = self._options.get(name)
        if name == "stdout" and self._sink:
            Path(self._folder, self._sink).write_bytes(text.encode())
        elif sink is None:
            getattr(sys, name).write(text)
        elif hasattr(sink, "fileno"):
            os.write(sink.fileno(), text.encode())

    def _pipe(self, name: str) -> Any:
        if self._options.get(name) != subprocess.PIPE:
            return None
        self.wait()
        return self._pipes.setdefault(name, io.StringIO() if self._is_text else io.BytesIO())

    def _understand(self, shell: bool) -> tuple[str, tuple[str, ...]]:
        is_line = isinstance(self.args, str)
        words = shlex.split(self.args) if is_line else [os.fsdecode(word) for word in self.args]
        refusal = f"running the command `{' '.join(words)}`. Only `python FILE` works, on a file of the student's"
        while shell and words[-2:-1] in (["<"], [">"]):
            if words[-2] == "<":
                self._typed.write(Path(self._folder, words[-1]).read_bytes())
            else:
                self._sink = words[-1]
            del words[-2:]
        if not words or not _PYTHON.fullmatch(re.split(r"[/\\]", words[0])[-1]):
            raise self._student.refuse(refusal)
        rest = words[1:]
        while rest and rest[0] in ("-u", "-B"):
            del rest[0]
        if rest[:1] == ["-m"] and rest[1:]:
            rest = [f"{rest[1].replace('.', '/')}.py", *rest[2:]]
        around = self._student.surroundings
        found = rest and around.workspace.whose(str(Path(self._folder, rest[0])))
        is_known = found and (found[1] in around.source.student_files.values() or Path(rest[0]).is_file())
        if not found or not is_known or found[0] != "student" or (shell and re.search(r"[|&;<>$`*]", " ".join(rest))):
            raise self._student.refuse(refusal)
        return found[1], tuple(rest[1:])


class _Typed(io.BufferedIOBase):
    def __init__(self, program: Program) -> None:
        self.content, self._program = b"", program

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if self._program.returncode is not None:
            raise self._program._student.refuse("writing to a program after reading from it")
        self.content += bytes(memoryview(data))
        return len(data)
