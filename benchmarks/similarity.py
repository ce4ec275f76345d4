"""Time and memory of `grader similar` on generated classes: python -m benchmarks.similarity [SIZE...]"""

import ast
import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.timing import print_table

ROOT = Path(__file__).parent.parent
PLANTED = 10


def expression(rng: random.Random, depth: int = 3) -> str:
    if not depth:
        return rng.choice(["word", "text", "k", "counts", str(rng.randrange(10)), "'_'"])
    forms = ["({} + {})", "max({}, {})", "{}[{}]", "[{} for x in {}]", "({} or {})", "len({}) - {}", "({}, {})"]
    return rng.choice(forms).format(expression(rng, depth - 1), expression(rng, rng.randrange(depth)))


def sample(rng: random.Random, model: str) -> str:
    """The model answer with a third of its simple statements replaced: partly common code, partly its own."""
    tree = ast.parse(model)
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.Assign | ast.Return | ast.Expr) and rng.random() < 1 / 3:
            node.value = ast.Name(expression(rng))
    return ast.unparse(tree)


def measure(size: int, folder: Path) -> list[object]:
    rng, model = random.Random(size), (ROOT / "assignments/hw1/model/hw1.py").read_text(encoding="utf-8")
    (folder / "class").mkdir()
    for number in range(size - PLANTED):
        code = sample(rng, model)
        (folder / f"class/s{number}.py").write_text(code, encoding="utf-8")
        if number < PLANTED:
            (folder / f"class/copy{number}.py").write_text(code.replace("word", "term"), encoding="utf-8")
    arguments = ["similar", "hw1", str(folder / "class"), "-o", str(folder / "out"), "--course", str(ROOT)]
    child = subprocess.Popen([sys.executable, "-m", "grader", *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit("grader similar failed.")
    rows = re.findall(r"<tr>.*?</tr>", (folder / "out/staff/similar.html").read_text(encoding="utf-8"), re.DOTALL)
    found = sum(re.findall(r">copy(\d+)", row) == re.findall(r">s(\d+)", row) != [] for row in rows[1 : PLANTED + 1])
    return [size, usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024, f"{found} of {PLANTED}"]


def main() -> None:
    rows = []
    for size in map(int, sys.argv[1:] or ["300", "3000"]):
        with tempfile.TemporaryDirectory() as folder:
            rows.append(measure(size, Path(folder)))
    print_table(["submissions", "CPU seconds", "peak MB", "planted copies ranked first"], rows)


if __name__ == "__main__":
    main()
