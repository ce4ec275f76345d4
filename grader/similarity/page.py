"""OUT/staff/similar.html."""

from grader.report.templating import environment
from grader.similarity.search import Findings


def render_similar_page(title: str, findings: Findings) -> str:
    return environment("grader.similarity").get_template("similar.html").render(title=title, findings=findings)
