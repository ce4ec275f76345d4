import os
import shutil

import pytest

from tests.kit.tiny_course import COURSE

# As much of Windows as can be had here.
NO_UNIX = """
import os, signal, sys
import psutil  # its Linux half needs `resource`; its Windows half does not
del os.fork, os.forkpty, signal.SIGALRM, signal.alarm, signal.setitimer
sys.modules.update(resource=None, pyseccomp=None, py_landlock=None)
"""


@pytest.fixture
def course(tmp_path, write_files):
    return write_files(tmp_path / "course", COURSE)


@pytest.fixture(scope="session")
def built_kit(tmp_path_factory, write_files, grader):
    folder = tmp_path_factory.mktemp("built")
    grader("kit", "hw", "-o", folder / "kit", "--course", write_files(folder / "course", COURSE))
    return folder / "kit"


@pytest.fixture
def kit(built_kit, tmp_path):
    return shutil.copytree(built_kit, tmp_path / "my kit")


@pytest.fixture(scope="session")
def laptop(built_kit, tmp_path_factory):
    """An environment in which `grader` is the kit's own engine."""
    return os.environ | {"PYTHONPATH": str(built_kit / "engine"), "PYTHONDONTWRITEBYTECODE": "1"}


@pytest.fixture(scope="session")
def portable_laptop(laptop, tmp_path_factory):
    folder = tmp_path_factory.mktemp("no_unix")
    (folder / "sitecustomize.py").write_text(NO_UNIX)
    not_utf8 = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    return laptop | not_utf8 | {"PYTHONPATH": os.pathsep.join([laptop["PYTHONPATH"], str(folder)])}


@pytest.fixture
def student(grader, kit, laptop):
    return lambda *arguments, **options: grader(*arguments, **{"cwd": kit, "env": laptop} | options)
