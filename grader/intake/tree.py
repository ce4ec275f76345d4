"""Folders and zips behind one interface. Nothing is ever unpacked to a path that a student chose."""

import io
import os
import re
import stat
import zipfile
import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import IO

from grader.intake.limits import MAX_DEPTH, MAX_ZIP_ENTRIES, Allowance, Rejected

LINK = "is a link. Hand in the file itself"
MAX_LISTING_BYTES = 250 * MAX_ZIP_ENTRIES
# What zipfile raises on a damaged archive.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)


class Node(ABC):
    """A file or a folder."""

    name: str
    is_folder: bool = False
    size: int = 0
    fault: str | None = None  # why it must not be read

    @property
    def is_zip(self) -> bool:
        return not self.is_folder and self.name.lower().endswith(".zip")

    @abstractmethod
    def children(self) -> list["Node"]: ...

    @abstractmethod
    def open(self) -> IO[bytes]: ...

    @abstractmethod
    def modified(self) -> float: ...

    def read(self) -> bytes:
        with reading(self.name), self.open() as stream:
            return stream.read(self.size + 1)  # never more than was declared, which is what the limits counted


class DiskNode(Node):
    def __init__(self, path: Path, name: str | None = None) -> None:
        self.path = path
        self.name = name or path.name
        try:
            status = path.lstat()
        except OSError as error:
            self.fault = f"cannot be read: {error.strerror}"
            return
        self.is_folder = stat.S_ISDIR(status.st_mode)
        self.size = status.st_size
        if not (self.is_folder or stat.S_ISREG(status.st_mode)):
            self.fault = LINK if stat.S_ISLNK(status.st_mode) else "is not an ordinary file"

    def children(self) -> list[Node]:
        with reading(self.name), os.scandir(self.path) as entries:
            names = sorted(entry.name for entry in islice(entries, MAX_ZIP_ENTRIES + 1))
        if len(names) > MAX_ZIP_ENTRIES:
            raise Rejected(f"{self.name} holds more than {MAX_ZIP_ENTRIES:,} files.")
        return [DiskNode(self.path / name) for name in names]

    def open(self) -> IO[bytes]:
        return self.path.open("rb")

    def modified(self) -> float:
        return self.path.lstat().st_mtime


class ZipFolder(Node):
    """Sorts its entries into folders only when asked, so a zipped .venv costs next to nothing."""

    is_folder = True

    def __init__(self, name: str, archive: zipfile.ZipFile, entries: list[tuple[str, zipfile.ZipInfo]]) -> None:
        self.name, self._archive, self._entries = name, archive, entries

    def children(self) -> list[Node]:
        files: list[Node] = []
        folders: dict[str, list[tuple[str, zipfile.ZipInfo]]] = {}
        for path, info in self._entries:
            name, slash, rest = path.partition("/")
            if name == ".." or re.match("[A-Za-z]:", name) or (slash and not name):
                files.append(ZipMember(path, self._archive, info, "is a path that leads outside the zip"))
            elif rest.count("/") > MAX_DEPTH:
                files.append(ZipMember(name, self._archive, info, f"holds folders more than {MAX_DEPTH} deep"))
            elif slash:
                folders.setdefault(name, []).append((rest, info))
            elif name:
                files.append(ZipMember(name, self._archive, info))
        nested = [ZipFolder(name, self._archive, entries) for name, entries in folders.items()]
        return sorted([*files, *nested], key=lambda node: node.name)

    def open(self) -> IO[bytes]:
        raise IsADirectoryError(self.name)

    def modified(self) -> float:
        return 0


class ZipMember(Node):
    def __init__(self, name: str, archive: zipfile.ZipFile, info: zipfile.ZipInfo, fault: str | None = None) -> None:
        self.name, self._archive, self._info, self.fault = name, archive, info, fault
        self.size = max(info.file_size, info.compress_size)
        if stat.S_ISLNK(info.external_attr >> 16):
            self.fault = LINK
        elif info.flag_bits & 1:
            self.fault = "is locked with a password. Zip it again without one"
        elif info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # zipfile cannot bound the memory that the other methods take.
            self.fault = "is compressed by an unusual method. Zip it again with the usual one, Deflate"

    def children(self) -> list[Node]:
        return []

    def open(self) -> IO[bytes]:
        return self._archive.open(self._info)

    def modified(self) -> float:
        with suppress(ValueError):
            return datetime(*self._info.date_time).timestamp()
        return 0


def open_zip(name: str, stream: IO[bytes], entries: Allowance | None = None) -> ZipFolder:
    """The zip as a folder, which can be read for as long as the stream is open."""
    guard = _ListingGuard(stream, name)
    with reading(name):
        archive = zipfile.ZipFile(guard)
    guard.listing = False
    if entries:
        entries.spend(len(archive.filelist))
    return ZipFolder(name, archive, [(_entry_path(info), info) for info in archive.filelist])


@contextmanager
def reading(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Rejected(f"{name} cannot be read: {error.strerror or 'it is damaged'}.") from None
    except _DAMAGE:
        raise Rejected(f"{name} cannot be unpacked: the zip is damaged or is not a zip. Zip the work again.") from None


def _entry_path(info: zipfile.ZipInfo) -> str:
    path = info.filename
    if not path.isascii() and not info.flag_bits & 0x800:
        with suppress(UnicodeError):  # Finder writes UTF-8 without saying so
            path = path.encode("cp437").decode()
    return re.sub(r"(?<![^/])\./|(?<=/)/", "", path.replace("\\", "/")).removesuffix("/.").removeprefix("./")


class _ListingGuard(io.RawIOBase):
    """zipfile takes in a whole listing at once and makes an object of each entry. This refuses a huge one first."""

    listing = True

    def __init__(self, stream: IO[bytes], name: str) -> None:
        self._stream, self._name = stream, name

    def read(self, size: int = -1) -> bytes:
        if not self.listing:
            return self._stream.read(size)
        if size <= MAX_LISTING_BYTES and (data := self._stream.read(size)).count(b"PK\1\2") <= MAX_ZIP_ENTRIES:
            return data
        raise Rejected(f"{self._name} lists more than {MAX_ZIP_ENTRIES:,} files. Unpack it, or zip less.")

    def seek(self, offset: int, whence: int = 0) -> int:
        return self._stream.seek(offset, whence)

    def seekable(self) -> bool:
        return True

    def close(self) -> None:
        self._stream.close()
        super().close()
