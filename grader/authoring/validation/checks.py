"""What `validate` holds an assignment to."""

from enum import Enum
from typing import NamedTuple


class Check(Enum):
    MODEL = "the model answer gets full marks"
    AGREEMENT = "the keys, the model answer and the cases agree"
    VARIANTS = "every right variant gets full marks, and no diagnosis"
    STARTER = "the starter gets no marks"
    NONSENSE = "no test passes whatever it is given"
    MISTAKES = "every known mistake loses points, and is diagnosed as itself"
    KEYS = "every choice that a key leaves open is accepted"
    POINTS = "the points add up, and every case is run"
    HASH_SEEDS = "runs under different hash seeds agree"
    LIMITS = "the model answer needs at most a quarter of each limit"
    FORBIDDEN = "every forbidden name exists"
    HANDOUT = "the handout's examples are true"
    KIT = "the kit works, and holds no hidden input"


class Problem(NamedTuple):
    check: Check
    message: str
    is_about_scores: bool = True  # and not only about feedback


class Tried(NamedTuple):
    """How many things a job had to check. A check that had none is not called ok."""

    check: Check
    things: int


class Caution(NamedTuple):
    """Worth an author's look, though the assignment is valid."""

    message: str


class Retired(NamedTuple):
    """A known mistake that changes no answer under the chosen house rules."""

    mistake: str


Finding = Problem | Tried | Caution | Retired

NOTHING_TO_CHECK = {
    Check.AGREEMENT: "no function has both a key and a case",
    Check.VARIANTS: "there are no variants",
    Check.MISTAKES: "there are no known mistakes",
    Check.KEYS: "no key leaves a choice open",
    Check.FORBIDDEN: "nothing is forbidden",
    Check.HANDOUT: "it has no examples",
}
