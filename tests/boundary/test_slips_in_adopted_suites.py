"""An adopted suite has no key, and its students are still told of plain Python slips."""

import json
from dataclasses import asdict

import pytest

TESTS = """
    from solution import Tally, keep

    class T(unittest.TestCase):
        @weight(1)
        def test_keep(self):
            self.assertEqual(keep(["A", "the", "B"], {"the"}), ["a", "b"])

        @weight(1)
        def test_tally(self):
            tally = Tally()
            tally.add("a")
            self.assertEqual(tally.count("a"), 1)

        @weight(1)
        @visibility("after_published")
        def test_hidden(self):
            self.assertEqual(keep(["SECRET"], set()), ["secret"])

        @weight(1)
        @hide_errors("No details.")
        def test_without_details(self):
            self.assertEqual(keep(["PRIVATE"], set()), ["private"])
"""
KEEP = "def keep(words, stop):\n    return [w.lower() for w in words if w not in stop]\n"
TALLY = """
class Tally:
    def __init__(self): self.seen = {}
    def add(self, word): self.seen[word] = self.seen.get(word, 0) + 1
    def count(self, word): return self.seen[word]
"""
SUBMISSIONS = [
    (KEEP + TALLY, [], ""),
    ("def keep(words, stop):\n    raise NotImplementedError\n" + TALLY, [], ""),
    (KEEP.replace("return", "out =") + TALLY, ["missing-return"], "`keep`"),
    (KEEP.replace("words, stop", "stop, words") + TALLY, ["swapped-parameters"], "`words, stop`"),
    (KEEP.replace("def keep", "def Keep") + TALLY, ["misspelt-function"], "`Keep`"),
    (KEEP.replace("    return", "\xa0   return") + TALLY, ["pasted-character"], "no-break space"),
    ("def keep(words, stop):\n    while words: pass\n" + TALLY, ["endless-loop"], "words = ['A', 'the', 'B']"),
    ("def keep(words, stop):\n    i = 5\n    return words[i]\n" + TALLY, ["index-error"], "`i = 5`"),
    (KEEP + TALLY.replace("return self", "self"), ["missing-return"], "`count`"),
    (KEEP + TALLY.replace("self.seen.get(word, 0)", "self.seen[word]"), ["key-error"], "`self.seen = {}`"),
    ("def keep(words, stop):\n    return ['a', 'b'] if stop else words[9]\n" + TALLY, [], ""),
]


@pytest.mark.parametrize("number", range(len(SUBMISSIONS)))
def test_slips_are_named_from_visible_tests_alone(autograder, number):
    source, ids, words = SUBMISSIONS[number]
    suite = autograder(TESTS)
    suite.limit(0.3)
    diagnoses = [each for part in suite.grade(source).result.parts for each in part.diagnoses]
    told = json.dumps([asdict(each) for each in diagnoses])
    assert [each.id for each in diagnoses] == ids
    assert words in told
    assert "SECRET" not in told and "PRIVATE" not in told
