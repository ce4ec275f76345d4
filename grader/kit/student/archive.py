"""Zips that are the same for the same content, and that replace nothing but their own kind."""

import io
import stat
import zipfile
from collections.abc import Collection, Mapping
from pathlib import Path

from grader.files import refuse_to_replace


def zipped(files: Mapping[str, bytes], executable: Collection[str] = ()) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(as_text(name))
            entry.create_system = 3  # Unix, whose permissions these are
            entry.external_attr = (stat.S_IFREG | (0o755 if name in executable else 0o644)) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def as_text(name: str) -> str:
    """A file's name, which under a locale that is not UTF-8 arrives with its bytes escaped."""
    return name.encode(errors="surrogateescape").decode(errors="replace")


def refuse_foreign_zip(path: Path, mark: str) -> None:
    """Raises UserError if something is at `path`, other than a zip with a file called `mark`."""
    ours = False
    if path.is_file() and zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            ours = any(f"/{name}".endswith(f"/{mark}") for name in archive.namelist())
    refuse_to_replace(path, ours=ours, advice="This command did not write it. Move it, or name another file with -o.")
