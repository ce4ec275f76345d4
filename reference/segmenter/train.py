"""Train the segmenter: ``python -m reference.segmenter.train en_ewt-ud-train.conllu``."""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path

import numpy as np

from reference.gold import Document, Paragraph, read_gold
from reference.metrics import Score, score_sentences
from reference.segmenter import split_sentences
from reference.segmenter.features import features
from reference.segmenter.gaps import Gap, sentence_starts
from reference.segmenter.lexicon import Lexicon, learn_lexicon
from reference.segmenter.model import BUNDLED, Model
from reference.segmenter.rules import by_rule

Example = tuple[list[str], bool]

FOLDS = 5
STEPS = 150
STEP_SIZE = 0.5
PENALTY = 2.0
MIN_COUNT = 2  # a feature seen once is noise
MIN_WEIGHT = 0.03  # smaller weights are left out of the file


def train(documents: Sequence[Document]) -> Model:
    """Each example is described by a lexicon that has not seen its document, as new text will be."""
    examples = []
    for rest, held_out in folds(documents):
        lexicon = _lexicon(rest)
        for document in held_out:
            examples += [example for each in document.paragraphs for example in _examples(each, lexicon)]
    return Model(_lexicon(documents), logistic_regression(examples))


def cross_validate(documents: Sequence[Document]) -> Score:
    """The score to watch when changing a rule or a feature: each document is cut by a model that has not seen it."""
    score = Score()
    for rest, held_out in folds(documents):
        model = train(rest)
        for paragraph in (each for document in held_out for each in document.paragraphs):
            score += score_sentences((s.text for s in paragraph.sentences), split_sentences(paragraph.text, model))
    return score


def folds(documents: Sequence[Document]) -> Iterator[tuple[list[Document], Sequence[Document]]]:
    """Each fifth of the documents in turn, after the other four fifths."""
    for fold in range(FOLDS):
        yield [each for i, each in enumerate(documents) if i % FOLDS != fold], documents[fold::FOLDS]


def logistic_regression(examples: list[Example]) -> dict[str, float]:
    """Minimize log loss with an L2 penalty, by AdaGrad over all the examples at once, so nothing is random."""
    counts = Counter(name for names, _ in examples for name in names)
    column_of = {name: i for i, name in enumerate(name for name in counts if counts[name] >= MIN_COUNT)}
    cells = [(row, column_of[name]) for row, (names, _) in enumerate(examples) for name in names if name in column_of]
    if not cells:
        raise ValueError("too few unclear gaps to learn from; train on a larger corpus")
    rows, columns = np.array(cells).T.copy()
    labels = np.array([label for _, label in examples])
    weights = np.zeros(len(column_of))
    squares = np.ones(len(column_of))
    for _ in range(STEPS):
        errors = 1 / (1 + np.exp(-np.bincount(rows, weights[columns]))) - labels
        gradient = np.bincount(columns, errors[rows]) + PENALTY * weights
        squares += gradient**2
        weights -= STEP_SIZE * gradient / np.sqrt(squares)
    return {name: round(float(weights[i]), 2) for name, i in column_of.items() if abs(weights[i]) >= MIN_WEIGHT}


def _lexicon(documents: Sequence[Document]) -> Lexicon:
    return learn_lexicon(sentence.text for document in documents for sentence in document.sentences)


def _examples(paragraph: Paragraph, lexicon: Lexicon) -> list[Example]:
    """Segment the paragraph with the gold as judge, and note every question that it is asked."""
    gold_starts = set(accumulate(len(sentence.text.split()) for sentence in paragraph.sentences))
    examples = []

    def judge(gap: Gap) -> bool:
        if by_rule(gap) is None:
            examples.append((features(gap), gap.index in gold_starts))
        return gap.index in gold_starts

    sentence_starts(paragraph.text.split(), lexicon, judge)
    return examples


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m reference.segmenter.train", description="Train the segmenter.")
    parser.add_argument("gold", type=Path, help="a CoNLL-U file with paragraph marks, such as EWT's train split")
    parser.add_argument("--folds", action="store_true", help="save nothing; report F1 by cross-validation")
    parser.add_argument("-o", "--output", type=Path, default=BUNDLED, help="default: replace the bundled model")
    arguments = parser.parse_args()
    try:
        documents = read_gold(arguments.gold)
        if arguments.folds:
            print(f"Cross-validated F1: {cross_validate(documents).f1:.2f}")
            return
        model = train(documents)
        model.save(arguments.output)
    except (OSError, ValueError) as error:
        parser.exit(1, f"{error}\n")
    print(f"Wrote {len(model.weights):,} weights and {len(model.lexicon.roles):,} words to {arguments.output}")


if __name__ == "__main__":
    main()
