"""Each test body passes under gradescope-utils' own runner, and so must pass here."""

import textwrap

SOLUTION = """
    import collections, dataclasses, enum, fractions, functools, json, random, re, sys, abc
    from collections.abc import Mapping
    LIMIT, CACHE, PATTERN = 3, {}, re.compile("a+")
    Token = collections.namedtuple("Token", "text start")
    class Bad(ValueError):
        def __init__(self, word):
            super().__init__(f"bad {word}")
            self.word = word
    class Worse(Bad): pass
    class Colour(enum.Enum):
        RED = 1
        BLUE = 2
    class Shape(abc.ABC):
        @abc.abstractmethod
        def area(self): ...
    @dataclasses.dataclass(frozen=True, order=True)
    class Point:
        x: int
        y: int
    class Vector:
        "Two numbers."
        made = 0
        def __init__(self, x, y):
            self.x, self.y = x, y
            Vector.made += 1
        def __add__(self, other): return Vector(self.x + other.x, self.y + other.y)
        def __rmul__(self, n): return Vector(n * self.x, n * self.y)
        def __neg__(self): return -1 * self
        def __eq__(self, other): return isinstance(other, Vector) and (self.x, self.y) == (other.x, other.y)
        def __len__(self): return 2
        def __iter__(self): yield from (self.x, self.y)
        def __getitem__(self, at): return [self.x, self.y][at]
        def __repr__(self): return f"Vector({self.x}, {self.y})"
        @property
        def total(self): return self.x + self.y
        @classmethod
        def zero(cls): return cls(0, 0)
        @staticmethod
        def size(): return 2
    class Arrow(Vector): pass
    class Money:
        def __init__(self, cents): self.cents = cents
        def __eq__(self, other): return self.cents == (other.cents if isinstance(other, Money) else other)
        def __float__(self): return self.cents / 1
        def __sub__(self, other): return self.cents - other
    class Stack:
        def __init__(self, items=None): self.items = [] if items is None else items
        def push(self, item): self.items.append(item)
        def __contains__(self, item): return item in self.items
        def __bool__(self): return bool(self.items)
        def __enter__(self): return self
        def __exit__(self, kind, error, trace):
            self.items.clear()
            return kind is KeyError
    class Bag(dict):
        def add(self, word): self[word] = self.get(word, 0) + 1
    class Word(str):
        def shout(self): return self.upper()
    class Table(Mapping):
        def __getitem__(self, key): return {"a": 1}[key]
        def __iter__(self): return iter("a")
        def __len__(self): return 1
    def same(value): return value
    def make(text): return eval(text)
    def count(words): return collections.Counter(words)
    def sort(items): items.sort()
    def grow(table): table["rows"][0].append(1)
    def shallow(items): return list(items)
    def remember(key): CACHE[key] = LIMIT
    def fail(error): raise eval(error)
    def naturals():
        n = 0
        while True: yield (n := n + 1)
    def apply(function, items): return [function(item) for item in items]
    def greet():
        print("Hello,", input("Name? "))
        print("careful", file=sys.stderr)
    def lines(stream): return [line.strip() for line in stream]
    def roll(): return random.randint(1, 10**9)
    def helper(): return 1
    def uses_helper(a, b=2): return helper() + 1
    def adder(n): return lambda x: x + n
    def speak(animal): return animal.sound() + animal.name
    def double(array): array *= 2
    def first_line(path):
        with open(path) as file: return file.readline()
    def write(path, text):
        with open(path, "w") as file: file.write(text)
    def odd_values():
        import typing
        class Box(typing.Generic[typing.AnyStr]): __slots__ = ("a",)
        class Pair(typing.NamedTuple): a: int
        extended = [type("Mine", (base,), {})() for base in (float, set, collections.Counter, collections.deque, bytes)]
        return [
            sys, globals(), type(None), type, len, NotImplemented, object(), re.match("a", "a"), map(str, []), bool,
            Table().items(), float("nan"), OSError(2, "x"), Shape, enum.IntEnum("E", "a").a, same.__code__, Box(),
            Pair(1), collections.UserDict(a=1), collections.ChainMap({}), property(), random.Random(), memoryview(b""),
            functools.reduce(lambda a, b: [a], range(900), []), functools.partial(int), sys.version_info, *extended,
        ]
    if __name__ == "__main__":
        print(sys.argv[1:], int(input("> ")) * 2)
"""
TOP = """
    import collections, collections.abc, contextlib, copy, dataclasses, datetime, fractions, inspect, io, json, os
    import importlib, importlib.util, pathlib, random, re, runpy, subprocess, sys, tempfile, types
    from unittest import mock
    import solution
    from solution import *
"""
VALUES = {
    "constants": "self.assertEqual((LIMIT, solution.LIMIT, PATTERN.match('aab').group()), (3, 3, 'aa'))",
    "exact_types": """
        for value in [(1, [2]), {1: {2}}, frozenset("a"), b"x", 2**80, 1j, range(3), "\\ud800", float("inf"), True,
                      collections.OrderedDict(a=1), collections.deque([1], 3), fractions.Fraction(1, 3), bytearray(2),
                      datetime.date(2030, 1, 2), pathlib.Path("a"), None, int]:
            self.assertEqual(same(value), value)
            self.assertIs(type(same(value)), type(value))
        self.assertNotEqual(make("(1, 2)"), [1, 2])
        self.assertNotEqual(make("iter([1])"), [1])
    """,
    "counter": """
        counts = count("abb")
        self.assertIs(type(counts), collections.Counter)
        self.assertEqual((counts.most_common(1), counts["z"], counts), ([("b", 2)], 0, {"a": 1, "b": 2}))
    """,
    "defaultdict": "self.assertEqual(make('collections.defaultdict(lambda: collections.defaultdict(int))')[1][2], 0)",
    "named_tuple": """
        token = make("Token('a', 4)")
        text, start = token
        self.assertEqual((token.text, token[1], token._fields, token), ("a", 4, ("text", "start"), ("a", 4)))
        self.assertEqual([("a", 4)], [token])
        self.assertEqual((token._replace(start=5), token._asdict()), (Token("a", 5), {"text": "a", "start": 4}))
        self.assertIsInstance(token, Token)
        self.assertTupleEqual(token, ("a", 4))
        self.assertEqual({token}, {("a", 4)})
        self.assertEqual(same(collections.namedtuple("Own", "x")(1)).x, 1)
    """,
    "extended_builtins": """
        bag = Bag()
        bag.add("a")
        bag["b"] = 2
        bag.add("b")
        self.assertDictEqual(bag, {"a": 1, "b": 3})
        self.assertEqual((json.dumps(bag), Word("a").shout(), Word("a") + "b"), ('{"a": 1, "b": 3}', "A", "ab"))
        self.assertIsInstance(Table(), collections.abc.Mapping)
        self.assertEqual(dict(Table()), {"a": 1})
    """,
    "in_place": """
        items, row = [2, 1], []
        sort(items)
        grow(table={"rows": [row]})
        self.assertEqual((items, row), ([1, 2], [1]))
    """,
    "identity": """
        rows = [[1]]
        self.assertIs(same(rows), rows)
        self.assertIsNot(shallow(rows), rows)
        self.assertIs(shallow(rows)[0], rows[0])
        rows.append(rows)
        self.assertIs(same(rows)[1], rows)
    """,
    "kept_containers": """
        items = []
        stack = Stack(items)
        stack.push(1)
        stack.items.append(2)
        self.assertEqual((items, 2 in stack), ([1, 2], True))
        remember("a")
        solution.CACHE.clear()
        solution.LIMIT = 4
        remember("b")
        solution.LIMIT = 3
        self.assertEqual(CACHE, {"b": 4})
    """,
    "large_containers": """
        rows = [[n] for n in range(5000)]
        stack = Stack(rows)
        for _ in range(30):
            same(1)
        grow({"rows": rows})
        self.assertEqual(rows[0], [0, 1])
    """,
    "operators": """
        v = Vector(1, 2)
        self.assertEqual(v + v, Vector(2, 4))
        self.assertNotEqual(2 * v, -v)
        self.assertNotEqual(v, (1, 2))
        self.assertEqual((len(v), list(v), v[-1], v[:1], v.total, str(v)), (2, [1, 2], 2, [1], 3, "Vector(1, 2)"))
        self.assertEqual(eval(repr(v)), v)
        self.assertRaises(TypeError, lambda: v - v)
        self.assertRaises(TypeError, hash, v)
        self.assertEqual(sorted({Point(2, 1), Point(1, 2), Point(1, 2)}), [Point(1, 2), Point(2, 1)])
        self.assertEqual(make("{Point(1, 2): 3}")[Point(1, 2)], 3)
        self.assertFalse(Stack())
    """,
    "equal_to_plain": """
        self.assertEqual(Money(5), 5)
        self.assertNotEqual(Money(5), 6)
        self.assertAlmostEqual(Money(5), 5.00000001)
    """,
    "classes": """
        before, v = Vector.made, Arrow.zero()
        v.x = 7
        self.assertEqual((Vector.made - before, v.total, Vector.size(), vars(v)), (1, 7, 2, {"x": 7, "y": 0}))
        self.assertTrue(isinstance(v, Vector) and type(v) is Arrow and issubclass(Arrow, Vector))
        self.assertFalse(isinstance(Point(1, 2), Vector) or isinstance([], Vector) or hasattr(v, "z"))
        self.assertEqual((v.__class__.__name__, Vector.__doc__, callable(v)), ("Arrow", "Two numbers.", False))
        self.assertRaises(TypeError, Shape)
        self.assertRaises(dataclasses.FrozenInstanceError, setattr, Point(1, 2), "x", 3)
        self.assertEqual((copy.deepcopy(v), dataclasses.asdict(Point(1, 2))), (v, {"x": 1, "y": 2}))
        self.assertIs(Colour(1), Colour.RED)
        self.assertEqual([colour.name for colour in Colour], ["RED", "BLUE"])
        with Stack([1]) as stack:
            raise KeyError
        self.assertEqual(stack.items, [])
    """,
    "exceptions": """
        for kind in (Worse, Bad, ValueError, Exception):
            with self.assertRaisesRegex(kind, "^bad x$") as caught:
                fail("Worse('x')")
            self.assertEqual((caught.exception.word, caught.exception.args), ("x", ("bad x",)))
        with self.assertRaises(KeyError) as caught:
            fail("KeyError('k')")
        self.assertEqual((type(caught.exception), str(caught.exception)), (KeyError, "'k'"))
        with self.assertRaises(Bad) as caught:
            make("exec('raise Bad(1) from KeyError()')")
        self.assertIsInstance(caught.exception.__cause__, KeyError)
        self.assertRaises(json.JSONDecodeError, make, "json.loads('{')")
        self.assertRaises(FileNotFoundError, first_line, "absent.txt")
        self.assertRaises(SystemExit, make, "sys.exit(2)")
        self.assertRaises(RecursionError, make, "(f := lambda f: f(f))(f)")
    """,
    "generators": """
        numbers = naturals()
        self.assertEqual([next(numbers), next(numbers)], [1, 2])
        self.assertIsInstance(numbers, types.GeneratorType)
        self.assertEqual(shallow(n for n in "ab"), ["a", "b"])
    """,
    "functions": """
        self.assertEqual((apply(lambda x: adder(1)(x), [1, 2]), apply(str.upper, "a")), ([2, 3], ["A"]))
        self.assertRaises(ZeroDivisionError, apply, lambda x: 1 / x, [0])
        self.assertEqual(list(inspect.signature(uses_helper).parameters), ["a", "b"])
        self.assertEqual(list(inspect.signature(Stack().push).parameters), ["item"])
        self.assertIn("sort()", inspect.getsource(sort))
        self.assertTrue(inspect.isfunction(sort) and inspect.isclass(Stack) and sort.__name__ == "sort")
        class Dog:
            name = "!"
            def sound(self): return "woof"
        self.assertEqual(speak(Dog()), "woof!")
    """,
    "output": """
        out, err = io.StringIO(), io.StringIO()
        with mock.patch("sys.stdin", io.StringIO("Ada\\n")), mock.patch("sys.stderr", err):
            with contextlib.redirect_stdout(out):
                greet()
                make("print('x' * 50000)")
        self.assertEqual((out.getvalue(), err.getvalue()), ("Name? Hello, Ada\\n" + "x" * 50000 + "\\n", "careful\\n"))
    """,
    "mocks": """
        with mock.patch("builtins.input", side_effect=["Bo"]), mock.patch("builtins.print") as printed:
            greet()
        printed.assert_any_call("Hello,", "Bo")
        with mock.patch("solution.helper", return_value=10), mock.patch("random.randint", return_value=4):
            self.assertEqual((solution.uses_helper(0), roll()), (11, 4))
        with mock.patch("builtins.open", mock.mock_open(read_data="one\\ntwo")):
            self.assertEqual(first_line("any"), "one\\n")
        self.assertEqual((uses_helper(0), lines(io.StringIO("a\\nb"))), (2, ["a", "b"]))
    """,
    "replacements_without_mock": """
        real, random.randint = random.randint, lambda low, high: 6
        with mock.patch.dict(os.environ, MODE="fast"):
            seen = roll(), make("__import__('os').environ.get('MODE')")
        random.randint = real
        sys.setrecursionlimit(1234)
        self.assertEqual(make("sys.getrecursionlimit()"), 1234)
        self.assertEqual((seen, make("__import__('os').environ.get('MODE')")), ((6, "fast"), None))
    """,
    "odd_values": """
        self.assertEqual([value for value in odd_values() if value == "expected"], [])
        self.assertRaises(UnicodeDecodeError, make, "bytes([255]).decode()")
        self.assertRaises(OSError, fail, "type('Mine', (OSError,), {})(2, 'x')")
        self.assertRaises(KeyError, fail, "type('Mine', (KeyError, Bad), {})('x')")
    """,
    "seeds": """
        random.seed(5)
        expected = [random.randint(1, 10**9) for _ in range(2)]
        for _ in range(2):
            random.seed(5)
            self.assertEqual([roll(), random.randint(1, 10**9)], expected)
    """,
    "files": """
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, "in.txt")
            path.write_text("first\\nsecond")
            self.assertEqual(first_line(path), "first\\n")
            write(str(path), "changed")
            self.assertEqual(path.read_text(), "changed")
        write("out.txt", "made")
        self.assertEqual(pathlib.Path("out.txt").read_text(), "made")
        os.remove("out.txt")
        self.assertRaises(OSError, first_line, "out.txt")
    """,
    "other_ways_in": """
        spec = importlib.util.spec_from_file_location("theirs", "solution.py")
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        namespace = {}
        exec(pathlib.Path("solution.py").read_text(), namespace)
        helpers = [module.helper, namespace["helper"], runpy.run_path("solution.py")["helper"]]
        self.assertEqual([helper() for helper in [*helpers, importlib.import_module("solution").helper]], [1] * 4)
    """,
    "programs": """
        done = subprocess.run([sys.executable, "solution.py", "a"], input="21\\n", capture_output=True, text=True)
        self.assertEqual((done.stdout, done.returncode), ("> ['a'] 42\\n", 0))
        done = subprocess.run([sys.executable, "-u", "solution.py"], input=b"x", capture_output=True)
        self.assertEqual((done.returncode, b"ValueError" in done.stderr), (1, True))
    """,
}


def test_what_passes_in_one_process_passes_across_two(checks):
    [graded] = checks(VALUES, TOP).check_agrees(SOLUTION)
    assert graded.scores.keys() == VALUES.keys()


def test_stand_ins_work_where_there_is_no_fork(checks, monkeypatch):
    monkeypatch.setattr("grader.sandbox.launcher.CAN_FORK", False)
    bodies = {name: VALUES[name] for name in ("operators", "files", "functions", "programs")}
    assert checks(bodies, TOP).grade(SOLUTION, confine=False).failures == {}


def test_seeded_random_changes_on_either_side_reach_the_other(checks):
    changing = """
        def change(pool, seed):
            rng = random.Random(seed)
            target, item = rng.choice(pool), rng.choice([*pool, seed, [seed], {seed: ()}])
            if rng.random() < 0.2: target.clear()
            elif isinstance(target, dict): target[rng.randrange(3)] = item
            else: target.insert(rng.randrange(3), item)
            if not isinstance(item, int): pool[rng.randrange(len(pool))] = item
    """
    body = """
        for seed in range(10):
            linked, alone = [[], {}, []], [[], {}, []]
            solution.POOL = linked
            for step in range(seed * 20, seed * 20 + 20):
                solution.step(step) if step % 3 else change(linked, step)
                change(alone, step)
                self.assertEqual(repr(linked), repr(alone))
    """
    shared = "import random" + textwrap.dedent(changing)
    graded = checks({"it": body}, f"import solution\n{shared}").grade(shared + "def step(n): change(POOL, n)")
    assert graded.failures == {}


def test_library_values_cross_as_themselves(checks):
    bodies = {
        "array": """
            array = numpy.arange(3.0)
            solution.double(array)
            numpy.testing.assert_allclose(array, [0, 2, 4])
            self.assertIs(type(solution.total(array)), numpy.float64)
        """,
        "frequencies": """
            found = solution.frequencies("abb")
            self.assertEqual((type(found), found.N(), found), (nltk.FreqDist, 3, nltk.FreqDist("bab")))
        """,
        "tree": """
            self.assertEqual(solution.tree(), nltk.Tree("S", ["a"]))
            self.assertNotEqual(solution.tree(), nltk.Tree("NP", ["a"]))
        """,
    }
    solution = """
        import nltk
        def double(array): array *= 2
        def total(array): return array.sum()
        def frequencies(text): return nltk.FreqDist(text)
        def tree(): return nltk.Tree("S", ["a"])
    """
    adopted = checks(bodies, "import nltk, numpy, solution", libraries=["nltk", "numpy"])
    assert adopted.grade(solution).failures == {}


def test_a_class_that_the_course_provides_is_the_same_on_both_sides(checks):
    node = "class Node:\n    def __init__(self, value, next=None): self.value, self.next = value, next\n"
    solution = """
        from node import Node
        class Tail(Node): pass
        def append(head, value): head.next = Node(value, Tail(0))
    """
    body = """
        head = Node(1)
        solution.append(head, 2)
        self.assertEqual((type(head.next), head.next.value, head.next.next.value), (Node, 2, 0))
        self.assertIsInstance(head.next.next, Node)
    """
    adopted = checks({"append": body}, "import solution\nfrom node import Node", {"node.py": node}, shared=["node.py"])
    [graded] = adopted.check_agrees(solution)
    assert graded.scores == {"append": 1}
