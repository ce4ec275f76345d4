"""Smaller versions of plain data."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from grader.suite.interface import THEN
from grader.suite.key import Arguments

T = TypeVar("T")
MAX_CANDIDATES = 600


def shrink(arguments: Arguments, still_fails: Callable[[Arguments], T | None]) -> T | None:
    """Takes any smaller input that still fails, until there is none. Returns what `still_fails` last gave."""
    best, tried = None, set[str]()
    candidates = _smaller_arguments(arguments)
    while len(tried) < MAX_CANDIDATES and (candidate := next(candidates, None)) is not None:
        if repr(candidate) not in tried:
            tried.add(repr(candidate))
            if found := still_fails(candidate):
                best, candidates = found, _smaller_arguments(candidate)
    return best


def _smaller_arguments(arguments: Arguments) -> Iterator[Arguments]:
    """A case of a class keeps all its method calls: without one, it might ask what the handout leaves open."""
    for name, value in arguments.items():
        options = _smaller_calls(value) if name == THEN and isinstance(value, list) else _smaller(value)
        yield from (arguments | {name: less} for less in options)


def _smaller_calls(calls: list[dict[str, Arguments]]) -> Iterator[list[dict[str, Arguments]]]:
    for index, call in enumerate(calls):
        for method, given in call.items():
            yield from ([*calls[:index], {method: less}, *calls[index + 1 :]] for less in _smaller_values(given))


def _smaller(value: Any) -> Iterator[Any]:
    if isinstance(value, bool):
        return
    if isinstance(value, int):
        yield from (number for number in (1, value // 2, value - 1) if 0 < number < value)
    if isinstance(value, str | bytes | list):
        yield from _without_a_run(value)
    if isinstance(value, list | tuple):
        for index, item in enumerate(value):
            yield from (type(value)([*value[:index], less, *value[index + 1 :]]) for less in _smaller(item))
    if isinstance(value, set | frozenset):
        yield from map(type(value), _without_a_run(sorted(value, key=repr)))
    if isinstance(value, dict):
        yield from map(dict, _without_a_run(list(value.items())))
        yield from _smaller_values(value)
        for key in value:
            for less in (less for less in _smaller(key) if less not in value):
                yield {less if name == key else name: item for name, item in value.items()}


def _smaller_values(mapping: dict[Any, Any]) -> Iterator[dict[Any, Any]]:
    return (mapping | {key: less} for key, value in mapping.items() for less in _smaller(value))


def _without_a_run(sequence: Any) -> Iterator[Any]:
    """Never empty: an example should show something."""
    length = len(sequence) // 2
    while length:
        yield from (sequence[:start] + sequence[start + length :] for start in range(0, len(sequence), length))
        length //= 2
