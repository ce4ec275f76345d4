"""The `grader` command. Modules here import the engine inside their functions, so that --help is instant."""

import gc
import importlib
import importlib.util
import io
import sys

import typer

from grader.errors import CannotConfine, UserError

# A student's kit carries only some of these modules. Each has a Typer `app` whose commands join the top level.
COMMAND_MODULES = [
    "check",
    "serve",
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
    gc.set_threshold(50_000)  # the default spends a tenth of start-up on objects that never die
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        command = typer.main.get_command(build_app())
        if sys.argv[1:] and sys.argv[1] not in command.commands and sys.argv[1][:1] != "-":  # type: ignore[attr-defined]
            _try_course_command()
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


def _try_course_command() -> None:
    if _carries("course_commands"):
        from grader.cli.course_commands import run_course_command

        run_course_command(sys.argv[1:])


def _carries(module: str) -> bool:
    return importlib.util.find_spec(f"{__name__}.{module}") is not None


def build_app() -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    more = "A course may add commands of its own; the bundled course has `grader corpus`."
    more = more if _carries("course_commands") else ""
    app.callback(help="Check, grade and write text-processing homework.", epilog=more)(lambda: None)
    for name in COMMAND_MODULES:
        if _carries(name):
            app.add_typer(importlib.import_module(f"{__name__}.{name}").app)
    return app
