"""A key at work: it turns arguments into cases, and says what each known mistake would answer."""

import contextlib
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from grader.sandbox import wire
from grader.suite.case import ABSENT, HUNG, Case, is_raised, raised
from grader.suite.interface import Interface
from grader.suite.key import Arguments, Endless, Key, TooManyWays, every_way
from grader.suite.student import Call
from grader.suite.switches import Panel, Switch, switched_on
from grader.suite.values import among, canonical

MAX_WAYS = 5_000
MAX_QUESTIONS = 5_000  # to switches, in one run on a probe


def fresh(value: Any) -> Any:
    """A copy as it would arrive across the pipe."""
    return wire.unpack(wire.pack(value))


def answer_with(solve: Callable[..., Any], call: Call) -> Any:
    """What a student process would answer, if this were its function or class."""
    _, args, kwargs, then = fresh(list(call))
    value = made = solve(*args, **kwargs)
    for method, method_args, method_kwargs, _ in then:
        value = getattr(made, method)(*method_args, **method_kwargs)
    if call.function.endswith(".py"):
        return wire.trimmed(value)
    return wire.unpack_answer(wire.pack_answer(value))


class Oracle:
    def __init__(self, key: Key, name: str) -> None:
        self.key = key
        self.name = name
        self.runs = 0  # under switches, so far
        self.interface = Interface(name, key.solve)
        self.call = self.interface.call
        self.arguments = self.interface.arguments

    def allows(self, arguments: Arguments) -> bool:
        return self.key.allows is None or self.key.allows(**arguments)

    def case(self, arguments: Arguments, topic: str = "", expected: Any = ABSENT) -> Case:
        call = self.call(arguments)
        accepted = [self._run(self.key.solve, call)] if self.key.verify else self.right_answers(call)
        if expected is not ABSENT:
            expected = canonical(expected, self.key.strip)
            accepted = [expected, *accepted] if among(expected, accepted) else [expected]
        return Case(call, accepted, topic, self.key.strip, self.verifier(call))

    def verifier(self, call: Call) -> Callable[[Any], str | None] | None:
        verify = self.key.verify
        return verify and (lambda got: verify(got, **self.arguments(Call.from_plain(fresh(call)))))

    def right_answers(self, call: Call, limit: int = MAX_WAYS) -> list[Any]:
        return _distinct(every_way(partial(self._run, self.key.solve, call), limit))

    def answers_under(self, switches: Collection[Switch], call: Call, limit: int = MAX_WAYS) -> tuple[list[Any], Panel]:
        """Every answer that the key can give when it makes these mistakes, and what it came across on the way."""

        def attempt() -> Any:
            self.runs += 1
            if len(switches) > 1:
                panel.questions_left = MAX_QUESTIONS
            return self._attempt(switches, call)

        with switched_on(switches) as panel:
            return _distinct(every_way(attempt, limit)), panel

    def fails_under(self, switch: Switch, case: Case) -> bool:
        with switched_on([switch]):
            answer = self._attempt([switch], case.call)
        try:
            return is_raised(answer) or bool(case.why_wrong(answer))
        except Exception:  # `verify` could not take the answer apart
            return True

    def spelled_out(self, case: Case, limit: int = MAX_WAYS) -> Case:
        """The case with every right answer listed. Raises TooManyWays."""
        if not case.verify:
            return case
        return replace(case, accepted=_distinct([*case.accepted, *self.right_answers(case.call, limit)]))

    def with_reasons(self, case: Case, switches: list[Switch], limit: int = MAX_WAYS) -> Case:
        """The case with what `verify` says of each mistake's answers, for a kit."""
        answers: list[Any] = []
        for switch in switches if case.verify else []:
            with contextlib.suppress(TooManyWays):
                answers += self.answers_under([switch], case.call, limit)[0]
        reasons = [(answer, case.why_wrong(answer)) for answer in _distinct(answers) if not is_raised(answer)]
        return replace(case, reasons=[(answer, reason) for answer, reason in reasons if reason])

    @cached_property
    def _whole_functions(self) -> dict[str, Callable[..., Any]]:
        return {mistake.id: mistake.solve for mistake in self.key.mistakes if mistake.solve}

    def _attempt(self, switches: Collection[Switch], call: Call) -> Any:
        whole = [self._whole_functions[name] for name, _ in switches if name in self._whole_functions]
        try:
            return self._run(whole[0] if whole else self.key.solve, call)
        except Endless:
            return HUNG
        except Exception as error:
            return raised(wire.builtin_class(error))

    def _run(self, solve: Callable[..., Any], call: Call) -> Any:
        return canonical(answer_with(solve, call), self.key.strip)


def _distinct(answers: list[Any]) -> list[Any]:
    return list({repr(answer): answer for answer in answers}.values())
