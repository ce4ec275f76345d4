"""Score and time Chinese segmentation beside jieba, on its dictionary: python -m benchmarks.chinese CORPORA_DIR"""

import logging
import re
import sys
from collections.abc import Callable
from pathlib import Path

import jieba

from benchmarks.timing import cpu_seconds, print_table
from reference.chinese import Dictionary, max_match, segment_chinese, segment_mixed
from reference.gold import Sentence, read_gold
from reference.metrics import Score, score_tokens

HAN_RUN = re.compile("[\u4e00-\u9fd5]+")  # the characters that jieba takes as Han
ROUNDING = 1e-9


def read_sentences(path: Path) -> list[Sentence]:
    return [sentence for document in read_gold(path) for sentence in document.sentences]


def main(corpora: Path) -> None:
    jieba.setLogLevel(logging.ERROR)
    jieba.initialize()
    dictionary = Dictionary(jieba.dt.FREQ)
    dev, train = (read_sentences(corpora / f"zh_gsdsimp-{split}.conllu.gz") for split in ("dev", "train"))
    megabytes = sum(len(sentence.text.encode()) for sentence in dev) / 1e6

    runs = [run for sentence in dev + train for run in HAN_RUN.findall(sentence.text)]
    gains = [
        dictionary.log_probability(segment_chinese(run, dictionary))
        - dictionary.log_probability(jieba.lcut(run, HMM=False))
        for run in runs
    ]
    worse, better = sum(gain < -ROUNDING for gain in gains), sum(gain > ROUNDING for gain in gains)
    print(f"Chinese: of {len(runs):,} runs of Han characters, the path is less probable than jieba's in {worse}")
    print(f"and more probable in {better}\n")

    def row(name: str, segment: Callable[[str], list[str]]) -> tuple[object, ...]:
        score = sum((score_tokens(sentence.tokens or (), segment(sentence.text)) for sentence in dev), Score())
        return name, score.f1, megabytes / cpu_seconds(lambda: [segment(sentence.text) for sentence in dev], repeats=9)

    rows = [
        row("reference, best path with numbers and Latin whole", lambda text: segment_mixed(text, dictionary)),
        row("reference, best path", lambda text: segment_chinese(text, dictionary)),
        row("reference, maximum matching", lambda text: max_match(text, dictionary)),
        row("jieba, HMM=False", lambda text: jieba.lcut(text, HMM=False)),
    ]
    print_table(["segmenter", "F1 on GSDSimp dev", "MB/s"], rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
