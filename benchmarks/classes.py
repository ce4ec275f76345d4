"""Time and memory of `grader grade hw1` on generated classes: python -m benchmarks.classes [SIZE...]"""

import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.timing import print_table

ROOT = Path(__file__).parent.parent
HW1 = ROOT / "assignments/hw1"
RIGHT, ENDLESS = 0.4, 0.02  # shares of a class; the rest is spread evenly over the other samples


def write_class(folder: Path, size: int) -> None:
    right = [HW1 / "model/hw1.py", HW1 / "samples/all-parts-right.py"]
    endless = [HW1 / "samples/endless-loop.py"]
    wrong = sorted(set(HW1.glob("samples/*.*")) - {*right, *endless})
    counts = [round(size * RIGHT), round(size * ENDLESS)]
    groups = zip([right, endless, wrong], [*counts, size - sum(counts)], strict=True)
    picks = [files[number % len(files)] for files, count in groups for number in range(count)]
    random.Random(size).shuffle(picks)
    folder.mkdir()
    for number, sample in enumerate(picks):
        mark = b"\n# %d\n" % number if sample.suffix == ".py" else b""
        (folder / f"s{number}{sample.suffix}").write_bytes(sample.read_bytes() + mark)


def run(*arguments: object) -> tuple[float, int]:
    """Wall seconds, and the peak megabytes of all its processes together, with shared pages counted once."""
    start, peak = time.perf_counter(), 0
    child = psutil.Popen([sys.executable, "-m", "grader", *map(str, arguments)], cwd=ROOT, stdout=subprocess.DEVNULL)
    while True:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_full_info().pss for each in [child, *child.children(recursive=True)]))
        with suppress(psutil.TimeoutExpired):
            if child.wait(0.5):
                sys.exit(f"grader {arguments[0]} failed.")
            return time.perf_counter() - start, peak // 2**20


def main() -> None:
    rows = []
    for size in map(int, sys.argv[1:] or ["30", "300", "3000"]):
        with tempfile.TemporaryDirectory() as name:
            write_class(Path(name, "class"), size)
            command = ["grade", "hw1", Path(name, "class"), "-o", Path(name, "out")]
            rows.append([size, *run(*command), run(*command)[0]])
    print_table(["submissions", "seconds", "peak MB", "seconds again, unchanged"], rows)


if __name__ == "__main__":
    main()
