"""The `grader` command. Modules here import the engine inside their functions, so that --help is instant."""

import importlib
import importlib.util
import io
import sys

import typer

from grader.errors import CannotConfine, UserError

# A student's kit carries only some of these modules. Each has a Typer `app` whose commands join the top level.
COMMAND_MODULES = [
    "check",
    "grade",
    "kit",
    "gradescope",
    "authoring",
    "validate",
    "gradebook",
    "decisions",
    "canvas",
    "similar",
]


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        command = typer.main.get_command(build_app())
        if sys.argv[1:] and sys.argv[1] not in command.commands and sys.argv[1][:1] != "-":  # type: ignore[attr-defined]
            from grader.cli.course_commands import run_course_command

            run_course_command(sys.argv[1:])
        command.main(prog_name="grader")
    except CannotConfine as error:
        from grader.cli import refusal
        from grader.cli.console import show_error

        show_error(UserError(refusal.advice(error, sys.argv[1:])))
        sys.exit(refusal.EXIT_STATUS)
    except (UserError, OSError) as error:
        from grader.cli.console import show_error

        show_error(error)
        sys.exit(2)


def build_app() -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    more = "A course may add commands of its own; the bundled course has `grader corpus`."
    app.callback(help="Check, grade and write text-processing homework.", epilog=more)(lambda: None)
    for name in COMMAND_MODULES:
        if importlib.util.find_spec(f"{__name__}.{name}"):
            app.add_typer(importlib.import_module(f"{__name__}.{name}").app)
    return app
