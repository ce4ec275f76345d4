"""A key at work: it turns arguments into cases, and says what each known mistake would answer."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from grader.sandbox import wire
from grader.suite.case import ABSENT, HUNG, Case, is_raised, raised
from grader.suite.interface import Interface
from grader.suite.key import Arguments, Endless, Key, Mistake, every_way
from grader.suite.student import Call
from grader.suite.switches import Switch, switched_on
from grader.suite.values import among, canonical

MAX_WAYS = 5_000


def fresh(value: Any) -> Any:
    """A copy as it would arrive across the pipe."""
    return wire.unpack(wire.pack(value))


class Oracle:
    def __init__(self, key: Key, name: str) -> None:
        self.key = key
        self.name = name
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
        return verify and (lambda got: verify(got, **self.arguments(Call(*fresh(call)))))

    def right_answers(self, call: Call, limit: int = MAX_WAYS) -> list[Any]:
        return _distinct(every_way(partial(self._run, self.key.solve, call), limit))

    def wrong_answers(self, mistake: Mistake, call: Call, limit: int = MAX_WAYS) -> list[Any]:
        with switched_on([]) as panel:
            self.right_answers(call, limit)
        forms = sorted(form for name, form in panel.reached if name == mistake.id)
        answers = []
        for form in [0] if mistake.solve else forms:
            with switched_on([Switch(mistake.id, form)]):
                answers += self._answers_of(mistake.solve or self.key.solve, call, limit)
        return _distinct(answers)

    def _answers_of(self, solve: Callable[..., Any], call: Call, limit: int) -> list[Any]:
        def attempt() -> Any:
            try:
                return self._run(solve, call)
            except Endless:
                return HUNG
            except Exception as error:
                return raised(wire.builtin_class(error))

        return _distinct(every_way(attempt, limit))

    def spelled_out(self, case: Case, limit: int = MAX_WAYS) -> Case:
        """The case with every right answer listed. Raises TooManyWays."""
        if not case.verify:
            return case
        return replace(case, accepted=_distinct([*case.accepted, *self.right_answers(case.call, limit)]))

    def with_mistakes(self, case: Case, limit: int = MAX_WAYS) -> Case:
        """The case with the answers of each mistake that shows on it. Raises TooManyWays."""
        stateless = [mistake for mistake in self.key.mistakes if not mistake.remembers]
        answers = {mistake.id: self.wrong_answers(mistake, case.call, limit) for mistake in stateless}
        shows = {name: ways for name, ways in answers.items() if not all(among(way, case.accepted) for way in ways)}
        return replace(case, mistakes=shows)

    def with_reasons(self, case: Case) -> Case:
        answers = _distinct([way for ways in case.mistakes.values() for way in ways if not is_raised(way)])
        reasons = [(answer, case.why_wrong(answer)) for answer in answers if case.verify]
        return replace(case, reasons=[(answer, reason) for answer, reason in reasons if reason])

    def _run(self, solve: Callable[..., Any], call: Call) -> Any:
        args, kwargs = fresh(call[1:])
        return canonical(fresh(solve(*args, **kwargs)), self.key.strip)


def _distinct(answers: list[Any]) -> list[Any]:
    return list({repr(answer): answer for answer in answers}.values())
