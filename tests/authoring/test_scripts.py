"""A script's cases, however it reads and prints."""

COURSE = {
    "course.yaml": "seed: s",
    "assignments/hw/assignment.yaml": "{title: t, file: up.py, parts: {up: {points: 3, script: up.py}}}",
    "assignments/hw/model/up.py": "import sys; print(sys.stdin.read().upper())",
    "assignments/hw/public/up.yaml": '[{input: crash}, {input: "é\\n\\n b\\n", expected: "É\\n\\n B\\n"}, {input: ""}]',
    "assignments/hw/public/test_up.py": """
        import pytest
        from grader.suite import cases

        @pytest.mark.parametrize("case", cases())
        def test_example(student, case):
            case.check(student)
    """,
    "assignments/hw/keys/up.py": """
        from grader.suite import Key, Mistake, vary

        def up(stdin: str) -> str:
            return vary("lowers", stdin.upper(), stdin.lower())

        KEY = Key(up, [Mistake("lowers", "m", "h")], probes=["Ab", "cD", "Ef g"])
    """,
}
RIGHT = {
    "lines": "import sys\nfor line in sys.stdin: print(line.upper().rstrip('\\n'), '')",
    "descriptors": "out = open(1, 'w', encoding='utf-8')\ndef f(): pass\nout.write(open(0).read().upper())",
    "wrapped": """
        import io, sys
        sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")
        print(sys.stdin.buffer.read().decode().upper())
    """,
    "closed": "import sys\nwith sys.stdout as out: out.write(sys.stdin.read().upper())\nexit()",
    "fileinput": "import fileinput\nfor line in fileinput.input(): print(line.upper(), end='')",
    "until_the_end": "try:\n while True: print(input().upper())\nexcept EOFError: pass",
}
WRONG = {
    "crashes_once": ("file = open(0)\ntext = file.read()\nassert text != 'crash'\nprint(text.upper())", 2),
    "drops_blank_lines": ("import sys\nprint(sys.stdin.read().upper().replace('\\n\\n', '\\n'))", 2),
    "lowers": ("import sys\nprint(sys.stdin.read().lower())", 1),
}


def test_scripts_as_people_write_them(grader, tmp_path, write_files, read_results):
    answers = {name: (source, 3) for name, source in RIGHT.items()} | WRONG
    write_files(tmp_path, COURSE | {f"class/{name}/up.py": source for name, (source, _) in answers.items()})
    grader("grade", "hw", "class", "-o", "out", "--jobs", "1", cwd=tmp_path)
    results = read_results(tmp_path / "out")
    assert {name: results[name]["score"] for name in answers} == {name: score for name, (_, score) in answers.items()}
    assert [diagnosis["id"] for diagnosis in results["lowers"]["extra_data"]["diagnoses"]] == ["lowers"]
    assert "skipped" not in str(results["until_the_end"])
