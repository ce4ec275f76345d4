"""Kills, full disks, reused folders and busy machines."""

import json
import os
import resource
import signal
import subprocess

import psutil
import pytest

SLOW = "import time\ntime.sleep(0.1)\n"


def written_at(classroom):
    return {path.parent.name: path.stat().st_mtime_ns for path in classroom.out.glob("feedback/*/report.html")}


def heed_ctrl_c():
    """A process that is started in the background inherits an ignored SIGINT."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def living(processes):
    return [process for process in processes if process.is_running() and process.status() != psutil.STATUS_ZOMBIE]


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_run_resumes_and_leaves_nothing_behind(classroom, stop, wait_for):
    classroom.hand_in({f"s{n:02}": SLOW + (classroom.right if n % 2 else classroom.right_words) for n in range(12)})
    run = subprocess.Popen(classroom.command("--jobs", "1"), stderr=subprocess.PIPE, preexec_fn=heed_ctrl_c)
    wait_for(lambda: len(written_at(classroom)) >= 4)
    family = psutil.Process(run.pid).children(recursive=True)
    run.send_signal(stop)
    assert b"Traceback" not in run.communicate()[1]
    wait_for(lambda: not living(family))
    before = written_at(classroom)
    assert all(json.loads(path.read_text()) for path in classroom.out.glob("feedback/*/results.json"))
    classroom.run()
    assert classroom.scores() == {f"s{n:02}": 10 if n % 2 else 6 for n in range(12)}
    assert all(written_at(classroom)[id] == before[id] for id in ("s00", "s01"))
    assert not list(classroom.out.rglob("*partial"))


def test_only_what_changed_is_run_again(classroom):
    classroom.grade({"ann": classroom.right, "bob": classroom.right_words})
    before = written_at(classroom)
    classroom.grade({"bob": classroom.right})
    assert classroom.scores() == {"ann": 10, "bob": 10}
    assert written_at(classroom)["ann"] == before["ann"]


def test_whatever_is_left_in_a_scratch_folder_is_removed(classroom, tmp_path):
    litters = "import os\ndef words(text):\n    for _ in range(1500): os.mkdir('a', 0o300); os.chdir('a')\n"
    classroom.hand_in({"ann": litters + classroom.right_double})
    without_root_rights = ["setpriv", "--bounding-set=-all"] if os.geteuid() == 0 else []
    command = [*without_root_rights, *classroom.command()]
    subprocess.run(command, env=os.environ | {"TMPDIR": str(tmp_path)}, check=True)
    assert classroom.scores() == {"ann": 4}
    assert list(tmp_path.iterdir()) == []


@pytest.fixture
def small_disk(tmp_path):
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=2m", "tmpfs", tmp_path], capture_output=True).returncode:
        pytest.skip("mounting a disk needs rights that this user lacks")
    yield tmp_path
    subprocess.run(["umount", "--lazy", tmp_path], check=True)


def test_a_full_temporary_disk_is_never_a_students_zero(classroom, small_disk):
    writes = {
        "keeps": "open('cache', 'wb').write(bytes(3_000_000))",
        "tidies": "with __import__('tempfile').TemporaryFile() as file: file.write(bytes(3_000_000))",
        "catches": "try: open('cache', 'wb').write(bytes(3_000_000))\n    except OSError: return []",
    }
    code = "def words(text):\n    {}\n    return text.split()\n" + classroom.right_double
    classroom.hand_in({name: code.format(line) for name, line in writes.items()} | {"plain": classroom.right})
    done = classroom.run("--jobs", "1", status=1, env=os.environ | {"TMPDIR": str(small_disk)})
    assert f"cannot write in {small_disk}" in done.stdout
    statuses = {id: result["extra_data"]["status"] for id, result in classroom.results().items()}
    assert statuses == dict.fromkeys(writes, "error") | {"plain": "graded"}
    assert {result["score"] for result in classroom.grade({}).values()} == {10}


def test_a_really_full_disk_is_named(classroom, small_disk):
    classroom.change({"data/large.txt": bytes(3_000_000)})
    classroom.hand_in({f"s{number}": classroom.right for number in range(4)})
    assert f"{small_disk} is full" in classroom.run(status=2, env=os.environ | {"TMPDIR": str(small_disk)}).stderr
    classroom.write(small_disk, {"other": bytes(1_980_000)})
    assert str(small_disk) in classroom.run("-o", small_disk / "out", status=2).stderr


def test_a_reused_folder_keeps_no_stale_report_and_loses_no_file(classroom):
    classroom.grade({"ann": classroom.right, "bob": classroom.right})
    classroom.write(classroom.out, {"feedback/bob/note.txt": "mine", "grades.csv": "edited"})
    (classroom.submissions / "bob").rename(classroom.submissions / "cat")
    assert "earlier reports stay: bob" in classroom.run().stdout
    assert sorted(classroom.scores()) == ["ann", "bob", "cat"]
    assert "earlier reports were removed: bob" in classroom.run("--prune").stdout
    assert sorted(classroom.scores()) == ["ann", "cat"]
    assert [path.name for path in (classroom.out / "feedback/bob").iterdir()] == ["note.txt"]
    assert (classroom.out / "grades-edited-1.csv").read_text() == "edited"


def test_someone_elses_grades_are_not_overwritten(classroom):
    classroom.write(classroom.out, {"grades.csv": "theirs"})
    classroom.hand_in({"ann": classroom.right})
    assert "was not written by" in classroom.run(status=2).stderr
    assert (classroom.out / "grades.csv").read_text() == "theirs"


def test_a_second_run_on_one_folder_is_told_to_wait(classroom, wait_for):
    classroom.hand_in({f"s{n}": SLOW + classroom.right for n in range(6)})
    first = subprocess.Popen(classroom.command("--jobs", "1"))
    wait_for(lambda: written_at(classroom))
    first.send_signal(signal.SIGSTOP)
    try:
        assert "Another `grader grade`" in classroom.run(status=2).stderr
    finally:
        first.send_signal(signal.SIGCONT)
    assert first.wait() == 0
    assert set(classroom.scores().values()) == {10}


@pytest.mark.parametrize("room", [2_000, 60_000])
def test_a_disk_that_fills_up_gives_a_message_and_no_wrong_grade(classroom, room):
    """A cap on file size makes writes fail as a full disk does."""
    classroom.grade({"ann": classroom.right})
    classroom.hand_in({f"s{n}": classroom.right for n in range(15)})
    done = classroom.run(status=2, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    assert str(classroom.out) in done.stderr
    assert set(classroom.scores().values()) == {10}
    classroom.run()
    assert list(classroom.scores().values()) == [10] * 16


def test_a_read_only_folder_is_named(classroom):
    classroom.hand_in({"ann": classroom.right})
    classroom.out.mkdir(0o555)
    without_root_rights = ["setpriv", "--bounding-set=-all"] if os.geteuid() == 0 else []
    done = subprocess.run([*without_root_rights, *classroom.command()], capture_output=True, text=True)
    assert done.returncode == 2
    assert f"{classroom.out}/.grader: Permission denied" in done.stderr


def test_ctrl_c_during_a_fork_is_not_lost(classroom):
    """Python drops an exception that is raised in a fork handler or a finalizer."""
    interrupts = "import os, signal\nos.register_at_fork(after_in_parent=lambda: signal.raise_signal(signal.SIGINT))"
    classroom.change({"hidden/conftest.py": interrupts})
    classroom.hand_in({f"s{n}": SLOW + classroom.right for n in range(6)})
    classroom.run("--jobs", "1", status=130, preexec_fn=heed_ctrl_c)
    assert not (classroom.out / "grades.csv").exists()
