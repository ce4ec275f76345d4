"""A kit's list of its own files, by which they are told from a student's."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

from grader.errors import UserError

DISTRIBUTION = "tokengrade-kit"
LISTING = "engine/kit.json"
REPORT = "report.html"
FORMAT = 1


@dataclass(frozen=True)
class Listing:
    assignment: str
    module: str
    engine: str  # its version
    files: dict[str, str]  # relative POSIX path -> SHA-256

    @classmethod
    def of(cls, assignment: str, module: str, engine: str, files: Mapping[str, bytes]) -> "Listing":
        return cls(
            assignment, module, engine, {name: hashlib.sha256(files[name]).hexdigest() for name in sorted(files)}
        )

    @classmethod
    def read(cls, kit: Path) -> "Listing":
        try:
            fields = json.loads((kit / LISTING).read_bytes())
            if fields["format"] != FORMAT:
                raise UserError(
                    f"{kit} needs another version of the grader. In it, run: python -m pip install ./engine"
                )
            return cls(str(fields["assignment"]), str(fields["module"]), str(fields["engine"]), dict(fields["files"]))
        except (OSError, ValueError, KeyError, TypeError):
            raise UserError(f"{kit / LISTING} is missing or damaged. Download the kit again.") from None

    def dump(self) -> bytes:
        return json.dumps({"format": FORMAT, **asdict(self)}, indent=1).encode()

    def gave(self, name: str, content: bytes) -> bool:
        """Whether this is the kit's file, but for the line ends that git on Windows puts in."""
        forms = (content, content.replace(b"\r\n", b"\n"))
        return name in self.files and any(hashlib.sha256(form).hexdigest() == self.files[name] for form in forms)
