"""autograder.json, at the top of the zip."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

NAME = "autograder.json"
FORMAT = 1


@dataclass(frozen=True)
class RunnerSettings:
    assignment: str
    parts: list[str]
    attempts_per_day: int | None

    @classmethod
    def read(cls, source: Path) -> "RunnerSettings":
        fields = json.loads((source / NAME).read_bytes())
        return cls(fields["assignment"], fields["parts"], fields["attempts_per_day"])

    def dump(self) -> bytes:
        return json.dumps({"format": FORMAT, **asdict(self)}, indent=2).encode()
