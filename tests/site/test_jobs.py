"""The processes in which the site's long jobs run."""

import subprocess
import sys

STOPPED_INSIDE_A_LIBRARY = """
import signal
from multiprocessing import Pipe
from grader.site.jobs import _work

def task(progress):
    try:
        signal.raise_signal(signal.SIGTERM)
    except SystemExit as error:
        raise ValueError(error)

receiver, sender = Pipe(duplex=False)
_work(task, sender)
"""


def test_a_stopped_job_ends_quietly_though_a_library_turns_the_exit_into_an_error():
    done = subprocess.run([sys.executable, "-c", STOPPED_INSIDE_A_LIBRARY], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "")
