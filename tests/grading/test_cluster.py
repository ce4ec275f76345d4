"""Real Dask processes on the loopback address."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

DASK = str(Path(sys.executable).with_name("dask"))


@pytest.fixture
def cluster(tmp_path, wait_for):
    """The scheduler's address, and two workers."""
    file, local = tmp_path / "scheduler.json", ["--host", "127.0.0.1", "--no-dashboard"]
    local += ["--dashboard-address", "127.0.0.1:0", "--scheduler-file", str(file)]
    commands = [["scheduler", "--port", "0"], *[["worker", "--nthreads", "1", "--no-nanny"]] * 2]
    processes = [
        subprocess.Popen([DASK, *command, *local], cwd=tmp_path, stderr=subprocess.DEVNULL) for command in commands
    ]
    try:
        wait_for(lambda: file.exists() and file.read_text().endswith("}"))
        yield json.loads(file.read_text())["address"], processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_grades_equal_a_local_run_though_a_worker_is_killed(cluster, classroom, new_classroom, wait_for):
    address, workers = cluster
    port = int(address.rpartition(":")[2])
    codes = [classroom.right, classroom.right_words, "words = list"]
    submissions = {f"s{n:02}": f"import time\ntime.sleep(0.05)\n{codes[n % 3]}" for n in range(32)}
    submissions["connects"] = (
        classroom.right + f"import socket\ndouble = socket.create_connection(('127.0.0.1', {port}))"
    )
    classroom.hand_in(submissions)
    run = subprocess.Popen(classroom.command("--cluster", address))
    wait_for(lambda: classroom.results() or run.poll() is not None)
    workers[0].kill()
    assert run.wait() == 0
    assert classroom.results() == new_classroom().grade(submissions)
    assert classroom.scores()["connects"] == 10

    classroom.change({"hidden/test_double.py": "import no_such_module"})
    assert (
        f"{classroom.course}/assignments/hw/hidden/test_double.py"
        in classroom.run("--cluster", address, status=2).stderr
    )


def test_dask_is_not_imported_without_the_option(classroom):
    classroom.hand_in({"ann": classroom.right})
    python, *command = classroom.command()
    imports = subprocess.run([python, "-X", "importtime", *command], capture_output=True, text=True, check=True).stderr
    assert "grader.batch.run" in imports and "dask" not in imports and " distributed" not in imports
