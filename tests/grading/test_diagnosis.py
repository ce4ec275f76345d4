"""Diagnosis through the real command, on a tiny course whose function `ranking` leaves ties open."""

import pytest

KEY = '''
    from grader.suite import Endless, Key, Mistake, any_of

    def ranked(words, score):
        left, order = list(dict.fromkeys(words)), []
        while left:
            order.append(any_of([word for word in left if score(word) == max(map(score, left))]))
            left.remove(order[-1])
        return order

    def ranking(words: list[str]) -> list[str]:
        """Each distinct word, the most frequent first."""
        return ranked(words, words.count)

    def hangs(words):
        if "" in words:
            raise Endless
        return ranking(words)

    def remembering(words, memory):
        memory += words
        return ranking(memory)

    def without(unwanted):
        return lambda words: [word for word in ranking(words) if word != unwanted]

    KEY = Key(
        ranking,
        [
            Mistake("rarest-first", "You rank upside down.", "Look at the sort.", lambda words: ranking(words)[::-1]),
            Mistake("hangs", "You never finish a blank word.", "", hangs),
            Mistake("remembers", "You keep old counts.", "", remembering, remembers=True),
            Mistake("twin-one", "You lose a dash.", "", without("-")),
            Mistake("twin-two", "You take a dash for a space.", "", without("-")),
            *(Mistake(f"loses-{word}", f"You lose {word}.", "", without(word)) for word in "vwxyz"),
        ],
        generate=lambda rng: {"words": rng.choices(["ant", "bee", "cat"], k=rng.randint(4, 7))},
        probes=[
            {"words": words}
            for word in ["", "-", *"vwxyz"]
            for words in ([word, "a", "a"], ["b", word, "b"], ["c", "c", word])
        ],
        allows=lambda words: True,
    )
'''
SUITE = """
    import pytest
    from grader.suite import cases

    @pytest.mark.parametrize("case", cases())
    def test_case(student, case):
        case.check(student)
"""
HIDDEN = [["SECRET", "SECRET", "", "-", "v"], ["a", "t", "t"], ["t", "a", "a"], ["t"], ["a"]]
COURSE = {
    "assignment.yaml": """
        title: Tiny
        file: hw.py
        limits: {call_seconds: 0.5, part_seconds: 8}
        parts:
          ranking: {points: 10, functions: [ranking]}
    """,
    "model/hw.py": "def ranking(words): return sorted(set(words), key=words.count, reverse=True)",
    "keys/ranking.py": KEY,
    "public/ranking.yaml": "- input: [owl, elk, elk]",
    "hidden/ranking.yaml": "\n".join(f"- {{topic: t{i}, input: {words}}}" for i, words in enumerate(HIDDEN)),
    "public/test_ranking.py": SUITE,
    "hidden/test_ranking.py": SUITE,
}
RIGHT = "sorted(dict.fromkeys(words), key=words.count, reverse=True)"
UPSIDE_DOWN = {
    "first-seen-list": "return sorted(dict.fromkeys(words), key=words.count)",
    "alphabetical-tuple": "return tuple(sorted(sorted(set(words)), key=words.count))",
    "backwards-generator": "yield from sorted(sorted(set(words), reverse=True), key=words.count)",
    "random-ties": "import random; return sorted(set(words), key=lambda w: (words.count(w), random.random()))",
}
UNKNOWN = {
    "shouts": f"return [word.upper() for word in {RIGHT}]",
    "top-only": f"return {RIGHT}[:1]",
    "does-nothing": "return words",
    "wrong-type": "return len(words)",
    "one-of-two-twins": f"return [word for word in {RIGHT} if word != '-']",
}
BODIES = {
    **UPSIDE_DOWN,
    **UNKNOWN,
    "crashes": "return 1 / 0",
    "right": f"return {RIGHT}",
    "half-finished": f"return [word for word in {RIGHT} if word not in list('vwxyz')]",
    "only-on-hidden": f"return [] if 'SECRET' in words else {RIGHT}",
    "remembers": "seen += words; return sorted(dict.fromkeys(seen), key=seen.count, reverse=True)",
    "hangs-on-blanks": f"while '' in words: pass\n    return {RIGHT}",
    "always-hangs": "while True: pass",
    "echoes": "seen += words; print(seen); raise ValueError(seen)",
}


def source(name):
    return f"def ranking(words, seen=[]):\n    {BODIES[name]}\n"


def grade(classroom, names, key=KEY):
    classroom.change(COURSE | {"keys/ranking.py": key})
    for path in classroom.course.glob("assignments/hw/*/*"):
        if path.stem.endswith(("words", "double")):
            path.unlink()
    classroom.grade({name: source(name) for name in names})
    return classroom


@pytest.fixture(scope="module")
def graded(new_classroom):
    return grade(new_classroom(), BODIES)


@pytest.fixture(scope="module")
def told(graded):
    return {name: result["extra_data"]["diagnoses"] for name, result in graded.results().items()}


def ids(diagnoses):
    return [diagnosis["id"] for diagnosis in diagnoses]


def test_a_right_answer_gets_no_diagnosis(graded, told):
    assert (graded.scores()["right"], told["right"]) == (10, [])


@pytest.mark.parametrize("name", UPSIDE_DOWN)
def test_a_mistake_is_named_whatever_the_tie_break_or_container(told, name):
    (diagnosis,) = told[name]
    assert (diagnosis["id"], diagnosis["hint"]) == ("rarest-first", "Look at the sort.")


@pytest.mark.parametrize("name", UNKNOWN)
def test_an_unknown_or_ambiguous_mistake_gets_an_example_but_no_name(told, name):
    (diagnosis,) = told[name]
    assert diagnosis["id"] is None
    assert diagnosis["input"].startswith("ranking([") and diagnosis["why"]


def test_a_crash_that_no_mistake_explains_is_named_as_a_slip(told):
    assert ids(told["crashes"]) == ["division-by-zero"]


def test_three_of_several_mistakes_are_named_each_on_its_own_example(told):
    diagnoses = told["half-finished"]
    assert len(set(ids(diagnoses))) == 3
    assert all(repr(diagnosis["id"].removeprefix("loses-")) in diagnosis["input"] for diagnosis in diagnoses)
    assert diagnoses[0]["id"] == "loses-v"  # the only one that the hidden tests charge for
    assert "not explain all" in diagnoses[-1]["hint"]


def test_no_hidden_input_is_shown_even_if_shrinking_comes_upon_it(graded, told):
    examples = {diagnosis["input"] for diagnoses in told.values() for diagnosis in diagnoses}
    assert not examples & {f"ranking({words})" for words in HIDDEN}
    assert [name for name in BODIES if "SECRET" in graded.feedback(name)] == []
    assert told["wrong-type"][0]["input"] != "ranking(['a'])"  # where its smallest probe would lead


def test_failing_only_on_hidden_input_is_said_without_an_example(told):
    (diagnosis,) = told["only-on-hidden"]
    assert not diagnosis["id"] and not diagnosis["input"]


def test_state_between_calls_is_shown_by_two_calls(told):
    (diagnosis,) = told["remembers"]
    assert (diagnosis["id"], diagnosis["input"].count("ranking(")) == ("remembers", 2)


def test_an_endless_loop_is_named_only_if_it_hangs_where_the_known_one_does(told):
    assert (ids(told["hangs-on-blanks"]), ids(told["always-hangs"])) == (["hangs"], ["endless-loop"])


def test_diagnosis_never_changes_a_score_even_if_the_catalogue_is_broken(graded, classroom):
    names = ["right", "first-seen-list", "remembers", "half-finished", "echoes"]
    grade(classroom, names, KEY.replace("rng.choices", "rng.no_such_method"))
    assert classroom.scores() == {name: graded.scores()[name] for name in names}
    assert "could not look for the cause" in classroom.feedback("remembers")


def test_a_long_example_is_written_so_that_it_can_be_run(classroom):
    key = """
        from grader.suite import Key

        def words(text: str) -> list[str]:
            return text.split()

        KEY = Key(words, probes=[{"text": "a " * 2000}], allows=lambda text: False)
    """
    classroom.change({"keys/words.py": key, "hidden/words.yaml": f"- input: {'b ' * 2000}"})
    result = classroom.grade({"short": "def words(text): return text.split()[:1000]"})["short"]
    assert result["extra_data"]["diagnoses"][0]["input"] == "words('a ' * 2000)"


def test_code_that_fails_only_on_larger_inputs_gets_a_whole_example_that_is_not_hidden(classroom):
    key = """
        from grader.suite import Key

        def words(text: str) -> list[str]:
            return text.split()

        KEY = Key(words, probes=[{"text": "a b"}, {"text": "c d e"}], allows=lambda text: "  " not in text)
    """
    classroom.change({"keys/words.py": key, "hidden/words.yaml": f"- input: {'SECRET ' * 99}"})
    result = classroom.grade({"capped": "def words(text): return text.split()[:70]"})["capped"]
    example = result["extra_data"]["diagnoses"][0]["input"]
    assert "SECRET" not in example and len(eval(example, {"words": str.split})) == 71


def test_code_that_is_slow_to_start_is_not_taken_for_an_endless_loop(classroom):
    classroom.change({"assignment.yaml": "title: Tiny\nfile: hw.py\nparts: {words: {points: 1, functions: [words]}}"})
    for path in classroom.course.glob("assignments/hw/*/*double*"):
        path.unlink()
    slow = """
        import time

        def words(text, tables=[]):
            start = time.process_time()
            while not tables and time.process_time() < start + 0.5:
                pass
            tables.append("built")
            return text.split(" ")
    """
    (diagnosis,) = classroom.grade({"slow": slow})["slow"]["extra_data"]["diagnoses"]
    assert "''" in diagnosis["got"]
