"""OUT/staff/similar.html."""

from pathlib import Path

from grader.report.templating import environment
from grader.similarity.search import Findings


def render_similar_page(title: str, findings: Findings) -> str:
    return environment("grader.similarity").get_template("similar.html").render(title=title, findings=findings)


def is_similar_page(path: Path) -> bool:
    """Whether `render_similar_page` made this file."""
    return path.is_file() and b"<title>Similar work: " in path.read_bytes()
