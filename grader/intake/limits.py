"""What one submission may cost to read. docs/limits.md states these figures."""

from dataclasses import dataclass, field

MB = 1_000_000
MAX_FILES = 1_000
MAX_BYTES = 50 * MB
MAX_CODE_BYTES = 5 * MB
MAX_DEPTH = 30
MAX_NAME_BYTES = 255
MAX_PATH_BYTES = 1_000
MAX_ZIP_DEPTH = 3
MAX_ZIP_BYTES = 300 * MB
MAX_ZIP_ENTRIES = 100_000
MAX_PARSED_CHARACTERS = 1 * MB


class Rejected(Exception):
    """Nothing of this submission can be graded. The message tells the student why."""


@dataclass
class Allowance:
    left: int
    refusal: str

    def spend(self, amount: int) -> None:
        self.left -= amount
        if self.left < 0:
            raise Rejected(f"The submission holds more than {self.refusal}. Leave out what the homework does not need.")


@dataclass
class Allowances:
    """Shared by all of a submission's zips and notebooks, so that having many of them gains nothing."""

    files: Allowance = field(default_factory=lambda: Allowance(MAX_FILES, f"{MAX_FILES:,} files and folders"))
    size: Allowance = field(default_factory=lambda: Allowance(MAX_BYTES, f"{MAX_BYTES // MB} MB of files"))
    code: Allowance = field(default_factory=lambda: Allowance(MAX_CODE_BYTES, f"{MAX_CODE_BYTES // MB} MB of code"))
    zip_size: Allowance = field(default_factory=lambda: Allowance(MAX_ZIP_BYTES, f"{MAX_ZIP_BYTES // MB} MB of zips"))
    entries: Allowance = field(default_factory=lambda: Allowance(MAX_ZIP_ENTRIES, f"{MAX_ZIP_ENTRIES:,} zip entries"))
    parsing: int = MAX_PARSED_CHARACTERS

    def may_parse(self, characters: int) -> bool:
        """Parsing only tidies and compares code, so code past the budget is not refused but taken as it is."""
        if characters > min(self.parsing, MAX_PARSED_CHARACTERS // 4):
            return False
        self.parsing -= characters
        return True
