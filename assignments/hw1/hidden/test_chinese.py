"""Examples that the seed disguises, weighted by how common they are in real text, and the cases of chinese.yaml."""

import pytest
from gradescope_utils.autograder_utils.decorators import weight

from assignments.hw1.keys.chinese import is_decided, segment_chinese
from grader.suite import disguised, fixture_files, topics

FILES = {path.name: path.read_text("utf-8").splitlines() for path in fixture_files("chinese")}
COUNTS = {word: int(count) for word, count in map(str.split, FILES["dictionary.txt"])}
SENTENCES = [line.replace(" ", "") for line in FILES["sentences.txt"]]
FIRST, LAST = 0x4E00, 0x9FA5


def shifted(example, rng):
    """Every character gives way to the one a fixed distance further on in Unicode."""
    text, word_counts = example
    distance = rng.randrange(1, LAST - FIRST)
    table = {
        point: FIRST + (point - FIRST + distance) % (LAST - FIRST) for point in map(ord, text + "".join(word_counts))
    }
    return {"text": text.translate(table), "word_counts": {word.translate(table): n for word, n in word_counts.items()}}


def texts(topic, *examples, verify=None):
    """Each example is a text, and then its dictionary as word:count."""
    parsed = [
        (text, {word: int(n) for word, n in (entry.split(":") for entry in entries)})
        for text, *entries in map(str.split, examples)
    ]
    return disguised(topic, parsed, shifted, verify=verify)


def sentences(topic, *spans):
    """Each span of the fixture's sentences, end to end, with the part of the dictionary that it can use."""
    joined = ["".join(SENTENCES[span]) for span in spans]
    examples = [(text, {word: n for word, n in COUNTS.items() if word in text}) for text in joined]
    return disguised(topic, [example for example in examples if is_decided(*example)], shifted)


def in_any_order(got, text, word_counts):
    is_right = isinstance(got, list | tuple) and sorted(map(str, got)) == sorted(segment_chinese(text, word_counts))
    return None if is_right else "These are not the words of the best path."


REST = "的:50000 图书馆:2"  # so that the total is as large as a real dictionary's

COMMON = [
    texts("words of the dictionary", f"今天天气很好呀 今:9 天:60 气:8 今天:90 天气:70 很:80 好:60 {REST}"),
    texts("words beside unknown characters", f"他俩在学校里玩耍 在:90 学:9 校:4 学校:30 {REST}"),
]
FREQUENT = [
    texts("words whose characters are words too", f"大学生活好啊 大:9 学:4 生:3 活:2 大学:8 生活:7 好:6 {REST}"),
    texts("the dictionary's longest word", "去图书馆吧 去:9 图:2 书:3 馆:1 图书:4 书馆:1 图书馆:20 的:900"),
    texts("unknown characters", f"猫狗喜欢雪花飘 喜:3 欢:2 喜欢:60 {REST}"),
    texts("no word of the dictionary", f"猫狗雪花飘 {REST}", f"龘 {REST}"),
    texts("a text too long for recursion", ("山水果" + "云雨风云" * 7) * 38 + " 山:7 果:3 山水:20 水果:30 云:9 雨:4"),
    texts("the right words, in any order", f"你好朋友呀 好:50 朋:2 友:3 朋友:40 {REST}", verify=in_any_order),
]
OCCASIONAL = [
    texts(
        "a word whose beginning is no word",
        "吃巧克力吧 吃:5 巧克力:3 吧:4 乌鲁木齐市:1",
        "马来西亚人 马:3 马来西亚:5 人:9 乌鲁木齐市:1",
    ),
    sentences("sentences with jieba's counts", *(slice(n, n + 1) for n in range(12))),
    sentences("a path too improbable for a float", slice(20, 60)),
]
RARE = [
    texts(
        "the longest word is not always best",
        "研究生命吧 研究:20 研究生:6 生命:15 命:2",
        "结合成分子 结合:9 合成:4 成分:5 分子:9 成:8 结:1 子:2",
        "马上来 马:2 马上:30 上来:4 来:20",
    ),
    texts("the counts decide", "才能啊 才:40 能:50 才能:3", "才能啊 才:40 能:50 才能:30"),
    texts(
        "long words",
        "在香港特别行政区住 香港:9 特别:7 行政:4 区:5 香港特别行政区:6",
        "联合国教育科学及文化组织 联合国:5 教育:9 联合国教育科学及文化组织:2",
    ),
]


@weight(8)
@pytest.mark.parametrize("topic", COMMON)
def test_common(student, topic):
    topic.check(student)


@weight(4)
@pytest.mark.parametrize("topic", FREQUENT)
def test_frequent(student, topic):
    topic.check(student)


@weight(2)
@pytest.mark.parametrize("topic", OCCASIONAL)
def test_occasional(student, topic):
    topic.check(student)


@pytest.mark.parametrize("topic", [*RARE, *topics()])
def test_topic(student, topic):
    topic.check(student)
