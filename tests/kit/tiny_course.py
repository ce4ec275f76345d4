"""A small course in which every secret carries a mark. The Gradescope tests use it too."""

SUITE = """
    import pytest
    from grader.suite import cases

    @pytest.mark.parametrize("case", cases())
    def test_case(student, case):
        case.check(student)
"""
RIGHT_WORDS = "def words(text):\n    return text.split()\n"
RIGHT_DOUBLE = "def double(n):\n    return 2 * n\n"
RIGHT = RIGHT_WORDS + RIGHT_DOUBLE
SPLITS_ON_SPACES = "def words(text):\n    return text.split(' ')\n" + RIGHT_DOUBLE
SETTINGS = """
    title: Wörter
    file: hw.py
    public_share: 0.5
    libraries: [nltk]
    fixtures: {gold: numbers}
    limits: {call_seconds: 1}
    parts:  # SECRET-COMMENT
      words: {title: Words, points: 6, functions: [words], forbid: [nltk.tokenize.wordpunct_tokenize]}
      double-it: {title: Doubling, points: 4, functions: [double]}
      halve: {title: Halving, points: 5, functions: [halve], mode: off}
      essay:
        title: An essay
        points: 2
        file: essay.md
        mode: extra-credit
        rubric: [{name: why, points: 2, description: SECRET-RUBRIC}]
"""
ASSIGNMENT = {
    "assignment.yaml": SETTINGS,
    "handout.md": """
        # Wörter

        ## `words`: Words

        Keep `</w>` and <script>alert(1)</script> as text.

        ```
        ## `halve`: not a heading
        ```

        ## `halve`: Halving

        TURNED-OFF

        ### More

        TURNED-OFF

        ## Honesty

        Always kept. ![A cut](<figures/a cut.svg>)
    """,
    "starter/hw.py": '''
        """The starter."""

        import re


        def words(text):
            raise NotImplementedError


        # TURNED-OFF
        def halve(n):
            raise NotImplementedError


        def double(n):
            raise NotImplementedError
    ''',
    "figures/a cut.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="20"><circle r="20"/></svg>',
    "starter/essay.md": "# Why?\n",
    "starter/given.py": "TWO = 2\n",
    "data/text.txt": "some data\n",
    "model/hw.py": """
        def words(text: str) -> list[str]:
            return text.split()  # SECRET-MODEL

        def double(n: int) -> int:
            return 2 * n
    """,
    "keys/words.py": """
        from grader.suite import Key, Mistake
        from library.cutting import cut

        def words(text: str) -> list[str]:
            return cut(text)

        def on_spaces(text):
            return text.split(" ")  # SECRET-MISTAKE

        KEY = Key(
            words,
            [Mistake("only-spaces", "Empty words come back.", "Look at runs of spaces.", on_spaces)],
            probes=[{"text": "a  b"}, {"text": " c"}, {"text": "d e"}],
        )
    """,
    "public/words.yaml": "- {topic: 中文, input: 你好  café}\n- {input: one two}",
    "public/double_it.yaml": "- {input: 2}",
    "public/halve.yaml": "- {input: 2}  # TURNED-OFF",
    "public/test_words.py": SUITE,
    "public/test_double_it.py": SUITE,
    "public/test_halve.py": SUITE + "    # TURNED-OFF",
    "hidden/words.yaml": "- {topic: unseen, input: SECRET-CASE  x}",
    "hidden/test_words.py": SUITE,
    "hidden/test_double_it.py": """
        from grader.suite import fixture_files

        NUMBER = int(fixture_files("gold")[0].read_text().split()[0])

        def test_large(student):
            assert student.double(NUMBER) == 2 * NUMBER
    """,
    "variants/other.py": "def double(n):\n    return n + n  # SECRET-VARIANT\n",
    "samples/someone.py": "# SECRET-SAMPLE",
}
COURSE = {
    "course.yaml": "seed: SECRET-SEED\n",
    "gradebook.txt": "SECRET-GRADES",
    "library/__init__.py": "",
    "library/cutting.py": "def cut(text):\n    return text.split()  # SECRET-REFERENCE\n",
    "fixtures/numbers/hidden/n.txt": "987654321 SECRET-GOLD",
    "fixtures/unused/hidden/n.txt": "SECRET-UNUSED",
    "assignments/other/assignment.yaml": "# SECRET-OTHER",
    **{f"assignments/hw/{name}": content for name, content in ASSIGNMENT.items()},
}
