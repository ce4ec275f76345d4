"""A student process's own folder: how much it may hold, and getting rid of whatever was left in it."""

import contextlib
import os
import shutil
from collections.abc import Collection
from pathlib import Path, PurePosixPath

MAX_BYTES = 200_000_000
MAX_FILES = 5_000
MAX_LINKS = 300  # past this many files, the course's data is linked as one folder
_MEMORY = "/dev/shm"
_NEXT_TO_NOTHING = 65_536  # bytes


class SharedData:
    """The course's `data/`, as each scratch folder gets it: real folders, with a link for each file.

    So student code can add files anywhere. Before it changes one, `inside.paths` puts a copy in the link's place.
    """

    def __init__(self, folder: Path, can_link: bool) -> None:
        self._folder = folder
        self._can_link = can_link
        paths = sorted([folder, *folder.rglob("*")]) if folder.is_dir() else []
        self._is_folder = {path.relative_to(folder.parent).as_posix(): path.is_dir() for path in paths}

    def put_in(self, scratch: Path, handed_in: Collection[str]) -> None:
        """A file that was handed in takes the place of the course's."""
        has_own = any(name.partition("/")[0] == "data" for name in handed_in)
        if self._can_link and len(self._is_folder) > MAX_LINKS and not has_own:
            (scratch / "data").symlink_to("../../shared/data")
            return
        theirs = {str(parent) for name in handed_in for parent in PurePosixPath(name).parents} if has_own else ()
        for name, is_folder in self._is_folder.items():
            is_taken = has_own and any(str(step) in handed_in for step in [name, *PurePosixPath(name).parents])
            if is_taken or (name in theirs and not is_folder):
                continue
            if is_folder:
                (scratch / name).mkdir()
            elif self._can_link:
                (scratch / name).symlink_to("../" * name.count("/") + f"../../shared/{name}")
            else:
                shutil.copyfile(self._folder.parent / name, scratch / name)


def quick_place() -> str | None:
    """Memory, if there is plenty and TMPDIR names no other place: a disk may take milliseconds to remove a folder."""
    with contextlib.suppress(OSError):
        disk = os.statvfs(_MEMORY)
        is_roomy = disk.f_bavail * disk.f_frsize > 10 * MAX_BYTES and not disk.f_flag & os.ST_NOEXEC
        if is_roomy and os.access(_MEMORY, os.W_OK) and "TMPDIR" not in os.environ:
            return _MEMORY
    return None


def overflows(scratch: Path) -> bool:
    size = count = 0
    folders = [str(scratch)]
    for folder in folders:
        with contextlib.suppress(FileNotFoundError):
            try:
                entries = list(os.scandir(folder))
            except (PermissionError, NotADirectoryError):
                return True
            count += len(entries)
            size += sum(entry.stat(follow_symlinks=False).st_size for entry in entries)
            folders += [entry.path for entry in entries if entry.is_dir(follow_symlinks=False)]
        if count > MAX_FILES or size > MAX_BYTES or len(folder) > 1000:
            return True
    return False


def lacks_room(folder: Path, after_a_failed_write: bool = False) -> bool:
    """Whether the disk may be why student code failed. A failed write's file may be gone again by now."""
    if not hasattr(os, "statvfs"):
        return False
    disk = os.statvfs(folder)
    size, files = (MAX_BYTES, MAX_FILES) if after_a_failed_write else (_NEXT_TO_NOTHING, 1)
    return bool((disk.f_blocks and disk.f_bavail * disk.f_frsize < size) or (disk.f_files and disk.f_favail < files))


def remove(folder: Path | str) -> None:
    with contextlib.suppress(RecursionError):
        shutil.rmtree(folder, ignore_errors=True)
    if os.path.lexists(folder) and os.name == "posix":  # nested too deeply for Python, or closed even to its owner
        import subprocess

        for command in (["chmod", "-R", "u+rwX"], ["rm", "-rf"]):
            subprocess.run([*command, folder], stderr=subprocess.DEVNULL, check=False)
