"""The lemmatizer's lexicon, and the command that makes the bundled one from WordNet:

python -m reference.lexicon WORDNET_DIR
"""

import gzip
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

NOUN, VERB, ADJECTIVE, ADVERB = PARTS_OF_SPEECH = ("noun", "verb", "adj", "adv")
WORDNET_FILE = Path(__file__).parent / "data" / "wordnet.tsv.gz"

Entry = tuple[str, str]
"""A lemma in lower case, and its part of speech."""


@dataclass(frozen=True)
class Lexicon:
    counts: Mapping[Entry, int]  # how often each lemma is used, in any form; at least 1
    irregular: Mapping[str, Sequence[Entry]] = field(default_factory=dict)  # what an irregular form may be a form of

    @classmethod
    def from_words(cls, words: Iterable[str]) -> "Lexicon":
        """A plain list of lemmas: all are equally common, and each can be any part of speech."""
        return cls({(word.lower(), part): 1 for word in words for part in PARTS_OF_SPEECH})


@cache
def wordnet() -> Lexicon:
    """WordNet 3.0's one-word lemmas and irregular forms, with counts from its sense-tagged texts."""
    counts = {}
    irregular = defaultdict(list)
    for line in gzip.decompress(WORDNET_FILE.read_bytes()).decode().splitlines():
        lemma, part, count, *forms = line.split("\t")
        counts[lemma, part] = int(count) + 1
        for form in forms:
            irregular[form].append((lemma, part))
    return Lexicon(counts, dict(irregular))


def convert_wordnet(folder: Path) -> str:
    """A line for each lemma in WordNet's database files: lemma, part of speech, count, irregular forms."""
    part_by_digit = dict(zip("12345", (NOUN, VERB, ADJECTIVE, ADVERB, ADJECTIVE), strict=True))
    counts: Counter[Entry] = Counter()
    for sense_key, _, _, count in _rows(folder / "index.sense"):
        lemma, _, sense = sense_key.partition("%")
        if "_" not in lemma:
            counts[lemma, part_by_digit[sense[0]]] += int(count)
    forms = defaultdict(list)
    for part in PARTS_OF_SPEECH:
        for form, *lemmas in _rows(folder / f"{part}.exc"):
            for lemma in lemmas:
                forms[lemma, part].append(form)
    return "".join("\t".join([*entry, str(count), *forms[entry]]) + "\n" for entry, count in sorted(counts.items()))


def _rows(path: Path) -> list[list[str]]:
    return [line.split() for line in path.read_text(encoding="utf-8").splitlines()]


if __name__ == "__main__":
    WORDNET_FILE.write_bytes(gzip.compress(convert_wordnet(Path(sys.argv[1])).encode(), mtime=0))
