"""House rules in a homework that knows nothing of NLP's."""

import pytest

from grader.course import Course
from grader.course.yaml_file import YamlFile
from grader.errors import UserError
from grader.kit.examples import handout_text

OFFERS = "marker: {one_of: [_, none]}\nfold: {one_of: [true, false]}\nstop: {some_of: [a, no, '1']}\n"


@pytest.fixture
def load(homework):
    settings = (homework / "assignment.yaml").read_text()
    (homework / "options.yaml").write_text(OFFERS)

    def with_options(text):
        (homework / "assignment.yaml").write_text(f"options: {text}\n{settings}")
        return Course.find(homework.parents[1]).assignment("hw")

    return with_options


@pytest.mark.parametrize("nothing", ["none", "None", "null", "~", '""', ""])
def test_nothing_may_be_spelt_in_any_usual_way(load, nothing):
    options = load(f"\n  marker: {nothing}\n  stop: {nothing}").settings.options
    assert options == {"marker": None, "fold": True, "stop": []}


def test_defaults_and_types(load):
    assert load("").settings.options == {"marker": "_", "fold": True, "stop": ["a", "no", "1"]}
    assert load("{fold: No, stop: [1, no, no]}").settings.options == {"marker": "_", "fold": False, "stop": ["no", "1"]}
    assert load("{stop: no}").settings.options["stop"] == ["no"]


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ("{marker: $}", r"line 1: options.marker: \$ is not one of _, none"),
        ("{fold: 1}", "1 is not one of true, false"),
        ("{marker: [_]}", "is not one of"),
        ("{stop: [the]}", "the is not on offer"),
        ("{stop: {a: b}}", "is not on offer"),
        ("{markre: _}", "no such option.* marker, fold, stop"),
    ],
)
def test_a_value_that_is_not_on_offer_is_refused(load, given, said):
    with pytest.raises(UserError, match=said):
        load(given)


def test_an_option_that_nothing_would_follow_is_refused(load, homework):
    (homework / "options.yaml").unlink()
    with pytest.raises(UserError, match="This homework has none"):
        load("{marker: _}")


def test_a_handout_states_limits_and_computes_examples(load, homework):
    (homework / "handout.md").write_text(
        "{{ limits.call_seconds }} s {#id}{% if not options.fold %}, no folding{% endif %}.\n\n"
        "- item\n\n  ```pycon computed\n  >>> commonest_word('b a b')\n  'stale'\n  >>> 1 + 1\n  ```\n"
    )
    assert handout_text(load("{fold: false}")) == (
        "2 s {#id}, no folding.\n\n"
        "- item\n\n  ```pycon\n  >>> commonest_word('b a b')\n  'b'\n  >>> 1 + 1\n  2\n  ```\n"
    )


def test_braces_that_name_no_setting_are_left_alone(load, homework):
    content = b"\\frac{{a}}{b} {% x %} {{[to, be]: 2}}\r\n\xff"
    (homework / "handout.md").write_bytes(content)
    assert load("").read(homework / "handout.md") == content


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("handout.md", "one\n{{ options.marke }}", "line 2: no option or limit is called 'marke'"),
        ("handout.md", "one\n\n{% if options.fold %}", "line 3: Unexpected end"),
        ("model/hw.py", "\nFOLD = True  # option: folds\n", "line 2: no option is called folds"),
    ],
)
def test_a_slip_in_a_template_is_named_with_its_line(load, homework, name, text, said):
    (homework / name).write_text(text)
    with pytest.raises(UserError, match=said):
        load("").read(homework / name)


def test_a_case_keeps_its_line_number_after_a_part_that_is_left_out(load, homework):
    path = homework / "public/commonest.yaml"
    path.write_text("# {% if not options.fold %}\n- input: one\n- input: two\n# {% endif %}\n- input: three\n")
    file = YamlFile(path, load("").read)
    assert file.data == [{"input": "three"}] and file.line([0]) == 5
