"""Learning what a student's `__eq__` would say of an expected value, without showing it that value."""

from collections.abc import Mapping, Set
from typing import Any

from grader.sandbox.inside.objects import SPECIAL_METHODS


def equals_anything(value: Any) -> bool:
    class Stranger:
        pass

    try:
        return (value == Stranger()) is True
    except Exception:
        return False


def contains_anything(value: Any) -> bool:
    try:
        return object() in value
    except Exception:
        return False


def equal_to_what(value: Any, kind: type) -> tuple[str, Any]:
    """Which values of this built-in kind it equals: "none", "all", "one" with that one, or "unknown"."""
    equality: Any = type(value).__eq__
    if equality is Mapping.__eq__:  # such as a UserDict's
        return "one", dict(value.items())
    if equality is Set.__eq__:
        return "one", set(value)
    compared: list[Any] = []
    touched: list[str] = []

    def compare(answer: bool) -> bool:
        def touch(name: str) -> Any:
            def method(*args: Any) -> Any:
                touched.append(name)
                raise TypeError(name)

            return method

        def equal(blank: Any, other: Any) -> bool:
            compared.append(other)
            return answer

        def attribute(blank: Any, name: str) -> Any:
            if hasattr(kind, name):
                touched.append(name)
            raise AttributeError(f"{kind.__name__!r} object has no attribute {name!r}")

        methods = {name: touch(name) for name in SPECIAL_METHODS - {"__ne__"} if name in dir(kind)}
        blank = type("Blank", (), methods | {"__eq__": equal, "__getattr__": attribute, "__class__": kind})()
        compared.clear()
        verdict = equality(value, blank)
        return verdict is not NotImplemented and bool(verdict)

    try:
        regardless, if_equal = compare(False), compare(True)
    except Exception as error:
        if touched or "Blank" in str(error):
            return "unknown", None
        raise
    names = getattr(getattr(equality, "__code__", None), "co_names", ())
    if regardless:
        return "all", None
    if touched or len(compared) > 1 or {"type", kind.__name__} <= {*names}:
        return "unknown", None
    return ("one", compared[0]) if if_equal and compared else ("none", None)
