"""Case lists in YAML."""

from collections.abc import Callable
from typing import Any

from grader.course.yaml_file import Location, Settings, YamlFile
from grader.suite.case import ABSENT, Case
from grader.suite.key import Arguments
from grader.suite.oracle import Oracle


class Entry(Settings):
    input: Any
    expected: Any = None
    topic: str = ""
    function: str | None = None


def read_cases(file: YamlFile, oracle_for: Callable[[str | None], Oracle]) -> list[Case]:
    entries = file.read(list[Entry]) if file.data is not None else []
    return [_case(file, index, entry, oracle_for) for index, entry in enumerate(entries)]


def _case(file: YamlFile, index: int, entry: Entry, oracle_for: Callable[[str | None], Oracle]) -> Case:
    try:
        oracle = oracle_for(entry.function)
    except LookupError as error:
        raise file.error([index, "function"], error.args[0]) from None
    arguments = typed_arguments(file, [index, "input"], entry.input, oracle)
    expected = ABSENT
    if entry.expected is not None:
        expected = _typed(file, [index, "expected"], entry.expected, oracle, "return")
    try:
        case = oracle.case(arguments, entry.topic, expected)
    except Exception as error:
        raise file.error([index, "input"], f"the answer key fails on this input: {error!r}") from None
    if expected is not ABSENT and case.verify and (why := case.verify(expected)):
        raise file.error([index, "expected"], f"the answer key rejects this: {why}")
    return case


def typed_arguments(file: YamlFile, at: Location, given: Any, oracle: Oracle) -> Arguments:
    names = list(oracle.signature.parameters)
    by_name = isinstance(given, dict) and (len(names) > 1 or list(given) == names)
    values = given if by_name else {names[0]: given} if names else {}
    try:
        oracle.signature.bind(**values)
    except TypeError as error:
        raise file.error(at, f"{error}. Give {oracle.name} a mapping of {', '.join(names)}.") from None
    return {name: _typed(file, [*at, name] if by_name else at, value, oracle, name) for name, value in values.items()}


def _typed(file: YamlFile, at: Location, value: Any, oracle: Oracle, name: str) -> Any:
    if name not in oracle.types:
        raise file.error(at, f"annotate the type of {name} in {oracle.name}, so that 4 and '4' can be told apart.")
    return file.convert(value, oracle.types[name], at)
