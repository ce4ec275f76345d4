"""A sentence segmenter: rules settle the clear gaps between words, and a small classifier judges the rest.

>>> split_sentences("Dr. Li paid $4.30 at Acme Inc. on Monday. Was it too much?")
['Dr. Li paid $4.30 at Acme Inc. on Monday.', 'Was it too much?']

Read it in this order: ``words``, ``lexicon``, ``gaps``, ``rules``, ``features``, ``model``, ``train``.
"""

import re
from itertools import pairwise

from reference.segmenter.gaps import sentence_starts
from reference.segmenter.model import Model, bundled_model

__all__ = ["Model", "split_sentences"]

# A blank line always ends a sentence. So does a Chinese or Japanese stop, which needs no space after it.
HARD_BREAK = re.compile(r"\n[^\S\n]*\n|\r\r|\u2029|[。！？][。！？”’」』）》]*")
WORD_AND_SPACE = re.compile(r"\S+\s*")


def split_sentences(text: str, model: Model | None = None) -> list[str]:
    """The text's sentences, unchanged but for the white space around them. A single line break is only a space."""
    model = model or bundled_model()
    cuts = [0, *(found.end() for found in HARD_BREAK.finditer(text)), len(text)]
    return [sentence for start, end in pairwise(cuts) for sentence in _split_paragraph(text[start:end].strip(), model)]


def _split_paragraph(text: str, model: Model) -> list[str]:
    starts = sentence_starts(text.split(), model.lexicon, model.is_break)
    if not starts:
        return [text] if text else []
    pieces = WORD_AND_SPACE.findall(text)
    return ["".join(pieces[start:end]).rstrip() for start, end in pairwise([0, *starts, len(pieces)])]
