import codecs
from random import Random

import pytest

from grader.authoring.case_text import one_line, with_entries
from grader.course.yaml_file import YamlFile
from grader.errors import UserError

NGRAMS = """
def ngrams(tokens: list[str], n: int) -> dict[tuple[str, ...], int]:
    grams = list(zip(*(tokens[start:] for start in range(n))))
    return {gram: grams.count(gram) for gram in grams}
"""


@pytest.fixture
def add(grader, homework):
    return lambda *words, **options: grader("add-case", "hw", *words, cwd=homework, **options).output


def test_the_key_proposes_and_the_instructor_confirms(add, homework):
    path = homework / "hidden/commonest.yaml"
    before = path.read_text()
    for answer in ("n\n", ""):
        assert "Expected: 'null'" in add("commonest", "null 4.30 NULL", input=answer, status=1)
        assert path.read_text() == before
    add("commonest", "null 4.30 NULL", "--topic", "on", input="y\n")
    assert path.read_text() == before + '- topic: "on"\n  input: "null 4.30 NULL"\n  expected: "null"\n'


def test_it_names_the_mistakes_that_nothing_caught_before(add, homework):
    (homework / "hidden/commonest.yaml").write_text("[]  # none yet\n")
    assert "nothing caught before: splits-at-spaces." in add("commonest", "x y\ny", "-y")
    output = add("commonest", "p q\nq", "-y", "--public")
    assert "nothing caught before: none." in output and "Only hidden tests caught before: splits-at-spaces" in output


def test_what_is_unfair_or_no_longer_secret_is_refused(add):
    assert "Right answers (model, variants/last_of_a_tie.py) would fail" in add(
        "commonest", "a a b", "--expected", "b", status=2
    )
    assert "public/commonest.yaml has this input already" in add("commonest", "left right", "-y", status=2)
    assert "The parts are: commonest" in add("comonest", "a", status=2)
    assert "the answer key fails on this input" in add("commonest", " ", status=2)


def test_a_verified_part_needs_only_the_input(add, homework, edit):
    edit(homework / "keys/commonest.py", "    generate=", "    verify=lambda got, text: None,\n    generate=")
    assert "verified, not compared" in add("commonest", "--", "-x -x y", input="")
    assert (homework / "hidden/commonest.yaml").read_text().endswith('- input: "-x -x y"\n')


def test_several_arguments_and_a_part_with_no_case_file(add, grader, homework, write_files):
    for name, text in {
        "assignment.yaml": "  n-grams: {points: 5, functions: [ngrams]}\n",
        "model/hw.py": NGRAMS,
    }.items():
        (homework / name).write_text((homework / name).read_text() + text)
    write_files(homework, {"public/test_n_grams.py": "def test_none(student): assert student.ngrams([], 1) == {}"})
    assert "INPUT, line 1: n: Input should be a valid integer" in add("n-grams", "{tokens: [a], n: two}", status=2)
    assert "Expected: {('no', '01'): 1}" in add("n-grams", "{tokens: [no, 01], n: 2}", "-y")
    assert "expected" in (homework / "hidden/n_grams.yaml").read_text()
    (homework / "wrong.py").write_text("def ngrams(tokens, n): return {}")
    assert "Median 1 of 15" in grader("grade", "hw", "wrong.py", "-o", "out", cwd=homework).output


def test_a_text_file_has_a_case_on_each_line(add, homework):
    path = homework / "hidden/commonest.yaml"
    before = YamlFile(path).data
    (homework / "more.txt").write_text("b a, b\r\n\r\nleft right\r\n# 01 #\r\nb a, b\r\n", "utf-16")
    output = add("commonest", "--from", "more.txt", "--topic", "marks", input="y\n")
    assert "line 3: " in output and "line 5: more.txt, line 1 has this input already" in output
    added = [{"topic": "marks", "input": text, "expected": word} for text, word in [("b a, b", "b"), ("# 01 #", "#")]]
    assert YamlFile(path).data == before + added


def test_a_sheet_is_added_whole_or_not_at_all(add, homework):
    for name, text in {
        "assignment.yaml": "  n-grams: {points: 5, functions: [ngrams]}\n",
        "model/hw.py": NGRAMS,
    }.items():
        (homework / name).write_text((homework / name).read_text() + text)
    (homework / "public/test_n_grams.py").write_text("def test_none(student): assert student.ngrams([], 1) == {}")
    sheet, path = homework / "more.csv", homework / "hidden/n_grams.yaml"
    sheet.write_text("Topic;Tokens;N;Expected\nt;no 01;2;\nt;a;two;\nt;a;1;{[a]: 5}\n")
    output = add("n-grams", "--from", sheet, "-y", status=2)
    assert "row 3: INPUT: n: Input should be" in output and "row 4: A right answer, model, would fail" in output
    assert not path.exists()
    sheet.write_text("Topic;Tokens;N;Expected\ntotal;e\u0301 01;2;\nt;[a];1;{[a]: 1}\n", "utf-8")
    assert "Added 2 cases" in add("n-grams", "--from", sheet, "-y")
    inputs = [{"tokens": ["e\u0301", "01"], "n": "2"}, {"tokens": ["a"], "n": "1"}]
    assert [case["input"] for case in YamlFile(path).data] == inputs


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"# only a comment",
        b"- input: a  # why",
        b"  - input: a\n",
        b"---\n- input: a\n",
        b"- input: a\r\n",
        codecs.BOM_UTF8 + b"- input: a\r\n",
        "- input: a\r\n".encode("utf-16"),
    ],
)
def test_a_file_as_people_save_it_is_only_added_to(tmp_path, content):
    path = tmp_path / "cases.yaml"
    path.write_bytes(content)
    path.write_bytes(with_entries(path, [{"input": '"é"', "expected": '"01"'}]))
    assert path.read_bytes().startswith(content)
    assert YamlFile(path).data[-1] == {"input": "é", "expected": "01"}


@pytest.mark.parametrize("content", ["[{input: a}]\n", "- input: |\n    a"])
def test_a_file_that_adding_would_change_is_left_alone(tmp_path, content):
    (tmp_path / "cases.yaml").write_text(content)
    with pytest.raises(UserError, match="by hand"):
        with_entries(tmp_path / "cases.yaml", [{"input": "b"}])


def test_any_text_survives_being_written(tmp_path):
    rng = Random(1)
    pieces = [*"\"'\\#:,[]{}&*!|>%@` \t\n\r\0\x85\xa0\u2028\ufeff中🙂", "no", "null", "~", "4.30", "01", "- "]
    texts = ["".join(rng.choices(pieces, k=rng.randrange(5))) for _ in range(500)]
    (tmp_path / "texts.yaml").write_text("".join(f"- {one_line(text)}\n" for text in texts), "utf-8")
    assert YamlFile(tmp_path / "texts.yaml").data == texts
