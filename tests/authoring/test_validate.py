"""Each way for a suite to be unfair or weak. Faults that do not mask one another share a run."""

import re
import shutil

import pytest


@pytest.fixture
def validate(grader, homework):
    def run(*options, status=1):
        """What each failing check said."""
        output = grader("validate", "hw", *options, cwd=homework, status=status).stdout
        return dict(re.findall(r"(?m)^FAIL  (.*)\n((?:      .*\n)+)", output)), output

    return run


def said(failed, check):
    return "".join(text for claim, text in failed.items() if check in claim)


def append(path, text):
    path.write_text(path.read_text("utf-8") + text, "utf-8")


def test_a_new_homework_is_valid(validate):
    failed, output = validate(status=0)
    assert not failed and "skip" not in output and "warning" not in output and "hw is valid: 10 points" in output


def test_a_failing_model_is_named_with_its_test_and_no_kit_is_built(validate, homework, edit, grader, tmp_path):
    edit(homework / "model/hw.py", ".lower()", "")
    failed, output = validate()
    assert '"capitals" (public/test_commonest.py::test_example)' in said(failed, "the model answer gets")
    assert "skip  the kit" in output
    grader("kit", "hw", "-o", tmp_path / "kit", cwd=homework, status=2)


def test_a_suite_that_asserts_nothing(validate, homework, edit):
    edit(homework / "public/test_commonest.py", "case.check(student)", "student.commonest_word(*case.call.args)")
    edit(homework / "hidden/test_commonest.py", "topic.check(student)", "pass")
    failed, _ = validate()
    assert "white space" in said(failed, "starter")
    assert "one word stands out" in said(failed, "whatever")
    assert "keeps-case loses no points" in said(failed, "known mistake")
    assert "hidden/commonest.yaml: no test runs" in said(failed, "points add up")


def test_a_test_that_demands_one_tie_break(validate, homework):
    append(
        homework / "hidden/test_commonest.py", "def test_tie(student):\n assert student.commonest_word('a b') == 'a'"
    )
    failed, _ = validate()
    assert "last_of_a_tie.py fails" in said(failed, "variant") and "test_tie" in said(failed, "variant")
    assert "test_tie" in said(failed, "leaves open")
    assert len(failed) == 2


def test_slips_in_the_handout_the_settings_the_starter_and_the_kit(validate, homework, edit):
    edit(homework / "handout.md", "'the'\n", "'cat'\n")
    append(homework / "handout.md", "\nTry `down down Up UP up`.\n")
    append(homework / "hidden/commonest.yaml", "- {topic: copied, input: left right}\n")
    edit(homework / "assignment.yaml", "statistics.mode,", "statistics.mdoe,")
    edit(homework / "starter/hw.py", "commonest_word", "old_name")
    for right, slip in {
        "hidden/commonest.yaml": "comonest.yaml",
        "hidden/test_commonest.py": "more.py",
        "keys/commonest.py": "key.py",
    }.items():
        (homework / right).with_name(slip).write_bytes((homework / right).read_bytes())
    failed, _ = validate()
    assert "handout.md, line 11" in said(failed, "handout") and "gives 'the'" in said(failed, "handout")
    assert "statistics.mdoe" in said(failed, "forbidden")
    assert said(failed, "points").count("Nothing uses") == 3
    assert "lacks a stub" in said(failed, "starter")
    assert re.search("capitals.* kit's handout", said(failed, "kit"))
    assert re.search("copied.* kit's public tests", said(failed, "kit"))


def test_inputs_that_follow_the_order_of_a_set_and_a_greedy_model(validate, homework, edit):
    edit(homework / "hidden/test_commonest.py", "rng.choices(WORDS", "rng.choices(list(set(WORDS))")
    edit(homework / "model/hw.py", "    counts =", "    bytearray(200 * 2**20 * (text == 'left right'))\n    counts =")
    failed, _ = validate()
    assert 'inputs of "longer texts"' in said(failed, "hash seeds")
    assert '"a tie"' in said(failed, "each limit")
    assert len(failed) == 2


def test_a_model_that_is_right_under_one_hash_seed_only(validate, homework, edit):
    luck = "    import os\n    assert os.environ['PYTHONHASHSEED'] == '0'\n"
    edit(homework / "model/hw.py", "    counts =", luck + "    counts =")
    assert "depends on the hash seed" in said(validate()[0], "hash seeds")


def test_faults_in_a_key(validate, homework, edit):
    key = homework / "keys/commonest.py"
    twin = 'Mistake("twin", "", "", lambda text: commonest(text.split()).lower()),'
    edit(key, "mistakes=[", f"mistakes=[{twin}")
    picky = "lambda got, text: 'no fog' if got == 'fog' or got not in text.lower().split() else verify(got, text)"
    edit(key, "    generate=", f"    verify={picky},\n    generate=")
    append(
        key, "def verify(got, text):\n w = text.lower().split()\n if w.count(got) < max(map(w.count, w)): return 'rare'"
    )
    failed, _ = validate()
    assert "twin is diagnosed as no known mistake" in said(failed, "known mistake")
    assert "`verify` rejects the key's own answer" in said(failed, "leaves open")


def test_a_variant_that_passes_the_tests_but_not_the_probes(validate, homework):
    source = (homework / "model/hw.py").read_text().replace("text.lower()", "text.lower().replace('sun', 'moon')")
    (homework / "variants/moon.py").write_text(source)
    assert "variants/moon.py and the key of commonest differ" in said(validate()[0], "variant")


def test_a_broken_key_is_reported_with_its_line(grader, homework):
    append(homework / "keys/commonest.py", "oops(\n")
    assert re.search(
        r"keys/commonest.py, line \d+: SyntaxError", grader("validate", "hw", cwd=homework, status=2).output
    )


def test_a_surviving_mutant_is_shown_with_an_input_that_catches_it(validate, homework, edit, grader):
    pytest.importorskip("mutmut")
    edit(homework / "model/hw.py", "text.lower()", 'text.lower().replace("fog", "fog")')
    failed, output = validate("--mutate")
    assert '+    counts = Counter(text.lower().replace("fog", "XXfogXX").split())' in output
    assert "would catch it:\ncommonest_word('fog')" in output
    assert re.match(r" +\d+ of \d+", said(failed, "mutants"))
    grader("add-case", "hw", "commonest", "fog", "--yes", cwd=homework)
    assert "(100%)" in validate("--mutate", status=0)[1]


def test_a_changed_rule_is_listed_in_every_case_that_it_leaves_behind(validate, homework, edit):
    for word in ("Rain", "Snow"):
        append(homework / "hidden/commonest.yaml", f"- {{topic: names, input: {word}!, expected: {word}!}}\n")
    append(
        homework / "hidden/test_commonest.py",
        "def test_ice(student):\n assert student.commonest_word('Ice!') == 'Ice!'",
    )
    edit(homework / "model/hw.py", "text.lower()", "(text if '!' in text else text.lower())")
    failed, _ = validate()
    assert "the model answer gets full marks" not in failed
    places = re.findall(r"hidden/commonest.yaml, line \d+: .* the key gives '(\w+)!'", said(failed, "cases agree"))
    assert places == ["rain", "snow"]
    assert "test_ice" in said(failed, "cases agree")


def test_a_thin_suite_and_an_unused_generator_are_warned_of_and_an_empty_check_is_not_ok(validate, homework):
    shutil.rmtree(homework / "variants")
    shutil.copy(homework / "public/test_commonest.py", homework / "hidden/test_commonest.py")
    _, output = validate(status=0)
    assert "warning: The suite of commonest is thin" in output
    assert "warning: The key of commonest_word has `generate`" in output
    assert "n/a   every right variant" in output and "(0)" not in output
