"""How a case's named arguments become a call of the student's function, class or script, and back."""

import inspect
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, get_type_hints

from pydantic import TypeAdapter

from grader.suite.key import Arguments
from grader.suite.student import Call
from grader.suite.yaml_types import adapter_for

THEN = "then"  # beside a constructor's arguments: the methods to call, as [{method: its arguments}, ...]


class Parameters:
    """Those of one function, constructor or method."""

    def __init__(self, name: str, function: Callable[..., Any], takes_self: bool = False) -> None:
        self.name = name
        self._annotated = function.__init__ if inspect.isclass(function) else function
        self._signature = inspect.signature(partial(function, None) if takes_self else function)
        self._adapters: dict[str, TypeAdapter[Any]] = {}
        parameters = self._signature.parameters.values()
        self.names = [parameter.name for parameter in parameters]
        self._rest = next((each.name for each in parameters if each.kind is each.VAR_POSITIONAL), "")

    @cached_property
    def hints(self) -> dict[str, Any]:
        """For each annotated parameter, and for "return". The values of `*args` are given as one list."""
        hints = get_type_hints(self._annotated)
        if self._rest in hints:
            hints[self._rest] = list.__class_getitem__(hints[self._rest])
        return hints

    @property
    def only(self) -> str | None:
        """The parameter that a bare value stands for, if just one has to be given."""
        required = [name for name in self.names if name != self._rest]
        if len(required) > 1:
            required = [
                name for name in required if self._signature.parameters[name].default is inspect.Parameter.empty
            ]
        return required[0] if len(required) == 1 else None

    def adapter(self, name: str) -> TypeAdapter[Any]:
        if name not in self._adapters:
            self._adapters[name] = adapter_for(self.hints[name])
        return self._adapters[name]

    def call(self, arguments: Arguments) -> Call:
        """By position where it can be, since students rename parameters. Raises TypeError if they do not fit."""
        bound = self._signature.bind(**{name: value for name, value in arguments.items() if name != self._rest})
        if self._rest in arguments:
            bound.arguments[self._rest] = arguments[self._rest]
        return Call(self.name, list(bound.args), bound.kwargs)

    def arguments(self, call: Call) -> Arguments:
        bound = self._signature.bind(*call.args, **call.kwargs).arguments
        return {name: list(value) if name == self._rest else value for name, value in bound.items()}


class Interface:
    """What a key's `solve` shows of the student's function, class or script."""

    def __init__(self, name: str, solve: Callable[..., Any]) -> None:
        self.parameters = Parameters(name, solve)
        self.is_class = inspect.isclass(solve)
        self._solve = solve
        self._methods: dict[str, Parameters] = {}

    def method(self, name: str) -> Parameters:
        """Raises TypeError if the class has none of this name."""
        if name not in self._methods:
            methods = dict(inspect.getmembers(self._solve, inspect.isroutine))
            if name not in methods:
                public = ", ".join(method for method in methods if not method.startswith("_"))
                raise TypeError(f"{self.parameters.name} has no method {name}. It has {public}")
            takes_self = inspect.isfunction(inspect.getattr_static(self._solve, name))
            self._methods[name] = Parameters(name, methods[name], takes_self)
        return self._methods[name]

    def call(self, arguments: Arguments) -> Call:
        if not self.is_class:
            return self.parameters.call(arguments)
        if not arguments.get(THEN):
            raise TypeError(f"{self.parameters.name} is a class, so `{THEN}` must list the methods to call")
        steps = [self.method(name).call(given) for step in arguments[THEN] for name, given in step.items()]
        built = self.parameters.call({name: value for name, value in arguments.items() if name != THEN})
        return built._replace(then=steps)

    def arguments(self, call: Call) -> Arguments:
        arguments = self.parameters.arguments(call)
        if self.is_class:
            arguments[THEN] = [{step.function: self.method(step.function).arguments(step)} for step in call.then]
        return arguments

    def answering(self, call: Call) -> Parameters:
        """The function or method whose value is the answer to this call."""
        return self.method(call.then[-1].function) if self.is_class else self.parameters
