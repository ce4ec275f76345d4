"""Filling a new folder so that a failure leaves nothing behind."""

import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path


@contextlib.contextmanager
def staged(target: Path) -> Iterator[Path]:
    """Yields a folder to fill, whose content then moves into `target`. That is new, or holds none of it."""
    is_new = not target.exists()
    target.mkdir(parents=True, exist_ok=True)
    try:
        with tempfile.TemporaryDirectory(dir=target, prefix=".partial-") as folder:
            yield Path(folder)
            for path in sorted(Path(folder).iterdir(), key=Path.is_file):  # the YAML file that marks it comes late
                path.rename(target / path.name)
    except BaseException:
        if is_new:
            with contextlib.suppress(OSError):
                target.rmdir()
        raise
