"""What suites and answer keys are written with."""

from grader.suite.case import Case, Topic, Wrong
from grader.suite.collecting import cases, fixture_files, generated, prepared, topics
from grader.suite.disguise import disguised
from grader.suite.house_rules import options
from grader.suite.key import Endless, Key, Mistake, any_of
from grader.suite.student import show
from grader.suite.switches import makes, vary
from grader.suite.values import same

__all__ = [
    "Case", "Endless", "Key", "Mistake", "Topic", "Wrong",
    "any_of", "cases", "fixture_files", "generated", "makes", "prepared", "same", "show", "topics", "vary",
    "disguised", "options",
]  # fmt: skip
