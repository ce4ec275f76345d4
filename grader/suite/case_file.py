"""Case lists in YAML."""

from collections.abc import Callable
from typing import Any

from pydantic import PydanticUserError

from grader.course.yaml_file import Location, Settings, YamlFile
from grader.errors import UserError
from grader.sandbox import wire
from grader.suite.case import ABSENT, Case
from grader.suite.interface import THEN, Interface, Parameters
from grader.suite.key import Arguments
from grader.suite.oracle import Oracle


class WrittenCase(Settings):
    input: Any
    expected: Any = None
    topic: str = ""
    function: str | None = None


def read_cases(file: YamlFile, oracle_for: Callable[[str | None], Oracle]) -> list[Case]:
    """Raises one UserError for all the faulty cases, since a change of rule can break many."""
    cases, problems = [], []
    for index, entry in enumerate(file.read(list[WrittenCase]) if file.data is not None else []):
        try:
            cases.append(_case(file, index, entry, oracle_for))
        except UserError as error:
            problems.append(str(error))
    if problems:
        raise UserError("\n".join(dict.fromkeys(problems)))
    return cases


def _case(file: YamlFile, index: int, entry: WrittenCase, oracle_for: Callable[[str | None], Oracle]) -> Case:
    try:
        oracle = oracle_for(entry.function)
    except LookupError as error:
        raise file.error([index, "function"], error.args[0]) from None
    arguments = typed_arguments(file, [index, "input"], entry.input, oracle.interface)
    expected = ABSENT
    if entry.expected is not None:
        answering = oracle.interface.answering(oracle.call(arguments))
        expected = _typed(file, [index, "expected"], entry.expected, answering, "return")
        expected = wire.trimmed(expected) if oracle.name.endswith(".py") else expected
    try:
        case = oracle.case(arguments, entry.topic, expected)
    except Exception as error:
        raise file.error([index, "input"], f"the answer key fails on this input: {error!r}") from None
    if expected is not ABSENT and case.verify and (why := case.verify(expected)):
        raise file.error([index, "expected"], f"the answer key rejects this: {why}")
    return case


def typed_arguments(file: YamlFile, at: Location, given: Any, interface: Interface) -> Arguments:
    """A case's `input`, by parameter name."""
    if not interface.is_class:
        return _arguments(file, at, given, interface.parameters)
    steps = given.get(THEN) if isinstance(given, dict) else None
    if not steps or not isinstance(steps, list):
        name = interface.parameters.name
        raise file.error(at, f"{name} is a class. Give its arguments by name, and under `{THEN}` a list of calls.")
    building = {name: value for name, value in given.items() if name != THEN}
    arguments = _named_arguments(file, at, building, interface.parameters)
    arguments[THEN] = [_step(file, [*at, THEN, index], step, interface) for index, step in enumerate(steps)]
    return arguments


def _step(file: YamlFile, at: Location, step: Any, interface: Interface) -> dict[str, Arguments]:
    step = {step: None} if isinstance(step, str) else step
    if not isinstance(step, dict) or len(step) != 1:
        raise file.error(at, "write each call as `- method: its arguments`, or as `- method` if it takes none.")
    [(name, given)] = step.items()
    try:
        method = interface.method(name)
    except TypeError as error:
        raise file.error(at, f"{error}.") from None
    return {name: _arguments(file, [*at, name], {} if given is None and not method.only else given, method)}


def _arguments(file: YamlFile, at: Location, given: Any, parameters: Parameters) -> Arguments:
    """Where one value is enough it may stand bare, even if it is a mapping itself."""
    only = parameters.only
    if only and not (isinstance(given, dict) and only in given and given.keys() <= set(parameters.names)):
        return {only: _typed(file, at, given, parameters, only)}
    if not isinstance(given, dict):
        given = {parameters.names[0]: given} if parameters.names and given is not None else {}
    return _named_arguments(file, at, given, parameters)


def _named_arguments(file: YamlFile, at: Location, given: dict[str, Any], parameters: Parameters) -> Arguments:
    try:
        parameters.call(given)
    except TypeError as error:
        wanted = f"a mapping of {', '.join(parameters.names)}" if parameters.names else "no arguments"
        raise file.error(at, f"{error}. Give {parameters.name} {wanted}.") from None
    return {name: _typed(file, [*at, name], value, parameters, name) for name, value in given.items()}


def _typed(file: YamlFile, at: Location, value: Any, parameters: Parameters, name: str) -> Any:
    if name not in parameters.hints:
        raise file.error(at, f"annotate the type of {name} in {parameters.name}, so that 4 and '4' can be told apart.")
    try:
        adapter = parameters.adapter(name)
    except PydanticUserError:
        hint = parameters.hints[name]
        raise file.error(at, f"YAML cannot hold {name}, which is a {hint}. Write this case as a test.") from None
    return file.convert(value, adapter, at)
