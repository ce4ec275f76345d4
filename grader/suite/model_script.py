"""The model answer's script as a key's `solve`, for a part whose script has no key of its own."""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from grader.course import Assignment
from grader.errors import UserError
from grader.files import write_atomically


def model_script(assignment: Assignment, script: str) -> Callable[..., str]:
    files = assignment.model_files()
    if script not in files:
        raise UserError(f"{assignment.model_answer.with_name(script)} is missing, and no key in keys/ stands for it.")

    def solve(stdin: str, *args: str) -> str:
        with tempfile.TemporaryDirectory() as folder:
            for name, content in files.items():
                write_atomically(Path(folder, name), content)
            if (data := assignment.folder / "data").is_dir():
                Path(folder, "data").symlink_to(data)
            done = subprocess.run(
                [sys.executable, "-X", "utf8", script, *args],
                input=stdin,
                cwd=folder,
                capture_output=True,
                encoding="utf-8",
                timeout=assignment.settings.limits.part_seconds + assignment.settings.limits.wait_seconds,
            )
        if done.returncode:
            last_line = done.stderr.strip().rpartition("\n")[2]
            raise RuntimeError(f"model/{script} exits with status {done.returncode}. {last_line}")
        return done.stdout

    return solve
