"""Boundary F1 of a segmenter on gold paragraphs, and where it went wrong.

A place in a paragraph is the number of non-space characters before it. The gold comes from keys/sentence_gold.py.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from itertools import accumulate
from typing import Any

from grader.suite import Call, Fault, Incomplete, Kind, Places, Table, Wrong, answers_of, show

PLACES_SHOWN = 25
CONTEXT = 45  # characters on each side

Paragraph = dict[str, Any]


def measure(student: Any, gold: dict[str, Any]) -> float | Incomplete:
    """Run the segmenter on every paragraph. One that it fails on or alters loses only its own share of the marks."""
    tally, slips = Tally(), []
    answers = answers_of([Call("split_sentences", [paragraph["text"]], {}) for paragraph in gold["paragraphs"]])
    for paragraph, answer in zip(gold["paragraphs"], answers, strict=True):
        sentences, slip = _sentences(answer, paragraph["text"])
        tally.add(paragraph, sentences)
        slips += [(paragraph["text"], slip)] if slip else []
    for exhibit in tally.exhibits(gold["scale"]["target"]):
        show(exhibit)
    if not slips:
        return _f1(tally.total)

    text, slip = slips[0]
    if isinstance(slip, Fault) and tally.total["right"]:  # only Wrong lets partial marks stand
        slip = Wrong(f"It gave no answer for {len(slips)} of the paragraphs. The first: {slip.message}")
    answered = 1 - len(slips) / len(gold["paragraphs"])
    return Incomplete(_f1(tally.total), answered, slip, Call("split_sentences", [text], {}))


def _sentences(got: Any, text: str) -> tuple[list[str], BaseException | None]:
    """The student's sentences, and what was wrong with them apart from their breaks."""
    if isinstance(got, Fault):
        if got.kind not in (Kind.CRASHED, Kind.TOO_SLOW, Kind.WRONG):
            raise got
        return [], got
    if not isinstance(got, list | tuple) or not all(isinstance(sentence, str) for sentence in got):
        return [], Wrong("The answer should be a list of strings.", got=got)
    if not _only_cuts(text, got):
        return list(got), Wrong(
            "Your sentences drop, add or change characters of the paragraph.", got=got, expected=[text]
        )
    return list(got), None


def _only_cuts(text: str, sentences: list[str] | tuple[str, ...]) -> bool:
    position = 0
    for sentence in map(str.strip, sentences):
        start = text.find(sentence, position)
        if start < 0 or text[position:start].strip():
            return False
        position = start + len(sentence)
    return not text[position:].strip()


class Tally:
    """Counts of right, missed and extra breaks."""

    def __init__(self) -> None:
        self.total: Counter[str] = Counter()
        self._by_genre: dict[str, Counter[str]] = defaultdict(Counter)
        self._by_phenomenon: dict[str, Counter[str]] = defaultdict(Counter)
        self._errors: dict[str, list[tuple[str, int]]] = defaultdict(list)

    def add(self, paragraph: Paragraph, sentences: list[str]) -> None:
        word_ends = list(accumulate(map(len, paragraph["text"].split())))
        found = set(accumulate(len("".join(sentence.split())) for sentence in sentences)) - {0, word_ends[-1]}
        wanted = set(paragraph["breaks"])
        for verdict, places in [("right", found & wanted), ("missed", wanted - found), ("extra", found - wanted)]:
            for place in sorted(places):
                word = min(bisect_left(word_ends, place), len(word_ends) - 1)
                self.total[verdict] += 1
                self._by_genre[paragraph["genre"]][verdict] += 1
                self._by_phenomenon[paragraph["phenomena"][word]][verdict] += 1
                if verdict != "right":
                    self._errors[verdict].append((paragraph["text"], place))

    def exhibits(self, full_f1: float) -> list[Table | Places]:
        genres = [*sorted(self._by_genre.items()), ("all", self.total)]
        phenomena = sorted(self._by_phenomenon.items(), key=lambda row: (_f1(row[1]), row[0]))
        return [
            _table(f"F1 by genre (full marks from {full_f1:.2f} over all)", "Genre", genres),
            _table("F1 by phenomenon, weakest first", "Phenomenon", phenomena),
            *(_places(verdict, self._errors[verdict]) for verdict in ("missed", "extra") if self._errors[verdict]),
        ]


def _f1(counts: Counter[str]) -> float:
    breaks = counts.total() + counts["right"]  # a right break is both the gold's and the student's
    return 100 * 2 * counts["right"] / breaks if breaks else 100.0


def _table(title: str, group: str, rows: list[tuple[str, Counter[str]]]) -> Table:
    verdicts = ("right", "missed", "extra")
    cells = [[name, f"{_f1(counts):.1f}", *(str(counts[verdict]) for verdict in verdicts)] for name, counts in rows]
    return Table(title, [group, "F1", *map(str.capitalize, verdicts)], cells)


def _places(verdict: str, errors: list[tuple[str, int]]) -> Places:
    """A sample spread evenly over the corpus, so that every genre is seen."""
    count = min(len(errors), PLACES_SHOWN)
    title = f"{verdict.capitalize()} breaks" + (f" ({count} of {len(errors)})" if count < len(errors) else "")
    return Places(title, f"{verdict} break", [_context(*errors[n * len(errors) // count]) for n in range(count)])


def _context(text: str, place: int) -> tuple[str, str]:
    cut = bisect_left(list(accumulate(not character.isspace() for character in text)), place) + 1
    before, after = text[:cut], text[cut:]
    if len(before) > CONTEXT:
        before = "… " + before[-CONTEXT:].split(" ", 1)[-1]
    if len(after) > CONTEXT:
        after = (after[:CONTEXT].rpartition(" ")[0] or after[:CONTEXT]) + " …"
    return before, after
