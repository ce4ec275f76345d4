"""The one way to say that a test needs something which cannot reach student code."""

from grader.result import Kind
from grader.sandbox.process import Fault


def unsupported(what: str) -> Fault:
    """An error for staff, and never a score."""
    return Fault(Kind.ERROR, f"Unsupported: {what}.")
