"""What the hidden suites let the seed change in an example: its words and letters, never what it tests."""

import string
from collections.abc import Iterable
from random import Random

NOUNS = """anchor badger barrel basket beetle blanket bottle bridge cabbage camel candle carpet castle cellar cherry
    chimney cloud copper cradle desert donkey engine falcon feather ferry fiddle forest garlic glacier goblet hammer
    helmet island jacket jungle kitten ladder lemon magnet marble mirror napkin orchard otter parrot pebble pepper"""
NAMES = "Adler Boyd Cruz Demir Evans Farah Gupta Haas Ibarra Jensen Kowal Lopez Mbeki Novak Okafor Petrov Quinn Rossi"


def filled(template: str, rng: Random) -> str:
    """{a} to {d} become nouns, {A} to {D} names, {X} and {Y} capitals, and {m} and {n} numbers."""
    nouns = dict(zip("abcd", rng.sample(NOUNS.split(), 4), strict=True))
    names = dict(zip("ABCD", rng.sample(NAMES.split(), 4), strict=True))
    capitals = dict(zip("XY", rng.sample("BEFGHJKLMRSTW", 2), strict=True))
    numbers = dict(zip("mn", rng.sample(range(11, 99), 2), strict=True))
    return template.format(**nouns, **names, **capitals, **numbers)


def other_letters(codes: Iterable[int], rng: Random) -> dict[int, int]:
    """A table that swaps the ASCII letters among these for others in the same order, so that ties fall as before."""
    letters = {chr(code).lower() for code in codes if code < 128}
    used = "".join(sorted(letters & set(string.ascii_lowercase)))
    new = "".join(sorted(rng.sample(string.ascii_lowercase, len(used))))
    return str.maketrans(used + used.upper(), new + new.upper())
