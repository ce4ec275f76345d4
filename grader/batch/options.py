"""How a run of the judge is to go."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Options:
    jobs: int = 1
    confine: bool = True
    cluster: str | None = None  # a Dask scheduler's address
    fresh: bool = False  # reuse no stored result
