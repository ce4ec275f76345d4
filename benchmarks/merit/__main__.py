"""Each part's points against a yardstick of real text: ``python -m benchmarks.merit CORPORA_DIR``."""

import argparse
from pathlib import Path
from random import Random
from statistics import correlation, fmean
from typing import NamedTuple

from benchmarks.merit.answers import Answer, combinations, hand_ins
from benchmarks.merit.yardsticks import YARDSTICKS, Sample, Texts
from benchmarks.timing import print_table
from grader.authoring.answers import Bench, open_bench
from grader.course import Course
from grader.judge.trusted_code import TrustedCode
from grader.result import Kind
from grader.sandbox.process import Fault
from reference.gold import read_gold

ROOT = Path(__file__).parents[2]
ORDINARY = 0.99  # an answer that does worse than this, beside the right one, is wrong on ordinary input


class Measured(NamedTuple):
    share_right: float
    points: float
    passes_public: bool
    name: str


def measure(bench: Bench, part: str, answer: Answer, samples: list[Sample]) -> Measured:
    result = bench.judge.grade_part(part, answer.start())
    passes_public = all(test.passed for test in result.tests if not test.hidden)
    code, shares, hangs = answer.start(), [], 0
    code.forbid = bench.assignment.parts[part].forbid
    try:
        for sample in samples:
            try:
                got = code.call(sample.function, sample.args, sample.kwargs) if hangs < 3 else None
                shares.append(sample.share_right(got))
            except Fault as fault:
                hangs += fault.kind is Kind.TOO_SLOW and not isinstance(code, TrustedCode)
                shares.append(0.0)
    finally:
        code.stop()
    return Measured(round(fmean(shares), 6), result.score or 0, passes_public, answer.name)


def ranks(values: list[float]) -> list[float]:
    """Ties share the mean of their ranks."""
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]


def rank_correlation(rows: list[Measured]) -> float:
    return correlation(ranks([row.share_right for row in rows]), ranks([row.points for row in rows]))


def read_texts(corpora: Path, pages: Path | None) -> Texts:
    english, chinese = (next(corpora.glob(f"{name}*dev.conllu*"), None) for name in ("en_ewt", "zh_gsdsimp"))
    if not english or not chinese:
        raise SystemExit(f"{corpora} needs files named like en_ewt-ud-dev.conllu and zh_gsdsimp-ud-dev.conllu.")
    novel = (ROOT / "fixtures/laws/public/alice.txt").read_text("utf-8")
    html = [
        path for folder in (ROOT / "fixtures/web/public", pages) if folder for path in sorted(folder.glob("*.html"))
    ]
    return Texts(read_gold(english), read_gold(chinese), novel, html)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="a folder with the dev splits of UD English EWT and Chinese GSDSimp")
    parser.add_argument("--pages", type=Path, help="a folder of web pages, beside the bundled public ones")
    parser.add_argument("--hand-ins", type=Path, nargs="*", default=[], help="folders that hold classes hw1/ and hw2/")
    parser.add_argument("--parts", nargs="*", help="only these")
    parser.add_argument("--draw", type=int, default=0, help="which random combinations of mistakes to try")
    parser.add_argument("--combinations", type=int, default=40)
    parser.add_argument("--list", action="store_true", help="print every answer's figures")
    given = parser.parse_args()
    texts, table = read_texts(given.corpora, given.pages), []
    for homework, yardsticks in YARDSTICKS.items():
        with open_bench(Course.find(ROOT).assignment(homework), diagnose="never") as bench:
            for part in (part for part in yardsticks if not given.parts or part in given.parts):
                samples = list(yardsticks[part](texts))
                answers = combinations(bench, part, given.combinations, Random(f"{given.draw}/{part}"))
                for folder in (folder / homework for folder in given.hand_ins if (folder / homework).is_dir()):
                    answers += hand_ins(bench, part, folder)
                rows = sorted(measure(bench, part, answer, samples) for answer in answers)
                if given.list:
                    listed = [(f"{row.share_right:.4f}", *row[1:]) for row in rows]
                    print_table(["share right", "points", "passes public", part], listed)
                right = next(row.share_right for row in rows if row.name == "right")
                unwarned = sum(row.passes_public and row.share_right < ORDINARY * right for row in rows)
                table.append((f"{homework} {part}", len(rows), rank_correlation(rows), unwarned))
    print_table(
        ["part", "answers", "rank correlation", f"under {ORDINARY:.0%} right, but pass the public tests"], table
    )


if __name__ == "__main__":
    main()
