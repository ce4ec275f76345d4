"""What the token and sentence benchmarks share."""

import argparse
from collections.abc import Callable
from pathlib import Path

from benchmarks.timing import cpu_seconds
from reference.gold import Document, read_gold


def dev_split(description: str) -> list[Document]:
    """EWT's development split, from the folder named on the command line."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpora", type=Path, help="a folder with en_ewt-ud-dev.conllu or en_ewt-dev.conllu.gz")
    folder = parser.parse_args().corpora
    paths = sorted(folder.glob("en_ewt*dev.conllu*"))
    if not paths:
        parser.error(f"{folder} has no file named like en_ewt-ud-dev.conllu")
    try:
        return read_gold(paths[0])
    except (OSError, ValueError) as error:
        parser.error(str(error))


def megabytes_per_second(
    process: Callable[[str], object], texts: list[str], reset: Callable[[], object] = lambda: None
) -> float:
    """The best of five passes over the texts, with `reset` called at the start of each."""
    seconds = cpu_seconds(lambda: (reset(), list(map(process, texts))), repeats=5)
    return len("".join(texts).encode()) / seconds / 1e6
