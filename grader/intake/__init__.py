"""From whatever was handed in or downloaded to one Submission for each student. See docs/hand-ins.md."""

from grader.intake.layout import Layout, OnDuplicate, find, read_one
from grader.intake.source import Source

__all__ = ["Layout", "OnDuplicate", "Source", "find", "read_one"]
