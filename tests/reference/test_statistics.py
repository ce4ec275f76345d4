import pytest

from reference import statistics


def test_types_and_tokens():
    sentence = "they lay back on the San Francisco grass and looked at the stars"
    assert statistics.count_words(sentence.split()) == (13, 12, 11)
    assert statistics.count_words("aab").type_token_ratio == pytest.approx(2 / 3)
    assert statistics.count_words([]).type_token_ratio == 0


def test_code_points_and_bytes():
    assert statistics.text_size("aé中😀") == (4, 10)


def test_zipf_fit_of_an_exact_law():
    assert statistics.fit_zipf("cc" + "a" * 6 + "bbb") == pytest.approx((6, -1))


def test_split_halves_take_rank_from_the_first_and_frequency_from_the_second():
    assert statistics.split_half_zipf_points("aaabbc" + "accccd") == [(1, 1), (3, 4)]


def test_heaps():
    assert statistics.heaps_points("abacab", step=2) == [(2, 2), (4, 3), (6, 3)]
    assert statistics.fit_heaps("abcd") == pytest.approx((1, 1))
    law = statistics.fit_power_law([(100, 20), (400, 40), (1600, 80)])
    assert law == pytest.approx((2, 0.5))
    assert law.at(6400) == pytest.approx(160)


@pytest.mark.parametrize("points", [[], [(1, 1)], [(1, 1), (1, 2)], [(0, 1), (1, 2)]])
def test_no_line_can_be_fitted(points):
    with pytest.raises(ValueError, match="power law needs"):
        statistics.fit_power_law(points)
