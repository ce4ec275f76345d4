"""The instructor's manual: its commands typed in as they stand, and its excerpts held to HW3's files."""

import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
TOKENS = MarkdownIt().parse((ROOT / "docs/instructors.md").read_text("utf-8"))
FENCES = [token for token in TOKENS if token.type == "fence"]


def test_its_commands_typed_in(tmp_path):
    script = ['set -e; grader() { "$PYTHON" -m grader "$@"; }; git() { :; }']
    script += [
        fence.content if fence.info == "sh" else f"cat > cases.csv <<'END'\n{fence.content}END"
        for fence in FENCES
        if fence.info in ("sh", "csv")
    ]
    environment = os.environ | {"PYTHON": sys.executable}
    done = subprocess.run(
        ["sh", "-c", "\n".join(script)], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Added 2 cases" in done.stdout
    assert "commonest_word" in (tmp_path / "my-course/kits/hw4/hw4.py").read_text()
    with zipfile.ZipFile(tmp_path / "my-course/hw4.zip") as archive:
        assert "run_autograder" in archive.namelist()


def test_its_excerpts_are_hw3s():
    excerpts = [fence.content for fence in FENCES if fence.info in ("python", "yaml")]
    assert len(excerpts) > 5
    for excerpt in excerpts:
        heading, _, body = excerpt.partition("\n")
        source = (ROOT / "assignments/hw3" / heading.removeprefix("# ")).read_text("utf-8")
        for piece in re.split(r"(?m)^\.\.\.\n", body):
            assert piece in source, heading
