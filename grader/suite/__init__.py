"""All that a course imports from the engine: what its suites, keys and commands are written with."""

from grader.errors import UserError
from grader.result import Kind, Places, Plot, Series, Table
from grader.sandbox.process import Fault
from grader.suite.case import Case, Topic, Wrong
from grader.suite.collecting import cases, fixture_files, generated, prepared, seeded, topics
from grader.suite.disguise import disguised
from grader.suite.house_rules import options
from grader.suite.key import Arguments, Endless, Key, Mistake, any_of
from grader.suite.metric import Incomplete, metric
from grader.suite.pages import write_page
from grader.suite.student import Call, answers_of, same, seconds_used, show
from grader.suite.switches import makes, vary
from grader.text import printable

__all__ = [
    "Arguments",
    "Call",
    "Case",
    "Endless",
    "Fault",
    "Incomplete",
    "Key",
    "Kind",
    "Mistake",
    "Places",
    "Plot",
    "Series",
    "Table",
    "Topic",
    "UserError",
    "Wrong",
    "answers_of",
    "any_of",
    "cases",
    "disguised",
    "fixture_files",
    "generated",
    "makes",
    "metric",
    "options",
    "prepared",
    "printable",
    "same",
    "seconds_used",
    "seeded",
    "show",
    "topics",
    "vary",
    "write_page",
]
