"""From a case as it was typed to its entry in a case file."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, get_args, get_origin

from grader.authoring.case_sources import Typed
from grader.authoring.case_text import Entry, lines_of, one_line, read_text
from grader.errors import UserError
from grader.suite import Arguments, Case, same
from grader.suite.case_file import read_cases, typed_arguments
from grader.suite.interface import Interface
from grader.suite.key import TooManyWays
from grader.suite.oracle import Oracle

OracleFor = Callable[[str | None], Oracle]


@dataclass(frozen=True)
class NewCase:
    case: Case
    entry: Entry
    place: str  # its row or line, if it comes from a file
    is_decided: bool  # by the handout, as the key's `allows` has it
    is_proposed: bool  # its answer is the key's, which a person should confirm


def new_case(typed: Typed, oracle_for: OracleFor, name_function: bool) -> NewCase:
    """The case is what its own YAML reads back as, so what is shown is what will be graded."""
    try:
        oracle = oracle_for(typed.function)
    except LookupError as error:
        raise UserError(f"With --function, {error.args[0]}.") from None

    def read_back(entry: Entry) -> Case:
        text = "\n".join(lines_of([entry]))
        return read_text(text, "The new case", lambda file: read_cases(file, oracle_for))[0]

    arguments = _arguments(typed, oracle.interface)
    entry = {"topic": one_line(typed.topic)} if typed.topic else {}
    if name_function:
        entry["function"] = oracle.name
    is_bare = not oracle.interface.is_class and list(arguments) == [oracle.interface.parameters.only]
    entry["input"] = one_line(next(iter(arguments.values())) if is_bare else arguments)
    case = read_back(entry)
    if input_text(oracle, case) != one_line(oracle.arguments(oracle.call(arguments))):
        raise UserError("This input cannot be written as YAML without changing it. Put it in a test of its own.")

    if typed.expected is not None:
        hint = oracle.interface.answering(case.call).hints.get("return")
        entry["expected"] = one_line(_value(typed.expected, hint, "The expected answer"))
        case = read_back(entry)
    elif not case.verify and len(case.accepted) == 1:
        # Written down, it outlives a later slip in the key. Where YAML cannot hold it, the key goes on deciding.
        with contextlib.suppress(UserError, TooManyWays):
            pinned = entry | {"expected": one_line(case.accepted[0])}
            if same(read_back(pinned).accepted[0], case.accepted[0]):
                entry = pinned
    return NewCase(case, entry, typed.place, oracle.allows(arguments), typed.expected is None and not case.verify)


def input_text(oracle: Oracle, case: Case) -> str:
    """The same text for the same input, however it was written."""
    return one_line(oracle.arguments(case.call))


def _arguments(typed: Typed, interface: Interface) -> Arguments:
    parameters = interface.parameters
    if typed.by_parameter and typed.input:
        raise UserError(f"Give either the input or {', '.join(typed.by_parameter)}, and not both.")
    if typed.by_parameter:
        given = {name: _value(text, parameters.hints.get(name), name) for name, text in typed.by_parameter.items()}
    elif typed.place and not typed.input:
        raise UserError("It has no input.")
    elif parameters.only and not interface.is_class and not _names_parameters(typed.input, interface):
        given = _value(typed.input, parameters.hints.get(parameters.only), "INPUT")
    else:
        given = _value(typed.input, None, "INPUT")
    return read_text(one_line(given), "INPUT", lambda file: typed_arguments(file, [], file.data, interface))


def _names_parameters(text: str, interface: Interface) -> bool:
    """Whether it is a mapping such as `{text: a b, lower: true}`, where the text alone would have done."""
    names = interface.parameters.names
    return len(names) > 1 and text.lstrip("{ ").startswith(tuple(f"{name}:" for name in names)) and text[0] == "{"


def _value(text: str, hint: Any, label: str) -> Any:
    """A string is the text itself, and a list of strings may be words with spaces between. All else is YAML."""
    if hint is str:
        return text
    is_words = get_origin(hint) is not tuple and get_args(hint) == (str,) and not hasattr(get_origin(hint), "items")
    if is_words and not text.lstrip().startswith("["):
        return text.split()
    return read_text(text, label, lambda file: file.data)
