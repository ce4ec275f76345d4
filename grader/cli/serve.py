"""`grader serve` and `grader staff`."""

import sys
from typing import Annotated

import typer

from grader.cli.options import CourseFolder, Unconfined, cores

app = typer.Typer()
staff_app = typer.Typer(no_args_is_help=True)
app.add_typer(staff_app, name="staff", help="Give and withdraw markers' links to the site.")

Name = Annotated[str, typer.Argument(metavar="NAME", help="As the history of marks will show it.")]


@app.command()
def serve(
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="Default: 8470. 0 takes any free one.")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the link.")] = False,
    name: Annotated[str | None, typer.Option(help="Your name in the history. Default: your login.")] = None,
    url: Annotated[str | None, typer.Option(help="The address that colleagues use, such as a proxy's.")] = None,
    host: Annotated[str, typer.Option(help="The IP address to listen on.")] = "127.0.0.1",
    allow_http: Annotated[bool, typer.Option("--allow-http", help="Serve other machines unencrypted.")] = False,
    jobs: Annotated[int | None, typer.Option("--jobs", "-j", min=1, help="Default: the machine's cores.")] = None,
    unconfined: Unconfined = False,
    course: CourseFolder = None,
) -> None:
    """Start the staff site: upload, grade, mark and export in a browser."""
    import threading

    from grader.cli import refusal
    from grader.cli.console import say
    from grader.course import Course
    from grader.gradebook.facts import current_user
    from grader.site.address import DEFAULT_PORT, Address
    from grader.site.server import Server

    found = Course.find(course)
    address = Address(host, DEFAULT_PORT if port is None else port, url)
    address.check(allow_http)
    name = name or current_user()
    if sys.platform != "linux" and not unconfined:
        say(refusal.advice_for_serving(found.root, address.port or DEFAULT_PORT, name))
        raise typer.Exit(refusal.EXIT_STATUS)
    server = Server(found, address, jobs or cores(), confine=not unconfined)
    link = server.link_for_head(name)
    if unconfined:
        say("Running unconfined: students' code can read the answers, and read or change your files.", "yellow")
    say(f"Serving {found.settings.title or found.root.name}. Ctrl-C stops it. This link signs you in as {name}:")
    say(link, "bold")
    if not no_browser:
        threading.Thread(target=_open_in_browser, args=(link,), daemon=True).start()
    server.run()


def _open_in_browser(link: str) -> None:
    import os
    import webbrowser

    has_screen = sys.platform != "linux" or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
    if has_screen or "BROWSER" in os.environ:  # else a text browser would take over the terminal
        webbrowser.open(link)


@staff_app.command()
def add(name: Name, course: CourseFolder = None) -> None:
    """Print a marker's own link. For someone who has one, it replaces the old link."""
    from grader.cli.console import say
    from grader.course import Course
    from grader.site.address import Address, sign_in_link
    from grader.site.staff import Staff

    staff = Staff(Course.find(course).root)
    token = staff.add(name)
    say(f"Send this link to {name} alone. It is not stored, and works while `grader serve` runs:")
    say(sign_in_link(staff.setting("url") or Address().url, token), "bold")


@staff_app.command()
def remove(name: Name, course: CourseFolder = None) -> None:
    """Withdraw a marker's link, and sign them out. Their marks stay."""
    from grader.cli.console import say
    from grader.course import Course
    from grader.site.staff import Staff

    Staff(Course.find(course).root).remove(name)
    say(f"{name} can no longer use the site.")


@staff_app.command("list")
def list_members(course: CourseFolder = None) -> None:
    """Show who has a link."""
    from grader.cli.console import say
    from grader.course import Course
    from grader.site.staff import Staff

    members = Staff(Course.find(course).root).members()
    for member in members:
        say(f"{member.name} (runs the site)" if member.head else member.name)
    if not members:
        say("Nobody has a link yet. To make one: grader staff add NAME")
