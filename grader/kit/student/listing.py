"""A kit's list of its own files, by which they are told from a student's."""

import json
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from grader.errors import UserError
from grader.intake.manifest import Hashes

DISTRIBUTION = "tokengrade-kit"
LISTING = "engine/kit.json"
REPORT = "report.html"
FORMAT = 1


@dataclass(frozen=True)
class KitListing:
    assignment: str
    module: str
    engine: str  # its version
    files: Hashes
    python: tuple[int, int]  # the version that grades

    @classmethod
    def of(cls, assignment: str, module: str, engine: str, files: Mapping[str, bytes]) -> "KitListing":
        return cls(assignment, module, engine, Hashes.of(files), sys.version_info[:2])

    @classmethod
    def read(cls, kit: Path) -> "KitListing":
        try:
            fields = json.loads((kit / LISTING).read_bytes())
            if fields["format"] != FORMAT:
                raise UserError(
                    f"{kit} needs another version of the grader. In it, run: python -m pip install ./engine"
                )
            names = [str(fields[name]) for name in ("assignment", "module", "engine")]
            major, minor = fields.get("python", (3, 10))
            return cls(names[0], names[1], names[2], Hashes(fields["files"]), (major, minor))
        except (OSError, ValueError, KeyError, TypeError):
            raise UserError(f"{kit / LISTING} is missing or damaged. Download the kit again.") from None

    def dump(self) -> bytes:
        return json.dumps({"format": FORMAT, **vars(self)}, indent=1).encode()

    def gave(self, name: str, content: bytes) -> bool:
        """Whether this is the kit's file, but for the line ends that git on Windows puts in."""
        return self.files.has(name, content) or self.files.has(name, content.replace(b"\r\n", b"\n"))
