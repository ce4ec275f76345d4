"""Pages in the reports' style, for a course's own commands."""

from pathlib import Path

from grader.files import write_atomically


def write_page(path: Path, package: str, template: str, **values: object) -> None:
    """Writes a Jinja template from the `templates` folder of a course's package. All text in it is escaped."""
    from grader.report.templating import environment  # here, so that no suite pays for loading Jinja

    write_atomically(path, environment(package).get_template(template).render(values))
