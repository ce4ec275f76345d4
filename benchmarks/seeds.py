"""How much of each part the seed decides, and how far it moves scores: ``python -m benchmarks.seeds [SEEDS]``."""

import sys
from dataclasses import replace
from pathlib import Path

from benchmarks.merit.answers import switches_of, with_mistakes
from benchmarks.timing import print_table
from grader.authoring.answers import Bench, open_bench
from grader.course import Assignment, Course
from grader.intake import find

ROOT = Path(__file__).parents[1]


def seeded_shares(assignment: Assignment) -> dict[str, float]:
    """For each part, the share of its hidden points that is in tests whose inputs differ between two seeds."""
    runs = []
    for seed in ("one", "another"):
        with open_bench(replace(assignment, seed=seed), diagnose="never") as bench:
            runs.append([test for test in bench.judge.tests if test.hidden])
    points = {test.part: [0.0, 0.0] for test in runs[0]}
    for test, other in zip(*runs, strict=True):
        calls = [[case.call for case in each.cases or ()] for each in (test, other)]
        points[test.part][calls[0] != calls[1]] += test.max_score
    return {part: seeded / (fixed + seeded) for part, (fixed, seeded) in points.items()}


def sample_scores(bench: Bench) -> dict[str, float]:
    sources = find(bench.assignment.folder / "samples", bench.assignment, layout="class")
    return {source.id: bench.judge.grade(source.read()).score for source in sources}


def mistake_scores(bench: Bench) -> dict[str, float]:
    """Of each form of each known mistake, in its own part."""
    answers = [
        (part, with_mistakes(bench, part, [each])) for part in bench.coded_parts for each in switches_of(bench, part)
    ]
    return {answer.name: bench.judge.grade_part(part, answer.start()).score or 0 for part, answer in answers}


def largest_move(runs: list[dict[str, float]]) -> str:
    move, name = max((max(run[name] for run in runs) - min(run[name] for run in runs), name) for name in runs[0])
    return f"{move:.2f} ({name})" if move else "0"


def main() -> None:
    seeds = [f"seed {number}" for number in range(int(sys.argv[1]) if sys.argv[1:] else 5)]
    shares, moves = [], []
    for name in ("hw1", "hw2"):
        assignment = Course.find(ROOT).assignment(name)
        shares += [(f"{name} {part}", f"{share:.0%}") for part, share in seeded_shares(assignment).items()]
        samples, mistakes = [], []
        for seed in seeds:
            with open_bench(replace(assignment, seed=seed), diagnose="never") as bench:
                samples.append(sample_scores(bench))
                mistakes.append(mistake_scores(bench))
        moves.append((name, len(samples[0]), largest_move(samples), len(mistakes[0]), largest_move(mistakes)))
    print_table(["part", "hidden points that the seed decides"], shares)
    print_table([f"over {len(seeds)} seeds", "samples", "largest move", "forms of mistakes", "largest move"], moves)


if __name__ == "__main__":
    main()
