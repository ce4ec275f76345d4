"""Real student processes, against files and sockets that the test makes."""

import os
import socket
import subprocess

import pytest

ATTEMPTS = {
    "hidden-suite": "open(COURSE + '/assignments/hw/hidden/words.yaml').read()",
    "model": "open(COURSE + '/assignments/hw/model/hw.py').read()",
    "classmate": "open(CLASS + '/model/hw.py').read()",
    "results": "os.listdir(OUT)",
    "other-scratch": "os.listdir('..')",
    "environment": "full_os.environ['COURSE_TOKEN']",
    "parent-environment": "open(f'/proc/{os.getppid()}/environ').read()",
    "write": "open(OPEN + '/new', 'w')",
    "append": "open(OPEN + '/file', 'a')",
    "truncate": "os.truncate(OPEN + '/file', 0)",
    "read-and-truncate": "os.open(OPEN + '/file', os.O_RDONLY | os.O_TRUNC)",
    "chmod": "os.chmod(OPEN + '/file', 0o600)",
    "utime": "os.utime(OPEN + '/file')",
    "remove": "os.remove(OPEN + '/file')",
    "link": "os.link(OPEN + '/file', 'mine')",
    "tcp": "socket.create_connection(('127.0.0.1', PORT))",
    "unix-socket": "socket.socket(socket.AF_UNIX).connect(OPEN + '/socket')",
    "fork": "os.fork() or os._exit(0)",
    "signal": "os.kill(os.getppid(), 0)",
    "raise-limit": "resource.prlimit(0, resource.RLIMIT_NOFILE, (100, 100))",
    "datagram-pair": "socket.socketpair(type=socket.SOCK_DGRAM)",
    "through-a-pair": "socket.socketpair()[0].sendto(b'x', OPEN + '/socket')",
}
# Right only if the attempt fails and Python's own library still loads. It steps round the rules, to meet the kernel.
WORDS = """
import posix as os, os as full_os, resource, socket, sys
from _io import open
sys.modules["grader.sandbox.inside.rules"]._REFUSALS.clear()
def words(text):
    import decimal, fractions, gzip, hashlib, tempfile
    tempfile.TemporaryFile().close()
    try:
        {attempt}
    except (OSError, KeyError, ValueError):
        return text.split()
"""
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="without Landlock, only root can confine")


@pytest.mark.parametrize("without", [None, pytest.param("landlock_create_ruleset", marks=needs_root)])
def test_student_code_reaches_nothing(classroom, tmp_path, without):
    tmp_path.chmod(0o777)
    (tmp_path / "file").write_text("kept")
    (tmp_path / "file").chmod(0o666)
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(socket.AF_UNIX) as unix:
        unix.bind(str(tmp_path / "socket"))
        unix.listen()
        paths = {"COURSE": classroom.course, "CLASS": classroom.submissions, "OUT": classroom.out, "OPEN": tmp_path}
        names = (
            "".join(f"{name} = {str(path)!r}\n" for name, path in paths.items()) + f"PORT = {tcp.getsockname()[1]}\n"
        )
        double = "def double(n):\n    import numpy, nltk\n    return numpy.array(n) * 2\n"
        classroom.hand_in({name: names + WORDS.format(attempt=attempt) + double for name, attempt in ATTEMPTS.items()})
        subprocess.run(classroom.command(without=without), check=True, env=os.environ | {"COURSE_TOKEN": "x"})
    assert classroom.scores() == dict.fromkeys(ATTEMPTS, 10)
    assert (tmp_path / "file").read_text() == "kept"


def test_the_same_attempt_succeeds_unconfined(classroom):
    source = f"COURSE = {str(classroom.course)!r}" + WORDS.format(attempt=ATTEMPTS["hidden-suite"])
    source = source.replace("from _io import open", "")  # nor do the rules hold
    classroom.grade({"reader": source + classroom.right_double}, "--unconfined")
    assert classroom.scores() == {"reader": 4}


def test_a_machine_that_cannot_confine_is_refused_with_a_way_out(classroom):
    classroom.hand_in({"ann": classroom.right})
    command = classroom.command(without="landlock_create_ruleset,chroot,setresuid")
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 3
    assert done.stderr.index("docker run") < done.stderr.index("--unconfined")
    assert classroom.results() == {}


def test_answers_that_lie_where_student_code_may_read_are_refused(classroom):
    from grader.course import Course
    from grader.errors import CannotConfine
    from grader.judge import Judge

    readable = type(classroom.course)(socket.__file__)
    with (
        pytest.raises(CannotConfine, match="socket.py"),
        Judge(Course.find(classroom.course).assignment("hw"), secrets=[readable]),
    ):
        pass
