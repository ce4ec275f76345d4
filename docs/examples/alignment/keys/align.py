from functools import cache

from grader.suite import Key, any_of


@cache
def distance(a: str, b: str) -> int:
    return min(cost for cost, _, _ in steps(a, b)) if a or b else 0


def steps(a: str, b: str) -> list[tuple[int, str, str]]:
    """Each way to fill the first place, after the least cost that it leads to."""
    heads = [(x, y) for x in sorted({a[:1], ""}) for y in sorted({b[:1], ""}) if x or y]
    return [((x != y) + distance(a[len(x) :], b[len(y) :]), x, y) for x, y in heads]


def align(a: str, b: str) -> tuple[str, str]:
    if not a and not b:
        return "", ""
    x, y = any_of([(x, y) for cost, x, y in steps(a, b) if cost == distance(a, b)])
    top, bottom = align(a[len(x) :], b[len(y) :])
    return (x or "-") + top, (y or "-") + bottom


KEY = Key(align)
