"""Where a kit goes. Nobody's own file is ever written over."""

from collections.abc import Collection
from pathlib import Path

from grader.errors import UserError
from grader.kit.engine import files_in
from grader.kit.student.listing import LISTING, REPORT, Listing
from grader.report.wording import listed


def stale_files(folder: Path, wanted: Collection[str]) -> list[Path]:
    """What an earlier kit left and this one lacks. Raises UserError if the folder holds anything else."""
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is a file. Name a new or empty folder, or a .zip.")
    earlier = Listing.read(folder) if (folder / LISTING).is_file() else None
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
