"""Private folders for uploads and exports."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_PREFIX = "grader-site-"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=_PREFIX) as folder:
        yield Path(folder)


def without_scratch_paths(message: str) -> str:
    """People know a file that they uploaded by its name, not by where the site put it."""
    start = re.escape(str(Path(tempfile.gettempdir(), _PREFIX)))
    return re.sub(rf"{start}\w+{re.escape(os.sep)}", "", message)
