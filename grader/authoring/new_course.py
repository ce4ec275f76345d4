"""A private copy of the bundled course."""

import re
import secrets
import shutil
from pathlib import Path

from grader.authoring.staging import staged
from grader.errors import UserError
from grader.files import refuse_to_replace

FOLDERS = ("assignments", "reference", "fixtures", "corpus_tools")  # pyproject.toml puts the same in the wheel
GITIGNORE = """\
# Students' names and marks stay out of git.
gradebook.sqlite*
staff.sqlite*
out/
downloads/

# Made by `grader kit` and `grader gradescope`.
kits/
*.zip
!/assignments/**/*.zip
!/fixtures/**/*.zip

__pycache__/
.*_cache/
.venv/
.DS_Store
"""


def bundled_course() -> Path:
    """Inside the package when installed from a wheel, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    for folder in (package / "bundled", package.parent):
        if (folder / "course.yaml").is_file():
            return folder
    raise UserError("This copy of the grader has no bundled course. Install tokengrade itself.")


def copy_course(source: Path, target: Path) -> None:
    is_empty = target.is_dir() and all(path.name == ".git" for path in target.iterdir())
    refuse_to_replace(target, ours=is_empty, advice="It is not an empty folder. Name a new one.")
    if any(target.resolve().is_relative_to(source.resolve() / name) for name in FOLDERS):
        raise UserError(f"{target} is inside what would be copied. Name a folder somewhere else.")
    seed = f'seed: "{secrets.token_hex(16)}"  # secret: hidden cases are generated from it'
    settings, seeds = re.subn(r"(?m)^seed:.*$", seed, (source / "course.yaml").read_text("utf-8-sig"))
    if seeds != 1:
        raise UserError(f"{source / 'course.yaml'} needs one line that starts with seed:")
    with staged(target) as folder:
        for name in FOLDERS:
            if (source / name).is_dir():
                shutil.copytree(source / name, folder / name, ignore=_caches, copy_function=shutil.copyfile)
        for copied in folder.rglob("*/"):  # an installed package may be read-only
            copied.chmod(copied.stat().st_mode | 0o200)
        (folder / "course.yaml").write_text(settings, "utf-8")
        (folder / ".gitignore").write_text(GITIGNORE, "utf-8")
    target.chmod(0o700)


_caches = shutil.ignore_patterns("__pycache__", ".*_cache", ".DS_Store")
