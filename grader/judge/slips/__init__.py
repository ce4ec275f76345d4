"""Plain Python slips: causes of failure that any homework can have, and that need no key to be named.

A slip is suspected from the failure and the source. Where reading cannot settle it, the code is edited and the example
is tried again, so that a name is given only when it is true.
"""

from grader.judge.slips.evidence import ExampleRun
from grader.judge.slips.exceptions import GENERAL
from grader.judge.slips.in_tests import with_slips
from grader.judge.slips.search import find_slips

__all__ = ["GENERAL", "ExampleRun", "find_slips", "with_slips"]
