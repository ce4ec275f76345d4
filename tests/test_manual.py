"""The commands and links that the manual shows. The instructor's walk is in authoring/test_manual.py."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from markdown_it import MarkdownIt

from corpus_tools.cli import app as corpus_app
from grader.cli import build_app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def fences(page):
    return [token for token in MarkdownIt().parse(page.read_text("utf-8")) if token.type == "fence"]


def test_the_readme_typed_in(tmp_path):
    script = "".join(fence.content for fence in fences(ROOT / "README.md") if fence.info == "sh")
    prelude = f'set -e; grader() {{ {shlex.quote(sys.executable)} -m grader "$@"; }}\n'
    subprocess.run(["sh", "-c", prelude + script], cwd=tmp_path, check=True)
    assert (tmp_path / "my-course/kits/hw1/handout.html").exists()
    assert "all-parts-right,graded,100,100," in (tmp_path / "my-course/out/hw1/grades.csv").read_text("utf-8")


def test_every_command_shown_is_one_that_the_program_takes():
    text = "".join(fence.content for page in PAGES for fence in fences(page) if fence.info in ("sh", "console", ""))
    lines = re.findall(r"^(?:\$ )?(?:python -m )?grader (.+)", text.replace("\\\n", " "), re.MULTILINE)
    assert len(lines) > 30
    for words in (shlex.split(line, comments=True) for line in lines):
        app, (name, *arguments) = (corpus_app, words[1:]) if words[0] == "corpus" else (build_app(), words)
        command = typer.main.get_command(app).commands[name]
        if hasattr(command, "commands"):  # such as `staff add`
            name, *arguments = arguments
            command = command.commands[name]
        assert command.make_context(name, arguments).params, words


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
