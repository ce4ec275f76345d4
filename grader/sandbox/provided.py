"""Finding the libraries and data that an assignment promises to student code."""

import shutil
from dataclasses import dataclass, field
from importlib import metadata, util
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement

from grader.course import Assignment
from grader.errors import UserError


@dataclass
class ProvidedLibraries:
    preload: list[str] = field(default_factory=list)  # the modules of the libraries that the assignment names
    modules: list[str] = field(default_factory=list)  # those, and the modules of what they need
    paths: list[str] = field(default_factory=list)
    versions: dict[str, str] = field(default_factory=dict)


def find_libraries(assignment: Assignment) -> ProvidedLibraries:
    found = ProvidedLibraries()
    named = assignment.settings.libraries
    wanted = list(named)
    for name in wanted:  # grows as dependencies turn up
        try:
            distribution = metadata.distribution(Requirement(name).name)
        except (metadata.PackageNotFoundError, InvalidRequirement):
            raise UserError(
                f"{assignment.folder / 'assignment.yaml'} provides the library {name}, which is not installed. "
                f"Install it: python -m pip install {name}"
            ) from None
        entries = _top_level_entries(distribution)
        modules = [
            entry.partition(".")[0] for entry in entries if "." not in entry or entry.endswith((".py", ".so", ".pyd"))
        ]
        found.modules += modules
        found.preload += [module for module in modules if name in named and not module.startswith("_")]
        found.paths += [str(distribution.locate_file(entry)) for entry in entries]
        found.versions[name] = distribution.version
        for requirement in map(Requirement, distribution.requires or []):
            needed = requirement.marker is None or requirement.marker.evaluate({"extra": ""})
            if needed and requirement.name not in wanted:
                wanted.append(requirement.name)
    return found


def _top_level_entries(distribution: metadata.Distribution) -> list[str]:
    listing = distribution.read_text("RECORD") or distribution.read_text("top_level.txt") or ""
    entries = {line.partition(",")[0].partition("/")[0] for line in listing.splitlines()}
    return sorted(entries - {"", "..", "__pycache__"})


def time_zones() -> list[str]:
    """The folder of the tzdata package, if it is installed. Machines' own time zones differ, and Windows has none."""
    package = util.find_spec("tzdata")
    return [str(Path(package.origin).with_name("zoneinfo"))] if package and package.origin else []


def copy_data(assignment: Assignment, shared: Path) -> None:
    """Copies, so that student code finds what the assignment lists and nothing else that this machine has."""
    if (assignment.folder / "data").is_dir():
        shutil.copytree(assignment.folder / "data", shared / "data")
    for name in assignment.settings.nltk_data:
        source = find_nltk_data(name, assignment)
        target = shared / "nltk_data" / Path(name).with_name(source.name)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copytree(source, target) if source.is_dir() else shutil.copyfile(source, target)
    for path in [shared, *shared.rglob("*")]:
        path.chmod(0o755 if path.is_dir() else 0o644)


def find_nltk_data(name: str, assignment: Assignment) -> Path:
    import nltk.data

    for folder in nltk.data.path:
        for path in (Path(folder, name), Path(folder, f"{name}.zip")):
            if path.exists():
                return path
    raise UserError(
        f"{assignment.folder / 'assignment.yaml'} provides the NLTK data {name}, which is not installed. "
        f"Fetch it: python -m nltk.downloader {Path(name).name}"
    )
