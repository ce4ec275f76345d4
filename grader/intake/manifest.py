"""manifest.json, which `grader pack` puts beside the homework in its zip."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass

from grader.intake.encoding import decode
from grader.intake.limits import MB

NAME = "manifest.json"
FORMAT = 1


class UnusableManifest(Exception):
    pass


@dataclass(frozen=True)
class Manifest:
    assignment: str
    homework: str  # the file to grade: a key of `files`
    members: list[str]
    files: dict[str, str]  # relative POSIX path -> SHA-256

    @classmethod
    def of(cls, assignment: str, homework: str, members: Sequence[str], files: Mapping[str, bytes]) -> "Manifest":
        return cls(assignment, homework, list(members), {path: _digest(files[path]) for path in sorted(files)})

    def dump(self) -> bytes:
        return json.dumps({"format": FORMAT, **asdict(self)}, indent=2).encode() + b"\n"

    @classmethod
    def load(cls, data: bytes) -> "Manifest | None":
        """None for a file that only happens to have the name."""
        try:
            fields = json.loads(decode(data[:MB]))
        except (ValueError, RecursionError):
            raise UnusableManifest("it is not valid JSON") from None
        match fields:
            case {"format": version, "assignment": _} if version != FORMAT:
                raise UnusableManifest("another version of the kit wrote it")
            case {
                "format": _,
                "assignment": str(name),
                "homework": str(homework),
                "members": [*members],
                "files": {**files},
            }:
                if all(isinstance(value, str) for value in [*members, *files.values()]):
                    return cls(name, homework, members, {str(path): str(digest) for path, digest in files.items()})
                raise UnusableManifest("its members and hashes are not all text")
            case {"format": _, "assignment": _}:
                raise UnusableManifest("a field is missing")
        return None

    def changed(self, files: Mapping[str, bytes]) -> list[str]:
        """The files that are not as they were packed."""
        return [path for path, digest in self.files.items() if path not in files or _digest(files[path]) != digest]


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
