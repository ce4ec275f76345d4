import pytest

pytest.importorskip("mutmut")

from grader.authoring.mutation.mutants import make_mutants  # noqa: E402
from grader.authoring.mutation.patterns import weakened_patterns  # noqa: E402


def test_a_pattern_loses_one_piece_at_a_time():
    assert set(weakened_patterns(r"(?:a|b\|)+[x-z\]]\b")) == {
        r"(?:b\|)+[x-z\]]\b",
        r"(?:a)+[x-z\]]\b",
        r"(?:a|b\|)[x-z\]]\b",
        r"(?:a|b\|)+[\]]\b",
        r"(?:a|b\|)+[x-z]\b",
        r"(?:a|b\|)+[x-z\]]",
    }


def test_a_mutant_reaches_only_what_uses_it():
    source = "# a comment\nN = 1\ndef helper(): return N\ndef f(): return helper()\ndef g(): return 7\n"
    reaches = {mutant.source: mutant.reaches for mutant in make_mutants(source)}
    assert reaches[source.replace("N = 1", "N = 2")] == {"N", "helper", "f"}
    assert reaches[source.replace("7", "8")] == {"g"}


@pytest.mark.parametrize("filling", ["T.append(g())", "for n in [g()]: T.append(n)", "x = T.append(g())"])
def test_a_change_through_a_side_effect_may_reach_anything(filling):
    source = f"T = []\ndef g(): return 7\n{filling}\ndef f(): return T\n"
    reaches = next(mutant.reaches for mutant in make_mutants(source) if "return 8" in mutant.source)
    assert reaches is None or "f" in reaches
