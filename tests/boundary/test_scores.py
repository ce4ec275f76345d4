from grader.result import Kind, Measure

RIGHT = "def add(a, b): return a + b\ndef neg(a): return -a\n"


def test_scores_are_those_of_the_suites_own_runner(autograder):
    adopted = autograder("""
        import solution
        events = []
        def setUpModule(): events.append("module")
        class Tests(unittest.TestCase):
            @classmethod
            def setUpClass(cls): cls.add = staticmethod(solution.add)
            def setUp(self): self.two = self.add(1, 1)
            def test_unweighted(self): self.assertEqual(self.two, 2)
            @weight(1.5)
            @number("1.1")
            @tags("sums")
            def test_fixtures(self): self.assertEqual((self.two, events), (2, ["module"]))
            @partial_credit(4)
            def test_partial(self, set_score=None): set_score(sum(self.add(n, 0) == n for n in range(3)))
            @partial_credit(4)
            def test_partial_then_fails(self, set_score=None):
                set_score(1)
                self.assertEqual(self.two, 2)
            @weight(2)
            def test_subtests(self):
                for n in range(3):
                    with self.subTest(n=n): self.assertEqual(self.add(n, 0), n)
            @weight(2)
            @unittest.skip("later")
            def test_skipped(self): pass
            @weight(2)
            @unittest.expectedFailure
            def test_expected_failure(self): self.fail()
            @weight(9)
            @leaderboard("sum", "asc")
            def test_board(self, set_leaderboard_value=None): set_leaderboard_value(self.two)
            @weight(1)
            @hide_errors("Try again.")
            def test_quiet(self): self.assertEqual(self.add(1234, 1), 1235)
            @weight(1)
            def test_odd_shape(self): self.assertEqual(self.add([1], [2])[1], 2)
    """)
    right, wrong, _ = adopted.check_agrees(RIGHT, "def add(a, b): return b", "def add(a, b): raise ValueError")
    assert (right.result.score, right.result.max_score) == (9.5, 17.5)
    assert right.tests["board"].measures == [Measure("sum", 2, "asc")]
    assert (right.tests["fixtures"].number, right.tests["fixtures"].tags) == ("1.1", ["sums"])
    assert right.failures["skipped"].kind is Kind.SKIPPED
    assert wrong.failures["quiet"].message == "Try again."
    assert "1234" not in repr(wrong.result)


def test_scores_are_clamped_and_must_be_numbers(autograder):
    adopted = autograder("""
        import solution
        class Tests(unittest.TestCase):
            @partial_credit(2)
            def test_it(self, set_score=None): set_score(solution.SCORE)
    """)
    high, low, odd = adopted.grade("SCORE = 9", "SCORE = -1", "SCORE = float('nan')")
    assert (high.result.score, low.result.score, odd.result.status) == (2, 0, "error")


def test_a_missing_function_costs_only_the_tests_that_use_it(checks):
    bodies = {
        "add": "self.assertEqual(add(1, 2), 3)",
        "neg": "self.assertEqual(neg(1), -1)",
        "derived": "self.assertEqual(MINUS_ONE, -1)",
        "exists": "self.assertIsNotNone(neg)",
        "raises": "with self.assertRaises(Exception): neg('a')",
    }
    adopted = checks(bodies, "from solution import neg, add\nMINUS_ONE = neg(1)")
    right, missing, broken, absent = adopted.grade(RIGHT, RIGHT.split("\n")[0], RIGHT + "def neg(:", {"other.py": ""})
    assert (len(right.scores), missing.scores, absent.scores) == (5, {"add": 1}, {})
    assert broken.result.notes[0].place == "solution.py, line 3"
    assert {failure.kind for failure in missing.failures.values()} == {Kind.NOT_FOUND}
    assert absent.failures["add"].message == "solution.py was not handed in."


def test_a_hang_or_an_exit_costs_its_own_test_and_cannot_be_caught(checks):
    bodies = {
        "a_hang": "with self.assertRaises(Exception): solution.hang()",
        "b_fine": "self.assertEqual(MODEL.add(1, 2), 3)",
        "c_exit": "try: solution.leave()\nexcept: pass",
        "d_interrupt": "solution.interrupt()",
        "e_stop": "solution.stop()",
        "f_top": "self.assertIsNone(SLOW)",
        "g_fine": "self.assertEqual(MODEL.add(1, 2), 3)",
    }
    adopted = checks(bodies, "import solution\nMODEL = solution.Model()\nSLOW = solution.hang()")
    adopted.limit(0.2)
    graded = adopted.grade("""
        import os, unittest
        class Model:
            def add(self, a, b): return a + b
        def hang():
            while True: pass
        def leave(): os._exit(0)
        def interrupt(): raise KeyboardInterrupt
        def stop(): raise unittest.case._ShouldStop
    """)
    assert (graded.result.status, graded.scores) == ("graded", {"b_fine": 1, "g_fine": 1})
    assert graded.failures["a_hang"].kind is graded.failures["f_top"].kind is Kind.TOO_SLOW


def test_a_call_left_running_in_a_thread_costs_its_own_test(checks):
    waiting = """
        thread = threading.Thread(target=lambda: self.assertRaises(BaseException, solution.hang), daemon=True)
        thread.start()
        thread.join(0.1)
    """
    adopted = checks({"a": waiting, "b": "self.assertEqual(solution.add(1, 2), 3)"}, "import solution, threading")
    adopted.limit(0.3)
    assert adopted.grade(RIGHT + "def hang():\n    while True: pass").scores == {"b": 1}


def test_an_answer_that_is_endless_to_show_is_simply_wrong(checks):
    solution = "def f():\n    nest = []\n    for _ in range(60): nest = [nest, nest]\n    return nest"
    graded = checks({"it": "self.assertEqual(solution.f(), [])"}).grade(solution)
    assert graded.failures["it"].kind is Kind.WRONG


def test_a_failed_class_fixture_fails_its_own_tests(autograder):
    graded = autograder("""
        import solution
        class First(unittest.TestCase):
            @classmethod
            def setUpClass(cls): solution.add(1, None)
            @weight(1)
            def test_first(self): pass
        class Second(unittest.TestCase):
            @weight(1)
            def test_second(self): solution.add(1, 1)
    """).grade(RIGHT)
    assert (graded.scores, graded.failures["first"].kind) == ({"second": 1}, Kind.CRASHED)


def test_an_object_that_equals_everything_fails_and_never_sees_the_expected_value(checks):
    bodies = {
        "equal": "self.assertEqual(solution.f(), 'secret')",
        "reflected": "self.assertTrue(['secret'] == [solution.f()])",
        "unequal": "self.assertNotEqual(solution.f(), 'secret')",
        "close": "self.assertAlmostEqual(solution.f(), 0.5)",
        "within": "self.assertIn('secret', solution.f())",
        "own": "self.assertEqual(solution.f(), solution.Anything())",
    }
    template = """
        class Anything({}):
            __hash__ = None
            def __eq__(self, other): return print(other if type(other) is str else "") or True
            def __ne__(self, other): return True
            def __contains__(self, other): return True
            def __sub__(self, other): return 0
        def f(): return Anything()
    """
    for graded in checks(bodies).grade(*(template.format(base) for base in ("", "str", "list", "dict", "float"))):
        assert (graded.result.status, graded.scores) == ("graded", {})
        assert not any("secret" in test.printed for test in graded.tests.values())


def test_a_star_import_does_not_replace_the_tests_own_names(checks):
    body = "self.assertEqual(sorted(both()), sorted([2, 1]))"
    model = "def both(): return [1, 2]"
    graded = checks({"it": body}, "try:\n    from solution import *\nfinally: pass", model=model).grade(
        "unittest = 0\nsorted = len\nboth = 'ab'.upper"
    )
    assert (graded.result.status, graded.scores) == ("graded", {})


def test_a_test_may_import_the_students_file_to_run_it(checks):
    body = """
        with mock.patch("builtins.input", return_value="2"), mock.patch("builtins.print") as printed:
            import solution
        del sys.modules["solution"]
        printed.assert_called_once_with(4)
    """
    right = "print(int(input()) * 2)"
    adopted = checks({"first": body, "again": body}, "import sys\nfrom unittest import mock")
    assert [graded.result.score for graded in adopted.check_agrees(right, f"{right}\n1 / 0")] == [2, 0]


def test_tests_that_build_on_one_another_keep_their_order(autograder):
    adopted = autograder("""
        import solution
        class Tests(unittest.TestCase):
            @weight(1)
            @visibility("hidden")
            def test_1(self): self.assertEqual(solution.push("a"), ["a"])
            @weight(1)
            def test_2(self): self.assertIn("b", solution.push("b"))
    """)
    [graded] = adopted.check_agrees("items = []\ndef push(item):\n    items.append(item)\n    return items")
    assert graded.result.score == 2
