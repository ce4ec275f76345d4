import pytest

from reference.metrics import Score, score_sentences, score_tokens, sentence_ends, token_spans


def test_offsets_skip_white_space_and_blank_pieces():
    assert sentence_ends(["", "Go on.", " \n", " Run. "]) == {5, 9}
    assert token_spans(["rock 'n' roll", " ", "!"]) == {(0, 11), (11, 12)}


def test_the_end_of_the_paragraph_is_not_counted():
    assert score_sentences(["Go.", "Run."], ["Go. Run."]) == Score(matches=0, gold=1, predicted=0)
    assert score_sentences(["Dr. Li ran.", "Go."], ["Dr.", "Li ran.", "Go."]) == Score(1, 1, 2)


def test_one_slip_does_not_shift_later_tokens():
    assert score_tokens(["did", "n't", "go", "."], ["didn't", "go", "."]) == Score(2, 4, 3)


def test_rewritten_double_quotes_match_and_so_do_real_pairs_of_apostrophes():
    assert score_tokens(['"', "Hi", '"', "''", "x"], ["``", "Hi", "''", "''", "x"]).f1 == 100


def test_counts_are_summed_before_dividing():
    total = sum([Score(1, 1, 1), Score(2, 3, 5)], Score())
    assert (total.precision, total.recall, total.f1) == pytest.approx((50, 75, 60))


def test_finding_nothing_is_perfect_only_where_there_was_nothing():
    assert Score().f1 == 100
    assert Score(gold=1).f1 == 0
