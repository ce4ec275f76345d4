"""A corpus in numbers, and the laws of Zipf and Heaps as plots."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from corpus_tools.chinese import is_unspaced, read_dictionaries, spaced_sentences
from corpus_tools.choices import parse_choices
from corpus_tools.files import DICTIONARY
from corpus_tools.source import Source
from grader.suite import Plot, Series, Table, UserError
from reference import statistics
from reference.normalize import normalize
from reference.statistics import Point, PowerLaw
from reference.tokenizer import tokenize

WORDS = "textbook,lowercase,no-keep-punctuation"
PLOTTED_POINTS = 200
COMMONEST = 10


def corpus_tokens(
    source: Source, choices: str | None, dictionary: Path | None, fixtures: Path
) -> tuple[list[str], str]:
    """The tokens to count, and a sentence that says how they were found."""
    sentences = source.sentences
    if choices is None and dictionary is None and all(sentence.tokens for sentence in sentences):
        gold = normalize(token for sentence in sentences for token in sentence.tokens or ())
        return gold, "Tokens are the corpus's own, in lower case and without punctuation."
    parsed = parse_choices(choices or WORDS)
    method = f"Tokens are the reference tokenizer's, with the choices {choices or WORDS}."
    texts = [sentence.text for sentence in sentences]
    if any(map(is_unspaced, source.documents)):
        word_counts = read_dictionaries([dictionary] if dictionary else sorted(fixtures.glob(f"*/*/{DICTIONARY}")))
        texts = list(spaced_sentences(source.documents, word_counts))
        origin = dictionary.name if dictionary else "the course's fixtures; --dictionary takes a larger one"
        method += f" Unspaced Chinese is first segmented with a dictionary of {len(word_counts):,} words ({origin})."
    return [token for text in texts for token in tokenize(text, parsed)], method


def corpus_exhibits(text: str, tokens: Sequence[str]) -> tuple[list[Table], list[Plot]]:
    """The counts and the commonest types; and the plots of the two laws."""
    counts, size = statistics.count_words(tokens), statistics.text_size(text)
    if counts.types < 2:
        raise UserError("The corpus has fewer than two different words, so there is nothing to fit or plot.")
    ranks, growth = statistics.zipf_points(tokens), statistics.heaps_points(tokens)
    zipf, heaps = statistics.fit_power_law(ranks), statistics.fit_power_law(growth)
    figures = {
        "tokens": f"{counts.tokens:,}",
        "types": f"{counts.types:,}",
        "types that occur once": f"{counts.hapaxes:,}",
        "type/token ratio": f"{counts.type_token_ratio:.3f}",
        "code points": f"{size.code_points:,}",
        "UTF-8 bytes": f"{size.utf8_bytes:,}",
        "Zipf slope": f"{zipf.exponent:.2f}",
        "Heaps K": f"{heaps.coefficient:.2f}",
        "Heaps beta": f"{heaps.exponent:.2f}",
    }
    commonest = enumerate(Counter(tokens).most_common(COMMONEST), start=1)
    tables = [
        Table("Counts", ["measure", "value"], [[name, value] for name, value in figures.items()]),
        Table("Commonest types", ["rank", "type", "tokens"], [[str(r), word, f"{n:,}"] for r, (word, n) in commonest]),
    ]
    plots = [
        Plot("Zipf's law", "rank", "frequency", _with_fit("types", ranks, zipf)),
        Plot("Heaps' law", "tokens", "types", _with_fit("the text so far", growth, heaps)),
    ]
    if len(halves := statistics.split_half_zipf_points(tokens)) > 1:
        series = _with_fit("types in both halves", halves, statistics.fit_power_law(halves))
        plots.append(Plot("Zipf's law across halves", "rank in the first half", "frequency in the second", series))
    return tables, plots


def _with_fit(label: str, points: Sequence[Point], law: PowerLaw) -> list[Series]:
    """The fit is to all the points, but only a sample is drawn, evenly spaced along the logarithmic axis."""
    sample = np.unique(np.geomspace(1, len(points), PLOTTED_POINTS).round().astype(int)) - 1
    ends = [(x, law.at(x)) for x in (points[0][0], points[-1][0])]
    return [
        Series(label, [points[index] for index in sample]),
        Series(f"fit, slope {law.exponent:.2f}", list(ends), line=True),
    ]
