"""What suites and answer keys are written with."""

from grader.suite.key import Endless, Key, Mistake, any_of

__all__ = ["Endless", "Key", "Mistake", "any_of"]
