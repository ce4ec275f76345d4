"""The manual's homework on n-grams, typed in as it stands."""

import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

from markdown_it import MarkdownIt

MANUAL = Path(__file__).parents[2] / "docs/instructors.md"


def test_the_third_homework(tmp_path):
    (tmp_path / "course.yaml").write_text("seed: s\n")
    section = MANUAL.read_text("utf-8").partition("\n## Write a homework\n")[2].partition("\n## Validate\n")[0]
    script = ['set -e; grader() { "$PYTHON" -m grader "$@"; }']
    for fence in (token for token in MarkdownIt().parse(section) if token.type == "fence"):
        heading, _, body = fence.content.partition("\n")
        file = re.search(r"[\w/]+\.\w+", heading)
        script.append(fence.content if fence.info == "sh" else f"cat > {file[0]} <<'END'\n{body}END")
    environment = os.environ | {"PYTHON": sys.executable}
    done = subprocess.run(
        ["sh", "-c", "\n".join(script)], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "hw3 is valid: 100 points" in done.stdout
    assert "count_ngrams" in (tmp_path / "kits/hw3/hw3.py").read_text()
    with zipfile.ZipFile(tmp_path / "hw3.zip") as archive:
        assert "run_autograder" in archive.namelist()
