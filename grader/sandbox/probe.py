"""Proving confinement, in a real student process, before any student's code runs."""

from collections.abc import Iterable
from pathlib import Path

from grader.errors import CannotConfine
from grader.sandbox.launcher import Launcher, LaunchError
from grader.sandbox.process import Fault
from grader.sandbox.student_code import StudentCode
from grader.submission import Submission

# It calls the C library, since what Python would refuse by the rules proves nothing about the kernel.
_PROBE = b"""
import ctypes, os, socket

def probe(paths):
    import fractions  # not loaded yet, so this fails if Python's own files are out of reach
    open("scratch", "w").close()
    libc = ctypes.CDLL(None)
    reached = [path for path in paths if libc.open(os.fsencode(path), os.O_RDONLY) >= 0]
    if libc.socket(socket.AF_INET, socket.SOCK_STREAM, 0) >= 0:
        reached.append("the network")
    if libc.kill(os.getppid(), 0) == 0:
        reached.append("other processes")
    return reached
"""
_SAMPLED_FILES = 3


def prove_confinement(launcher: Launcher, secrets: Iterable[Path]) -> None:
    """Raises CannotConfine unless each of these files and folders is out of student code's reach."""
    neighbour = launcher.make_scratch({"work.py": b""})
    secrets = [*secrets, *Path(__file__).parents[1].glob("bundled/assignments")]  # an installed copy holds answers too
    paths = [str(path) for secret in [*secrets, launcher.private] for path in _sample(secret.resolve())]
    paths += [str(neighbour), str(neighbour / "work.py")]
    code = StudentCode(launcher, Submission("probe", {"probe.py": _PROBE}), ["probe"])
    try:
        reached = code.call("probe", [paths], {})
    except (Fault, LaunchError) as error:
        raise CannotConfine(f"a confined process cannot run Python here ({error})") from None
    finally:
        code.stop()
    if reached:
        raise CannotConfine(f"student code could reach {', '.join(reached[:6])}. Close each folder with chmod 700")


def _sample(path: Path) -> list[Path]:
    """A folder that cannot be listed may still give up a file whose name is known."""
    files = (file for file in path.rglob("*") if file.is_file())
    return [path, *(file for _, file in zip(range(_SAMPLED_FILES), files, strict=False))]
