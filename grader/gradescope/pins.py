"""The lines of the zip's requirements.txt: the versions installed here, so that Gradescope grades as `grade` does."""

import json
from collections.abc import Collection, Iterator
from importlib import metadata

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

# The image has our Python version, but may have another system.
_IMAGE = {"os_name": "posix", "sys_platform": "linux", "platform_system": "Linux", "platform_machine": "x86_64"}


def pinned_requirements(libraries: Collection[str]) -> tuple[list[str], list[str]]:
    """What the engine and these libraries need, and a remark on each library that may differ there."""
    wanted = [*_needs(metadata.distribution("tokengrade"), ()), *map(Requirement, libraries)]
    pins: dict[str, str] = {}
    remarks = set()
    seen = set()
    for requirement in wanted:  # grows as dependencies turn up
        name = str(canonicalize_name(requirement.name))
        if (visit := (name, frozenset(requirement.extras))) in seen:
            continue
        seen.add(visit)
        try:
            installed = metadata.distribution(name)
        except metadata.PackageNotFoundError:  # needed only on Linux
            pins[name] = f"{name}{requirement.specifier}"
            continue
        address = _address(installed)
        if address.startswith("file:"):
            remarks.add(f"{name} was installed from this machine's files. Gradescope will ask PyPI for it.")
        version = installed.version.partition("+")[0]  # PyPI has no local builds, such as 2.1+cpu
        pins[name] = f"{name} @ {address}" if address and not address.startswith("file:") else f"{name}=={version}"
        wanted += _needs(installed, requirement.extras)
    return [pins[name] for name in sorted(pins)], sorted(remarks)


def _needs(distribution: metadata.Distribution, extras: Collection[str]) -> Iterator[Requirement]:
    for need in map(Requirement, distribution.requires or ()):
        if not need.marker or any(need.marker.evaluate(_IMAGE | {"extra": extra}) for extra in ("", *extras)):
            yield need


def _address(distribution: metadata.Distribution) -> str:
    """Where it was installed from, unless that was an index. conda records the folder in which it was built."""
    record = json.loads(distribution.read_text("direct_url.json") or "{}")
    if not record or (distribution.read_text("INSTALLER") or "").strip() == "conda":
        return ""
    address = str(record["url"])
    if (vcs := record.get("vcs_info")) and not address.startswith("file:"):
        address = f"{vcs['vcs']}+{address}@{vcs['commit_id']}"
    return f"{address}#subdirectory={record['subdirectory']}" if "subdirectory" in record else address
