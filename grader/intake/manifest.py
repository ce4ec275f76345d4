"""manifest.json, which `grader pack` puts beside the homework in its zip."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from grader.intake.limits import MB
from grader.text import decode

NAME = "manifest.json"
FORMAT = 1


class Hashes(dict[str, str]):
    """The SHA-256 of each file, by its relative POSIX path."""

    @classmethod
    def of(cls, files: Mapping[str, bytes]) -> "Hashes":
        return cls({path: hashlib.sha256(files[path]).hexdigest() for path in sorted(files)})

    def has(self, path: str, content: bytes) -> bool:
        return self.get(path) == hashlib.sha256(content).hexdigest()


class UnusableManifest(Exception):
    pass


@dataclass(frozen=True)
class Manifest:
    assignment: str
    homework: str  # the file to grade: a key of `files`
    members: list[str]
    files: Hashes

    @classmethod
    def of(cls, assignment: str, homework: str, members: Sequence[str], files: Mapping[str, bytes]) -> "Manifest":
        return cls(assignment, homework, list(members), Hashes.of(files))

    def dump(self) -> bytes:
        return json.dumps({"format": FORMAT, **vars(self)}, indent=2).encode() + b"\n"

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
                    return cls(name, homework, members, Hashes({str(path): str(files[path]) for path in files}))
                raise UnusableManifest("its members and hashes are not all text")
            case {"format": _, "assignment": _}:
                raise UnusableManifest("a field is missing")
        return None

    def changed(self, files: Mapping[str, bytes]) -> list[str]:
        """The files that are not as they were packed."""
        return [path for path in self.files if path not in files or not self.files.has(path, files[path])]
