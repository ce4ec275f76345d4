"""A course needs nothing of the engine but the documented names of `grader.suite`."""

import ast
import re
from pathlib import Path

import grader.suite

ROOT = Path(__file__).parents[2]
COURSE_CODE = [
    "assignments/**/*.py",
    "corpus_tools/**/*.py",
    "docs/examples/**/*.py",
    "grader/authoring/template/**/*.py.in",
]


def engine_imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from (module + alias.name for alias in node.names if re.match(r"grader\b", module + alias.name))


def test_the_bundled_course_imports_only_those():
    paths = [path for pattern in COURSE_CODE for path in ROOT.glob(pattern) if "samples" not in path.parts]
    imports = {(path.relative_to(ROOT).as_posix(), name) for path in paths for name in engine_imports(path)}
    allowed = {f"grader.suite.{name}" for name in grader.suite.__all__}
    assert len(imports) > 50
    assert not sorted((path, name) for path, name in imports if name not in allowed)


def test_each_is_documented():
    manual = "".join(path.read_text("utf-8") for path in ROOT.glob("docs/*.md"))
    assert not [name for name in grader.suite.__all__ if not re.search(rf"`@?{name}[`(]", manual)]
