"""BPE over UTF-8 bytes: any text becomes a list of ids, and the ids give the same text back."""

from collections import Counter
from collections.abc import Iterable, Sequence

import regex

from reference.bpe import apply_merges, learn_merges

Merge = tuple[bytes, bytes]

BYTES = tuple(bytes([value]) for value in range(256))

# Letters, digits or other marks, each with the one space before them; or white space. No character is left out.
_CHUNK = regex.compile(r" ?[\p{L}\p{M}]+| ?\p{N}+| ?[^\s\p{L}\p{M}\p{N}]+|\s+(?!\S)|\s")


def split_chunks(text: str) -> list[str]:
    """Cut the text into the pieces that no merge may cross. Joined, they are the text."""
    return _CHUNK.findall(text)


def learn_byte_bpe(text: str, k: int) -> list[Merge]:
    """The first `k` merges over the bytes of the text's chunks."""
    return learn_merges(((spell(chunk), count) for chunk, count in Counter(split_chunks(text)).items()), k)


def vocabulary(merges: Iterable[Merge]) -> list[bytes]:
    """What each id stands for: ids below 256 are single bytes, and merge number i makes id 256 + i."""
    return [*BYTES, *(left + right for left, right in merges)]


def encode(text: str, merges: Sequence[Merge]) -> list[int]:
    """The text's ids. No token is ever unknown, since every byte has an id."""
    ids = {token: index for index, token in enumerate(vocabulary(merges))}
    chunks = split_chunks(text)
    distinct = list(dict.fromkeys(chunks))
    tokens = dict(zip(distinct, apply_merges(map(spell, distinct), merges), strict=True))
    return [ids[token] for chunk in chunks for token in tokens[chunk]]


def decode(ids: Iterable[int], merges: Sequence[Merge]) -> str:
    """The text that the ids stand for. Bytes that are not UTF-8, such as half a character, become U+FFFD."""
    tokens = dict(enumerate(vocabulary(merges)))
    try:
        return b"".join(tokens[index] for index in ids).decode(errors="replace")
    except KeyError as error:
        raise ValueError(f"{error} is not an id: with {len(merges)} merges, ids are 0 to {len(tokens) - 1}") from None


def spell(chunk: str) -> list[bytes]:
    """A chunk's symbols before any merge."""
    return [BYTES[value] for value in chunk.encode()]
