"""The limits that Linux and macOS keep for a student process. The judge watches the others from outside."""

import resource
from resource import setrlimit  # the real one, which the rules later take from student code

MAX_FILE_BYTES = 32_000_000
MAX_OPEN_FILES = 64


def limits_to_set(address_space: int | None = None) -> dict[int, int]:
    """None goes above what this process is allowed itself."""
    limits = {resource.RLIMIT_FSIZE: MAX_FILE_BYTES, resource.RLIMIT_NOFILE: MAX_OPEN_FILES, resource.RLIMIT_CORE: 0}
    if address_space:
        limits[resource.RLIMIT_AS] = address_space
    for limit, value in limits.items():
        if 0 <= (ceiling := resource.getrlimit(limit)[1]) < value:
            limits[limit] = ceiling
    return limits


def set_limits(limits: dict[int, int]) -> None:
    for limit, value in limits.items():
        setrlimit(limit, (value, value))
