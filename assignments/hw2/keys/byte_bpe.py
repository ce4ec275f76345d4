"""The keys of BPE over UTF-8 bytes."""

from .byte_coder import DECODE, ENCODE
from .byte_learner import LEARN

__all__ = ["DECODE", "ENCODE", "LEARN"]
