from functools import cache


@cache
def align(a: str, b: str) -> tuple[str, str]:
    if not a or not b:
        return a + "-" * len(b), b + "-" * len(a)
    steps = [(a[0], b[0], align(a[1:], b[1:])), (a[0], "-", align(a[1:], b)), ("-", b[0], align(a, b[1:]))]
    return min(((x + rest[0], y + rest[1]) for x, y, rest in steps), key=lambda pair: sum(map(str.__ne__, *pair)))
