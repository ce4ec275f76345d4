import guessing

from assignments.hw3.keys.contest import text
from grader.suite import fixture_files, metric, seeded

TEXT = text(fixture_files("text"), seeded("held-out sentences"))


@metric("Perplexity, hidden", **TEXT["scale"])
def test_perplexity(student):
    """Perplexity on the hidden text"""
    return guessing.perplexity(student, TEXT)
