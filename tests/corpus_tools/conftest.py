import pytest
from typer.testing import CliRunner

from corpus_tools.cli import app
from grader.course import Course


@pytest.fixture
def corpus(tmp_path, monkeypatch):
    """Run `grader corpus ...` in a new course, which is also the working folder, and return what it printed."""
    (tmp_path / "course.yaml").write_text("seed: one\n")
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        result = CliRunner().invoke(app, arguments, obj=Course.find(), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.output

    return run
