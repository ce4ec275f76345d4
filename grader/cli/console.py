"""The terminal. Nothing printed here is read as markup or as an escape code."""

from rich.console import Console

from grader.text import printable

console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
errors = Console(markup=False, emoji=False, highlight=False, soft_wrap=True, stderr=True)


def say(text: str = "", style: str | None = None) -> None:
    console.print(printable(text), style=style)


def show_error(error: Exception) -> None:
    message = str(error)
    if isinstance(error, OSError) and error.strerror:
        message = f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    errors.print(printable(f"Error: {message}"), style="red")
