"""Shutting a process in, on Linux: by Landlock where the kernel has it, and else, as root, by a uid and a chroot."""

import contextlib
import ctypes
import os
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import py_landlock as landlock
from py_landlock import AccessFs

from grader.sandbox.inside.syscalls import compile_filter
from grader.sandbox.linux import libc, prctl

_READ = AccessFs.READ_FILE | AccessFs.READ_DIR
_WRITE = AccessFs.WRITE_FILE | AccessFs.REMOVE_DIR | AccessFs.REMOVE_FILE | AccessFs.MAKE_DIR | AccessFs.MAKE_REG
_RIGHTS_BY_ABI = {1: (1 << 13) - 1, 2: (1 << 14) - 1}  # later ones add truncation
_PR_SET_NO_NEW_PRIVS = 38
_NO_CAPABILITIES = ((ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)())
_NOT_THE_INTERPRETER = ("site-packages", "dist-packages", "test", "idlelib", "ensurepip", "config-")
# These link to system libraries, which a chroot does not hold.
_LINKED_MODULES = ("zlib", "_bz2", "_lzma", "_ssl", "_hashlib", "_sqlite3", "_decimal", "pyexpat", "_uuid")


class Confinement:
    """Prepared once, in the server; `enter` runs in each student process, whose working folder is its scratch."""

    def __init__(self) -> None:
        self._filter = compile_filter()

    def enter(self) -> None:
        """Gives up the file system. `seal` comes after it."""

    def seal(self) -> None:
        if libc.capset(*_NO_CAPABILITIES):
            raise OSError(ctypes.get_errno(), "cannot drop capabilities")
        prctl(*self._filter)

    def clean_up_after(self, pid: int) -> None:
        """Removes what the process may have left outside its scratch folder."""


def prepare(root: Path, standard: list[str], libraries: list[str]) -> Confinement:
    """`standard` is Python's own search path; `libraries` are the files and folders of the provided packages."""
    interpreter = [Path(entry) for entry in standard if Path(entry).exists()]
    provided = [Path(path) for path in libraries]
    try:
        abi = landlock.get_abi_version()
    except landlock.LandlockError:
        if os.geteuid():
            raise OSError("this kernel has no Landlock, and without it only root can confine a process") from None
        return Jail(root, [*_contents(interpreter), *provided])
    return Landlock(abi, root, interpreter, provided)


def _contents(folders: list[Path]) -> Iterator[Path]:
    """Site-packages may lie inside the standard library, and an installed course inside site-packages."""
    for folder in folders:
        children = folder.iterdir() if folder.is_dir() else [folder]
        yield from (child for child in children if not child.name.startswith(_NOT_THE_INTERPRETER))


class Landlock(Confinement):
    """Two rulesets, of which the kernel grants what both do: a long one made once, and a short one per process."""

    def __init__(self, abi: int, root: Path, interpreter: list[Path], provided: list[Path]) -> None:
        super().__init__()
        self._handled = _RIGHTS_BY_ABI.get(abi, (1 << 15) - 1)
        self._scratch_rights = (_READ | _WRITE | AccessFs.REFER | AccessFs.TRUNCATE) & self._handled
        loaded = {Path(line.split(maxsplit=5)[-1]) for line in Path("/proc/self/maps").read_text().splitlines()}
        system = {path.parent for path in loaded if path.name.startswith(("libc.so", "libc-", "ld-musl"))}
        beside_python = list(Path(sys.base_prefix, "lib").glob("*.so*"))  # conda keeps its own
        common = [*provided, *system, root / "shared", Path("/etc/ld.so.cache"), Path("/dev/urandom")]
        null = [*self._rules([Path("/dev/null")], _READ | AccessFs.WRITE_FILE)]
        self._coarse = [*self._rules([*common, *interpreter, Path(sys.base_prefix, "lib")], _READ), *null]
        self._exact = self._ruleset([*null, *self._rules([root / "scratch"], self._scratch_rights)])
        for rule in self._rules([*common, *beside_python, *_contents(interpreter)], _READ):
            landlock.add_rule(self._exact, rule)
            os.close(rule.parent_fd)  # at once: conda has more libraries than a process may have open files

    def enter(self) -> None:
        scratch = landlock.PathBeneathAttr(self._scratch_rights, os.open(".", os.O_PATH))
        prctl(_PR_SET_NO_NEW_PRIVS, 1)
        own = self._ruleset([*self._coarse, scratch])
        landlock.restrict_self(own, None)
        landlock.restrict_self(self._exact, None)
        os.close(own)
        os.close(scratch.parent_fd)

    def _ruleset(self, rules: list[landlock.PathBeneathAttr]) -> landlock.RulesetFd:
        ruleset = landlock.create_ruleset(landlock.RulesetAttr(self._handled))
        for rule in rules:
            landlock.add_rule(ruleset, rule)
        return ruleset

    @staticmethod
    def _rules(paths: Iterable[Path], rights: int) -> Iterator[landlock.PathBeneathAttr]:
        for_a_file = rights & (AccessFs.READ_FILE | AccessFs.WRITE_FILE)
        for path in filter(Path.exists, paths):
            yield landlock.PathBeneathAttr(rights if path.is_dir() else for_a_file, os.open(path, os.O_PATH))


class Jail(Confinement):
    """A uid for each process, in a chroot that holds only what it may read. Where chroot is denied, the uid alone."""

    def __init__(self, root: Path, readable: list[Path]) -> None:
        super().__init__()
        self._root = root
        self._can_chroot = _can_chroot()
        if not self._can_chroot:
            return
        for name in _LINKED_MODULES:
            with contextlib.suppress(ImportError):
                __import__(name)
        for path in readable:
            copy = root / path.relative_to("/")
            copy.parent.mkdir(parents=True, exist_ok=True)
            if path.is_dir():
                shutil.copytree(path, copy, copy_function=_link, dirs_exist_ok=True, ignore_dangling_symlinks=True)
            elif path.exists():
                _link(path, copy)
        (root / "dev").mkdir(exist_ok=True)
        with contextlib.suppress(PermissionError):
            os.mknod(root / "dev/null", stat.S_IFCHR, os.makedev(1, 3))
            (root / "dev/null").chmod(0o666)

    def enter(self) -> None:
        uid = self._uid(os.getpid())
        for folder, _, files in os.walk("."):
            for name in (".", *files):
                os.lchown(f"{folder}/{name}", uid, uid)
        if self._can_chroot:
            os.chroot(self._root)
        os.setgroups([])
        os.setresgid(uid, uid, uid)
        os.setresuid(uid, uid, uid)
        prctl(_PR_SET_NO_NEW_PRIVS, 1)

    def clean_up_after(self, pid: int) -> None:
        for folder in () if self._can_chroot else ("/tmp", "/var/tmp", "/dev/shm", "/run/lock"):
            for path in Path(folder).glob("*"):
                with contextlib.suppress(OSError):
                    if path.lstat().st_uid == self._uid(pid):
                        shutil.rmtree(path) if path.is_dir() else path.unlink()

    @staticmethod
    def _uid(pid: int) -> int:
        return 40_000 + pid % 20_000  # a container may have no uids past 65535


def _can_chroot() -> bool:
    try:
        os.chroot("/")
    except PermissionError:
        return False
    return True


def _link(source: str | Path, target: str | Path) -> None:
    try:
        os.link(os.path.realpath(source), target)
    except FileExistsError:
        pass
    except OSError:  # another file system
        shutil.copy2(source, target)
