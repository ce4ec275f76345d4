import json
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="session")
def grader():
    """Runs the real command. `status=None` accepts any exit status."""

    def run(*arguments, status=0, cwd=ROOT, **options):
        command = [sys.executable, "-m", "grader", *map(str, arguments)]
        done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=600, **options)
        done.output = done.stdout + done.stderr
        assert status in (None, done.returncode), done.output
        assert "Traceback (most recent call last)" not in done.stderr, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def write_files():
    def write(folder, files):
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).encode())
        return folder

    return write


@pytest.fixture(scope="session")
def read_results():
    """Each submission's results.json, by id."""
    return lambda out: {path.parent.name: json.loads(path.read_text()) for path in out.glob("feedback/*/results.json")}
