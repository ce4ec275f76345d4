"""Commands that a course brings, such as `grader corpus`: the engine knows nothing of their subject."""

import argparse
import pkgutil
import sys
from pathlib import Path

import typer

from grader.errors import UserError


def run_course_command(arguments: list[str]) -> None:
    """Runs the command and exits, if the course has one by that name."""
    from grader.course import Course

    parser = argparse.ArgumentParser("grader", add_help=False, allow_abbrev=False)
    parser.add_argument("--course", type=Path)
    options, rest = parser.parse_known_args(arguments[1:])
    name = arguments[0]
    try:
        course = Course.find(options.course)
    except UserError as error:
        raise UserError(f"{name} is none of the commands in `grader --help`, so it needs a course. {error}") from None
    if target := course.settings.commands.get(name):
        sys.path.insert(0, str(course.root))
        try:
            app: typer.Typer = pkgutil.resolve_name(target)
        except (ImportError, AttributeError, ValueError) as error:
            raise UserError(f"{course.root / 'course.yaml'}: the command {name} cannot be loaded: {error}") from None
        typer.main.get_command(app).main(rest, prog_name=f"grader {name}", obj=course)
