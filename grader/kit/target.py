"""Where a kit goes. Nobody's own file is ever written over."""

from collections.abc import Collection
from pathlib import Path

from grader.errors import UserError
from grader.files import write_atomically
from grader.kit.engine import Files, files_in
from grader.kit.student.archive import refuse_foreign_zip, zipped
from grader.kit.student.listing import LISTING, REPORT, KitListing
from grader.report.wording import listed


def refuse_foreign_target(target: Path) -> None:
    """Raises UserError unless `target` is new, or an earlier kit that nobody has changed."""
    if _is_zip(target):
        refuse_foreign_zip(target, LISTING)
    else:
        _stale_files(target, ())


def write_kit(files: Files, target: Path) -> None:
    """As a folder, or as a zip if the name ends so."""
    refuse_foreign_target(target)
    if _is_zip(target):
        write_atomically(target, zipped({f"{target.stem}/{name}": content for name, content in files.items()}))
        return
    for stale in _stale_files(target, files):
        stale.unlink()
    for name, content in files.items():
        write_atomically(target / name, content)


def _is_zip(target: Path) -> bool:
    return target.suffix.lower() == ".zip"


def _stale_files(folder: Path, wanted: Collection[str]) -> list[Path]:
    """What an earlier kit left and this one lacks. Raises UserError if the folder holds anything else."""
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is a file. Name a new or empty folder, or a .zip.")
    earlier = KitListing.read(folder) if (folder / LISTING).is_file() else None
    found = {file.relative_to(folder).as_posix(): file for file in files_in(folder)}
    ours = [LISTING, REPORT] if earlier else []
    foreign = [
        name
        for name, file in found.items()
        if name not in ours and not (earlier and name in earlier.files and earlier.gave(name, file.read_bytes()))
    ]
    if foreign:
        raise UserError(
            f"{folder} holds files that are not an untouched kit's: {listed(foreign)}. Name a new or empty folder."
        )
    return [file for name, file in found.items() if name not in wanted]
