import errno
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.kit.tiny_course import COURSE, SETTINGS


class Platform:
    """Unpacks an autograder and runs it as Gradescope does, but for setup.sh: this Python stands in for its own."""

    def __init__(self, archive, root, write_files):
        self.root, self.source, self._write = root, root / "source", write_files
        with zipfile.ZipFile(archive) as unpacked:
            unpacked.extractall(self.source)
        shutil.copy(self.source / "run_autograder", root)
        (root / "run_autograder").chmod(0o755)

    def run(self, files, metadata=None, without=(), **environment):
        for name in ("submission", "results"):
            shutil.rmtree(self.root / name, ignore_errors=True)
            (self.root / name).mkdir()
        self._write(self.root / "submission", files)
        (self.root / "submission_metadata.json").write_text(json.dumps(metadata or {}))
        environment = {"PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath])} | environment
        options = {"cwd": self.root, "env": environment, "capture_output": True, "text": True, "timeout": 300}
        self.log = subprocess.run(["./run_autograder"], preexec_fn=lambda: _lack(without), **options).stderr
        return json.loads((self.root / "results/results.json").read_text(), parse_constant=pytest.fail)


def _lack(calls):
    import pyseccomp

    rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    for call in calls:
        rules.add_rule(pyseccomp.ERRNO(errno.EPERM if call == "chroot" else errno.ENOSYS), call)
    rules.load()


@pytest.fixture(scope="session")
def autograder(tmp_path_factory, write_files, grader):
    folder = tmp_path_factory.mktemp("autograder")
    settings = {"assignments/hw/assignment.yaml": SETTINGS + "    attempts_per_day: 2\n"}
    grader("gradescope", "hw", "-o", folder / "hw.zip", "--course", write_files(folder / "course", COURSE | settings))
    return folder / "hw.zip"


@pytest.fixture
def unpack(tmp_path, write_files):
    return lambda archive: Platform(archive, tmp_path / "autograder", write_files)


@pytest.fixture
def platform(autograder, unpack):
    return unpack(autograder)
