"""Which versions the image installs. It has Python 3.10, for which those installed here may be too new."""

from collections.abc import Collection
from importlib import metadata
from importlib.resources import files

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from grader.kit.engine import JUDGE_NEEDS, WRITEUPS_NEED

PYTHON = "3.10.12"
_IMAGE = {"python_version": "3.10", "python_full_version": PYTHON, "sys_platform": "linux", "platform_system": "Linux"}


def pinned_requirements(libraries: Collection[str]) -> tuple[list[str], list[str]]:
    """The lines of requirements.txt, and a remark on each library whose version there is not the one here."""
    lock = (files("grader.gradescope") / "static/requirements.txt").read_text(encoding="utf-8")
    locked = [Requirement(line) for line in lock.splitlines() if line and not line.startswith("#")]
    pins = {str(canonicalize_name(each.name)): str(each.specifier) for each in locked}
    named = {str(canonicalize_name(Requirement(library).name)) for library in libraries} - {
        *JUDGE_NEEDS,
        *WRITEUPS_NEED,
    }
    remarks = []
    wanted = sorted(named)
    for name in wanted:  # grows as dependencies turn up
        if name in pins and name not in named:
            continue
        try:
            installed = metadata.distribution(name)
        except metadata.PackageNotFoundError:  # needed only on Python 3.10, so pip chooses it
            continue
        if SpecifierSet(",".join(installed.metadata.get_all("Requires-Python", []))).contains(PYTHON):
            pins[name] = f"=={installed.version.partition('+')[0]}"
            needs = [Requirement(text) for text in installed.requires or ()]
            needs = [need for need in needs if not need.marker or need.marker.evaluate(_IMAGE | {"extra": ""})]
            wanted += sorted({str(canonicalize_name(need.name)) for need in needs}.difference(wanted))
        else:
            pin = pins.setdefault(name, f"<{installed.version}")
            remarks.append(
                f"{name} {installed.version} needs a newer Python than 3.10, so Gradescope gets {name}{pin}."
            )
    return [f"{name}{pin}" for name, pin in sorted(pins.items())], remarks
