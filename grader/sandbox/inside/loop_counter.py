"""Stops a loop that goes on and on, and says what its variables hold. The search for slips adds it to student code."""

from collections.abc import Sized

from grader.sandbox.inside.crash_values import MAX_VALUES, short_repr

MAX_ROUNDS = 5_000
_SAMPLED_ROUNDS = (MAX_ROUNDS // 2, MAX_ROUNDS - 1, MAX_ROUNDS)


class LoopStopped(BaseException):
    """Its text is the loop's number, "stuck" or "moving", and the values."""


class LoopCounter:
    def __init__(self, number: int, watched: list[str]) -> None:
        """`watched` are the names in the loop's condition."""
        self.number = number
        self.watched = watched
        self.rounds = 0
        self.states: set[str] = set()

    def count(self, variables: dict[str, object]) -> None:
        self.rounds += 1
        if self.rounds not in _SAMPLED_ROUNDS:
            return
        plain = {name: value for name, value in variables.items() if not short_repr(value).startswith("<")}
        numbers = [name for name, value in plain.items() if isinstance(value, int) and name not in self.watched]
        watched = {name: plain[name] for name in self.watched if name in plain} or plain
        sizes = [len(value) for value in watched.values() if isinstance(value, Sized)]
        values = ", ".join(
            f"`{name} = {short_repr(value)[:100]}`" for name, value in list(watched.items())[:MAX_VALUES]
        )
        self.states.add(f"{values}{sizes}{[plain[name] for name in numbers]}")
        if self.rounds == MAX_ROUNDS:
            hides_its_state = any(name in variables and name not in plain for name in self.watched)
            is_stuck = len(self.states) == 1 and values and not hides_its_state
            raise LoopStopped(f"{self.number} {'stuck' if is_stuck else 'moving'} {values}")
