import math
import random
from fractions import Fraction

import pytest

from reference.chinese import Dictionary, max_match, segment_chinese, segment_mixed


def all_paths(text, counts):
    if not text:
        yield []
    for end in range(1, len(text) + 1):
        if end == 1 or counts.get(text[:end]):
            yield from ([text[:end], *rest] for rest in all_paths(text[end:], counts))


def probability(words, counts):
    return math.prod(Fraction(counts.get(word) or 1, sum(counts.values()) or 1) for word in words)


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ({"姚明": 5, "进入": 9, "总决赛": 3, "总": 9, "决赛": 4}, "姚明 进入 总决赛"),
        ({"进入": 9, "总": 9, "决赛": 4}, "姚 明 进入 总 决赛"),
        ({}, "姚 明 进 入 总 决 赛"),
        ({"日文": 9, "章鱼": 9, "文章": 5, "怎么": 5}, "日文 章鱼 怎么 说"),
        ({"日文": 1, "章鱼": 1, "文章": 50, "日": 50, "鱼": 50, "怎么": 5}, "日 文章 鱼 怎么 说"),
        ({"去": 9, "北京": 9, "大学": 9, "北京大学": 4, "玩": 9}, "去 北京大学 玩"),
        ({"大学": 1, "学生": 9}, "大 学生"),
        ({"大学": 0, "生": 9}, "大 学 生"),
        ({"大学": 1}, ""),
    ],
)
def test_examples(counts, expected):
    assert segment_chinese(expected.replace(" ", ""), counts) == expected.split()


def test_the_path_is_a_best_one_and_loses_nothing():
    rng = random.Random(1)
    for _ in range(300):
        counts = {"".join(rng.choices("大学生", k=rng.randint(1, 4))): rng.randrange(9) for _ in range(8)}
        text = "".join(rng.choices("大学生大学生 a", k=9))
        dictionary, paths = Dictionary(counts), list(all_paths(text, counts))
        words = segment_chinese(text, dictionary)
        assert words in paths
        assert max_match(text, dictionary) in paths
        assert probability(words, counts) == max(probability(path, counts) for path in paths)
        assert dictionary.log_probability(words) == pytest.approx(math.log(probability(words, counts)))


def test_a_piece_that_is_no_word_is_impossible():
    assert Dictionary({"图书馆": 2}).log_probability(["图书"]) == -math.inf


def test_maximum_matching_is_greedy():
    assert max_match("大学生", {"大学": 1, "学生": 9}) == ["大学", "生"]
    assert max_match("中华人民共和国", {"中华": 9, "中华人民共和国": 1}) == ["中华人民共和国"]


def test_long_text_does_not_underflow():
    assert segment_chinese("大学" * 10_000, {"大学": 1, "的": 10**6}) == ["大学"] * 10_000


def test_mixed_text_keeps_numbers_and_latin_words_whole():
    assert segment_mixed("用 MP3学习,涨1,234.5%.", {"学习": 1, "用": 5}) == [
        "用",
        "MP3",
        "学习",
        ",",
        "涨",
        "1,234.5%",
        ".",
    ]
