"""`subprocess`, for a test that runs a student's file as a program: it runs in a student process of its own."""

import contextlib
import io
import os
import re
import shlex
import subprocess
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from grader.adopt.sitting import Sitting

_PYTHON = re.compile(r"python[\d.]*(\.exe)?")


class Program:
    """Like Popen, but the program runs only once its output or its end is asked for, with all its input by then."""

    def __init__(self, sitting: "Sitting", args: Any, *, shell: bool = False, cwd: Any = None, **options: Any) -> None:
        self.args, self._sitting, self._options = args, sitting, options
        self.returncode: int | None = None
        self._is_text = any(options.get(name) for name in ("text", "universal_newlines", "encoding", "errors"))
        self._folder = os.fspath(cwd or ".")
        self._typed = _Typed(self)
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
                self.returncode = self._sitting.run_program(self._file, self._arguments, self._typed.content)
            for name, text in (("stdout", output.getvalue()), ("stderr", errors.getvalue())):
                self._pipes[name] = io.StringIO(text, None) if self._is_text else io.BytesIO(text.encode())
                if isinstance(sink := self._options.get(name), io.IOBase):
                    os.write(sink.fileno(), text.encode())
        return self.returncode

    poll = wait

    def terminate(self) -> None:
        self.returncode = -15 if self.returncode is None else self.returncode

    kill = terminate

    def __enter__(self) -> "Program":
        return self

    def __exit__(self, failure: object, *details: object) -> None:
        self.terminate() if failure else self.wait()

    def _pipe(self, name: str) -> Any:
        if self._options.get(name) != subprocess.PIPE:
            return None
        self.wait()
        return self._pipes.setdefault(name, io.StringIO() if self._is_text else io.BytesIO())

    def _understand(self, shell: bool) -> tuple[str, tuple[str, ...]]:
        is_line = isinstance(self.args, str)
        words = shlex.split(self.args) if is_line else [os.fsdecode(word) for word in self.args]
        refusal = f"running the command `{' '.join(words)}`. Only `python FILE` works, on a file of the student's"
        if shell and words[-2:-1] == ["<"]:
            with open(os.path.join(self._folder, words[-1]), "rb") as file:  # noqa: PTH118, PTH123
                self._typed.write(file.read())
            del words[-2:]
        if not words or not _PYTHON.fullmatch(re.split(r"[/\\]", words[0])[-1]):
            raise self._sitting.connection.refuse(refusal)
        rest = words[1:]
        while rest and rest[0] in ("-u", "-B"):
            del rest[0]
        if rest[:1] == ["-m"] and rest[1:]:
            rest = [f"{rest[1].replace('.', '/')}.py", *rest[2:]]
        found = rest and self._sitting.workspace.whose(os.path.join(self._folder, rest[0]))  # noqa: PTH118
        is_known = found and (found[1] in self._sitting.source.settings.files.values() or os.path.isfile(rest[0]))  # noqa: PTH113
        if not found or not is_known or found[0] != "student" or (shell and re.search(r"[|&;<>$`*]", " ".join(rest))):
            raise self._sitting.connection.refuse(refusal)
        return found[1], tuple(rest[1:])


class _Typed(io.BufferedIOBase):
    def __init__(self, program: Program) -> None:
        self.content, self._program = b"", program

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if self._program.returncode is not None:
            raise self._program._sitting.connection.refuse("writing to a program after reading from it")
        self.content += bytes(memoryview(data))
        return len(data)
