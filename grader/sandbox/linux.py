"""The two calls that Python's own library lacks."""

import ctypes
import os
import signal

libc = ctypes.CDLL(None, use_errno=True)
_PR_SET_PDEATHSIG = 1


def prctl(option: int, first: int, second: object = None) -> None:
    if libc.prctl(option, ctypes.c_ulong(first), second, None, None):
        raise OSError(ctypes.get_errno(), f"prctl({option}): {os.strerror(ctypes.get_errno())}")


def die_with(parent: int) -> None:
    prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != parent:
        os._exit(1)
