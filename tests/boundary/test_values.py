"""Seeded values cross to student code and back, and arrive as they left."""

import textwrap

import pytest

from grader.suite.values import same

MAKING = """
    import collections, datetime, decimal, fractions, random
    import numpy, pandas, scipy.sparse

    def make(seed):
        return value(random.Random(seed), 0)

    def value(rng, depth):
        keys = [None, -1, 2**80, 0.5, 1j, "a\\ud800é", b"\\xff", (), (1, ("a",)), frozenset([1]), range(3)]
        keys += [fractions.Fraction(1, 3), decimal.Decimal("1.10"), datetime.date(2030, 1, 2), numpy.float32(0.25)]
        if depth == 3 or rng.random() < 0.25:
            return leaf(rng, keys)
        items = [value(rng, depth + 1) for _ in range(rng.randrange(4))]
        pairs = dict(zip(rng.sample(keys, len(items)), items))
        return rng.choice([
            items, tuple(items), collections.deque(items, 5), pairs, collections.OrderedDict(pairs),
            collections.defaultdict(list, pairs), collections.Counter(rng.choices("abc", k=4)), {rng.random()},
        ])

    def leaf(rng, keys):
        kind = rng.random()
        return array(rng) if kind < 0.15 else table(rng) if kind < 0.25 else rng.choice(keys)

    def array(rng):
        shape = rng.choice([(), (0,), (3,), (2, 3)])
        made = numpy.array(rng.choices([0, 1, 7], k=int(numpy.prod(shape)))).reshape(shape)
        if len(shape) == 2 and rng.random() < 0.3:
            return scipy.sparse.csr_matrix(made)
        if len(shape) == 2 and rng.random() < 0.3:
            return scipy.sparse.csr_matrix(made).todense()
        return made.astype(rng.choice(["bool", "int8", "float64", "U2", "object"])).T

    def table(rng):
        columns = {
            "text": ["a", None], "n": [1, 2], "x": [0.5, float("nan")], 3: pandas.Categorical(["u", "v"]),
            "maybe": pandas.array([1, None], dtype="Int64"), "lists": [[1], ["a"]],
            "when": pandas.to_datetime(["2030-01-01", "2030-01-02"]),
            "bin": pandas.cut([1, 9], 2), "month": pandas.period_range("2030-01", periods=2, freq="M"),
        }
        index = rng.choice([None, ["p", "q"], pandas.MultiIndex.from_tuples([("a", 1), ("a", 2)], names=["k", None])])
        frame = pandas.DataFrame(dict(rng.sample(list(columns.items()), 3)), index=index)
        column = frame.iloc[:, 0]
        return rng.choice([frame, column, frame.index, frame.dtypes, column.array, column.dtype, pandas.Index(column)])

    def spelled(item):
        if isinstance(item, dict):
            return type(item), [(spelled(key), spelled(inner)) for key, inner in item.items()]
        if isinstance(item, (list, tuple, collections.deque)):
            return type(item), [spelled(inner) for inner in item]
        if scipy.sparse.issparse(item):
            return type(item), repr(item.toarray())
        types = getattr(item, "dtypes", getattr(item, "dtype", None))
        return type(item), repr(item), repr(types)
"""


def test_values_cross_unchanged_in_both_directions(checks):
    body = """
        for seed in range(150):
            expected = repr(spelled(make(seed)))
            self.assertEqual(repr(spelled(solution.make(seed))), expected, seed)
            self.assertEqual(solution.spell(make(seed)), expected, seed)
    """
    making = textwrap.dedent(MAKING)
    adopted = checks({"it": body}, f"import solution\n{making}", libraries=["pandas", "scipy"])
    graded = adopted.grade(making + "def spell(item): return repr(spelled(item))")
    assert graded.failures == {}


def test_an_array_over_the_limit_is_compared_as_any_other(checks):
    bodies = {
        "close": "assert numpy.allclose(solution.table(), TABLE)",
        "equal": "assert (solution.table() == TABLE).all() and not (solution.table() != TABLE).any()",
        "testing": "numpy.testing.assert_array_equal(TABLE, solution.table())",
        "function": "assert solution.apply(numpy.sqrt, 4) == solution.apply(numpy.mean, [1, 3]) == 2",
    }
    top = "import numpy, solution\nTABLE = numpy.arange(6e5).reshape(2, -1).T"
    adopted = checks(bodies, top, libraries=["numpy"])
    code = "import numpy\ndef apply(function, x): return function(x)\ndef table(): return "
    tables = ["numpy.arange(6e5).reshape(2, -1).T", "numpy.ones((300_000, 2))", "numpy.broadcast_to(1.0, (10**9, 2))"]
    right, wrong, huge = adopted.grade(*(code + table for table in tables))
    assert right.failures == {}
    assert (wrong.result.status, wrong.scores) == (huge.result.status, huge.scores) == ("graded", {"function": 1})


def test_patches_and_library_objects_work_as_in_plain_python(checks):
    bodies = {
        "method": """
            with mock.patch.object(solution.Model, "prob", lambda model, word: model.size + len(word)):
                assert solution.Model().twice("ab") == 10
        """,
        "signature": "assert solution.sign(mock.Mock()) == 'signed'",
        "register": "assert len(solution.Registry()) == 0",
        "verdict": "solution.generator(); numpy.testing.assert_allclose(solution.zeros(), [0, 0])",
    }
    code = """
        import collections, numpy
        class Model:
            size = 3
            def prob(self, word): return 0
            def twice(self, word): return 2 * self.prob(word)
        def sign(function):
            function.__signature__ = "signed"
            return function.__signature__
        from registry import Registry
        def generator(): return numpy.random.default_rng()
        def zeros(): return numpy.zeros(2)
    """
    registry = "import collections\nclass Registry(collections.UserDict):\n    def register(self, a, b): pass"
    top = "import numpy, solution\nfrom unittest import mock"
    adopted = checks(bodies, top, {"registry.py": registry}, libraries=["numpy"], shared=["registry.py"])
    right, wrong = adopted.grade(code, code.replace("numpy.zeros", "numpy.ones"))
    assert right.failures == {}
    assert (wrong.result.status, list(wrong.failures)) == ("graded", ["verdict"])


def test_scikit_learn_can_limit_its_threads(checks):
    code = """
        from sklearn.cluster import KMeans
        def groups(): return len(set(KMeans(2).fit_predict([[0], [1], [9]])))
    """
    assert checks({"it": "assert solution.groups() == 2"}, libraries=["scikit-learn"]).grade(code).failures == {}


@pytest.mark.parametrize(
    ("got", "expected", "is_same"),
    [
        (0.0, 1e-12, False),
        (2e-12, 1e-12, False),
        (1.0000001e-300, 1e-300, True),
        (0.1 + 0.2 - 0.3, 0, True),
        (1e-6, 0.0, False),
        ((5.0, 0.0), [5.0, 4e-16], True),
        ([1.0, 0.0], [1.0, 1e-12], False),
        (iter([(1, 2)]), [[1, 2]], True),
    ],
)
def test_floats_are_compared_relatively(got, expected, is_same):
    assert same(got, expected) is is_same


def test_many_small_calls_pass(checks):
    body = """
        made = [solution.Example(row.label, [row.left, row.token]) for row in solution.rows(3000)]
        self.assertEqual((solution.train(made), made[-1].features), (3000, ("2999", ".")))
    """
    solution = """
        class Row:
            def __init__(self, n): self.label, self.left, self.token = "yn"[n % 2], str(n), "."
        class Example:
            def __init__(self, label, features): self.label, self.features = label, tuple(features)
        def rows(n): yield from map(Row, range(n))
        def train(examples): return len(examples)
    """
    assert checks({"it": body}).grade(solution).failures == {}


def test_reading_a_generator_ahead_changes_nothing(checks):
    bodies = {
        "reused_buffer": "self.assertEqual([row[0] for row in solution.buffers()], list(range(1000)))",
        "late_error": """
            seen = []
            with self.assertRaises(KeyError):
                for item in solution.failing(): seen.append(item)
            self.assertEqual(len(seen), 700)
        """,
        "module_order": "self.assertEqual([name for name in vars(solution) if name[0] != '_'][0], 're')",
    }
    solution = """
        import re
        def buffers():
            row = [0]
            for row[0] in range(1000): yield row
        def failing():
            yield from range(700)
            raise KeyError
    """
    [graded] = checks(bodies).check_agrees(solution)
    assert graded.scores.keys() == bodies.keys()
