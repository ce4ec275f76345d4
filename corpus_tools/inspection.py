"""Signs that a corpus is not the gold that it is taken for. Wrong gold would mean wrong grades."""

import re
from collections.abc import Iterable, Iterator, Sequence

from reference.gold import Document, Paragraph

_STOP_OR_COMMA = re.compile(r"(\s?)[.,。，](?!\S)")  # not ? ! ; or :, which French sets off with a space
_INNER_SENTENCE_END = re.compile(r"\b[a-z]{3,}[.?!] +[A-Z][a-z]")
_FINAL_MARK = re.compile(r"[.?!][\"'’”)]?$")
_SUSPECT_SHARE = 0.25


def spacing_is_lost(documents: Iterable[Document]) -> bool:
    """Whether the text is tokens with a space between each two, as in `Yes , he left .`"""
    text = "\n".join(paragraph.text for document in documents for paragraph in document.paragraphs)
    spaces = _STOP_OR_COMMA.findall(text)
    return sum(map(bool, spaces)) > len(spaces) / 2


def line_of_running_prose(documents: Sequence[Document]) -> str | None:
    """An example, if many lines of plain text hold several sentences or part of one."""
    for document in documents:
        lines = [sentence for sentence in document.sentences if sentence.tokens is None]
        suspects = list(_suspect_lines(document.paragraphs)) if lines else []
        if len(suspects) > _SUSPECT_SHARE * len(lines):
            return suspects[0]
    return None


def _suspect_lines(paragraphs: Iterable[Paragraph]) -> Iterator[str]:
    for paragraph in paragraphs:
        lines = [sentence.text for sentence in paragraph.sentences]
        punctuated = _FINAL_MARK.search(lines[-1])  # unlike transcribed speech
        for line, following in zip(lines, [*lines[1:], ""], strict=True):
            wrapped = punctuated and following[:1].islower() and (line[-1].isalpha() or line[-1] == ",")
            if wrapped or _INNER_SENTENCE_END.search(line):
                yield line
