"""The decisions that every tokenizer makes, and two usual ways of making them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Choices:
    """Each comment shows what True does. The defaults are the textbook's."""

    lowercase: bool = False  # The -> the
    split_clitics: bool = True  # didn't -> did n't
    split_hyphens: bool = False  # poster-print -> poster - print
    keep_punctuation: bool = True  # False drops the tokens that have no letter or digit
    keep_prefixes: bool = False  # e-mail and non-stop stay whole even when hyphens are split
    split_units: bool = False  # $5 -> $ 5, 82% -> 82 %, 10km -> 10 km
    split_fused: bool = False  # cannot -> can not, gonna -> gon na, dont -> do nt
    split_final_period: bool = False  # at the very end of the text, etc. -> etc .
    join_marks: bool = False  # ?! and -- and *** are one token each
    join_idioms: bool = True  # rock 'n' roll is one token


TEXTBOOK = Choices()
"""The first homework's rules."""

TREEBANK = Choices(
    split_hyphens=True,
    keep_prefixes=True,
    split_units=True,
    split_fused=True,
    split_final_period=True,
    join_marks=True,
    join_idioms=False,
)
"""Universal Dependencies English. Give it one sentence at a time."""
