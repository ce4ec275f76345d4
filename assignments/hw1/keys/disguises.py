"""What the hidden suites let the seed change in an example: its words and letters, never what it tests."""

import string
from collections.abc import Callable, Iterable
from random import Random

NOUNS = """anchor badger barrel basket beetle blanket bottle bridge cabbage camel candle carpet castle cellar cherry
    chimney cloud copper cradle desert donkey engine falcon feather ferry fiddle forest garlic glacier goblet hammer
    helmet island jacket jungle kitten ladder lemon magnet marble mirror napkin orchard otter parrot pebble pepper
    pillow planet pocket puppet rabbit ribbon saddle spider temple tunnel turnip valley velvet wagon walnut"""
ONSETS = "bl br chl chr cl fl fr kl kr phl phr pl pr thr tr tw vl vr zl zr"


def filled(template: str, rng: Random) -> str:
    """{a} to {f} become nouns, {A} to {F} the same with a capital, {X} to {Z} capitals, and {m} and {n} numbers."""
    nouns = dict(zip("abcdef", rng.sample(NOUNS.split(), 6), strict=True))
    names = {slot.upper(): noun.capitalize() for slot, noun in nouns.items()}
    capitals = dict(zip("XYZ", rng.sample("BCFGHKLMNRSTW", 3), strict=True))
    numbers = dict(zip("mn", rng.sample(range(10, 29), 2), strict=True))
    return template.format(**nouns, **names, **capitals, **numbers)


def onset(rng: Random) -> str:
    """Consonants to start a made-up word with. They hold no s or y, and end no suffix."""
    return rng.choice(ONSETS.split())


def other_letters(texts: Iterable[str], rng: Random) -> Callable[[str], str]:
    """Swaps the letters of these texts for others in the same alphabetical order, so that ties fall as before."""
    used = "".join(sorted(set("".join(texts).lower()) & set(string.ascii_lowercase)))
    new = "".join(sorted(rng.sample(string.ascii_lowercase, len(used))))
    table = str.maketrans(used + used.upper(), new + new.upper())
    return lambda text: text.translate(table)
