"""What to tell someone whose machine cannot confine student code."""

import shlex
import subprocess
import sys
from pathlib import Path

from grader.errors import CannotConfine

EXIT_STATUS = 3


def advice(error: CannotConfine, arguments: list[str]) -> str:
    """The same command, in a container that sees each folder that it names."""
    here = Path.cwd()
    mounts = {here: "/work"}
    courses = [folder for folder in here.parents if (folder / "course.yaml").exists()]
    if courses and not (here / "course.yaml").exists():
        mounts = {courses[0]: "/work"}
    inside = [_in_container(argument, mounts) for argument in arguments]
    volumes = [word for folder, target in mounts.items() for word in ("-v", f"{folder}:{target}")]
    run = [*volumes, "-w", _in_container(str(here), mounts), "tokengrade", *inside]
    return f"Nothing was graded, because student code cannot be confined here: {error}.\n\n{_ways_out(run)}"


def advice_for_serving(course: Path, port: int, name: str) -> str:
    """The site listens on every address of its container, but Docker lets only this machine reach that."""
    docker = ["--init", "-p", f"127.0.0.1:{port}:{port}", "-v", f"{course}:/work", "tokengrade"]
    serve = ["serve", "--port", str(port), "--name", name, "--host", "0.0.0.0", "--allow-http"]
    return f"The site grades students' code, which cannot be confined here.\n\n{_ways_out([*docker, *serve])}"


def _ways_out(docker_arguments: list[str]) -> str:
    quote = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return (
        f"To grade confined, build the image once in tokengrade's folder (docker build -t tokengrade .) and run:\n"
        f"  {quote(['docker', 'run', '--rm', *docker_arguments])}\n"
        "On Windows, `wsl --install` gives you a Linux in which `grader` works as it is.\n\n"
        "For code that you wrote yourself, --unconfined runs it with your own rights."
    )


def _in_container(argument: str, mounts: dict[Path, str]) -> str:
    """Adds to `mounts` if the argument is a path outside them."""
    path = Path(argument)
    if argument.startswith("-") or (len(path.parts) < 2 and argument != ".."):
        return argument
    path = path.resolve()
    folder = next((folder for folder in mounts if path.is_relative_to(folder)), path.parent)
    target = mounts.setdefault(folder, f"/mnt/{len(mounts)}")
    return "/".join([target, *path.relative_to(folder).parts])
