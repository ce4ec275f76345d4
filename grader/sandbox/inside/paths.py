"""Where a path in student code leads: the same place on every machine, in `check` as in `grade`.

Student code sees its own folder, and may read Python and the provided libraries. Nothing else exists for it. A path
that worked on the student's laptop, such as `/content/Abbr.txt`, opens the handed-in file that it plainly means.
This is no defence: that is the confinement's job.
"""

import errno
import functools
import genericpath
import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from grader.sandbox.inside.handed_in import HandedIn
from grader.sandbox.inside.path_hooks import Use, path_patches

TEMPORARY = ".tmp"  # the folder, in the student's, that stands for /tmp
OUTSIDE = (
    "Graded code can use only the files in its own folder, since the grading machine has none of your others. "
    "Keep the file beside your code, and use its name alone"
)
_LOADED_LIBRARIES = "/proc/self/maps"  # scikit-learn looks there for thread pools to limit. It is shown an empty file.
_DRIVE = re.compile(r"[A-Za-z]:[\\/]")
_IN_TMP = re.compile(r"(?:/var)?/tmp(?:/|(/.+))?", re.DOTALL)
_stat, _unlink = os.stat, os.unlink  # as they are before `install`

aliases: list[str] = []  # a test's names for the student's folder, such as /autograder/source


class Paths:
    def __init__(self, readable: Iterable[str], note: Callable[[str], None], is_exempt: Callable[[], bool]) -> None:
        """`is_exempt` says whether the caller may use the machine's other files after all."""
        self.folder = ""  # until `enter`, all paths are left alone
        self._readable = tuple(map(_as_folder, readable))
        self._note = note
        self._is_exempt = is_exempt

    def install(self) -> None:
        for owner, name, hooked in list(path_patches(self.locate)):
            original = getattr(owner, name)
            for able in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):  # shutil looks in these
                if original in able:
                    able.add(hooked)
            setattr(owner, name, hooked if isinstance(owner, type) else functools.update_wrapper(hooked, original))
        for name in ("exists", "isfile", "isdir"):  # Windows has versions of these that pass by `os.stat`
            setattr(os.path, name, getattr(genericpath, name))

    def enter(self, folder: str) -> None:
        """From now on this is the student's folder. The course's data lies two levels up, in a chroot too."""
        self.folder = folder
        self._readable += (_as_folder(os.path.normpath(f"{folder}/../../shared")),)

    def locate(self, path: Any, use: Use) -> Any:
        """The path to use in place of this one. Raises FileNotFoundError if that is outside the student's world."""
        if not self.folder or not isinstance(path, str | bytes | os.PathLike):
            return path
        written = os.fsdecode(path)
        whole = os.path.abspath(written)
        is_foreign = os.name != "nt" and _DRIVE.match(written)
        if _is_within(whole, self.folder) and not is_foreign:
            return self._inside(written, whole, use) or path
        if written == os.devnull or (use != "write" and _as_folder(whole).startswith(self._readable)):
            return path
        if written == _LOADED_LIBRARIES and use == "read":
            return os.devnull
        for alias in map(os.path.abspath, aliases):
            if _is_within(whole, alias):
                return self.locate(self.folder + whole[len(alias) :], use)
        if temporary := self._temporary(written):
            return temporary
        if use == "look" and self._is_above(whole):
            return path
        if _exists(os.path.dirname(whole) if use == "write" else whole) and self._is_exempt():
            return path
        if meant := self._meant(written, use, is_outside=True):
            return meant
        raise FileNotFoundError(errno.ENOENT, OUTSIDE, written)

    @functools.cached_property
    def _handed_in(self) -> HandedIn:
        return HandedIn(self.folder)

    def _inside(self, written: str, whole: str, use: Use) -> str | None:
        if use == "write":
            self._handed_in.list_files()  # before student code adds any
            self._copy_shared_data(whole)
        if not written or _exists(whole):
            return None
        if use == "write" and "\\" not in written and _exists(os.path.dirname(whole)):
            return None
        return self._meant(os.path.relpath(whole, self.folder), use, is_outside=False, shown=written)

    def _meant(self, written: str, use: Use, is_outside: bool, shown: str = "") -> str | None:
        steps = [step for step in re.split(r"[\\/]", written) if step not in ("", ".")]
        for found in self._readings(steps, use, is_outside):
            meant = os.path.join(self.folder, *found.split("/"))
            if _exists(os.path.dirname(meant) if use == "write" else meant):
                shown = (shown or written).removeprefix(self.folder + os.sep)
                self._note(f"The path {shown} does not exist here, so your {found} was used in its place.")
                if use == "write":
                    self._copy_shared_data(meant)
                return meant
        return None

    def _readings(self, steps: list[str], use: Use, is_outside: bool) -> Iterator[str]:
        """What the path may mean: a handed-in file, or else one that student code makes in a handed-in folder."""
        if ".." in steps[-1:]:
            return
        if is_outside and steps[:-1] == ["content"]:  # Colab's working folder
            yield steps[-1]
        if file := self._handed_in.meant(steps, any_prefix=is_outside or use == "read"):
            yield file
        for cut in range(len(steps) - 1, 0, -1):
            if ".." in steps[cut:]:
                return
            if folder := self._handed_in.meant(steps[:cut], any_prefix=is_outside):
                yield "/".join([folder, *steps[cut:]])

    def _temporary(self, written: str) -> str | None:
        """What stands for a path in /tmp, unless that leads through a folder which student code has not made."""
        if not (in_tmp := _IN_TMP.fullmatch(written)) or (in_tmp[1] and self._is_above(written)):
            return None
        if not _exists(folder := os.path.join(self.folder, TEMPORARY)):
            os.makedirs(folder, exist_ok=True)
        path = os.path.normpath(folder + (in_tmp[1] or ""))
        return path if _is_within(path, folder) and _exists(os.path.dirname(path)) else None

    def _is_above(self, whole: str) -> bool:
        """Resolving a path looks at each folder on the way."""
        return any(path.startswith(_as_folder(whole)) for path in (_as_folder(self.folder), *self._readable))

    def _copy_shared_data(self, whole: str) -> None:
        """The course's data is linked, not copied, until student code writes to it."""
        data = os.path.join(self.folder, "data")
        for link in (data, whole) if _is_within(whole, data) else ():
            if os.path.islink(link):
                source = os.path.realpath(link)
                _unlink(link)
                shutil.copytree(source, link) if os.path.isdir(source) else shutil.copyfile(source, link)


def _exists(path: str) -> bool:
    try:
        _stat(path)
    except (OSError, ValueError):
        return False
    return True


def _as_folder(path: str) -> str:
    return os.path.normcase(path).rstrip(os.sep) + os.sep


def _is_within(path: str, folder: str) -> bool:
    return _as_folder(path).startswith(_as_folder(folder))


def module_name(file: str) -> str:
    """The name under which a file is imported: "src/tagger.py" is "src.tagger"."""
    return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
