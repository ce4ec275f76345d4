"""The timer and the table that every benchmark shares."""

import time
from collections.abc import Callable, Iterable, Sequence


def cpu_seconds(fn: Callable[[], object], repeats: int = 3) -> float:
    """The least CPU time that `fn` takes in `repeats` calls: other work on the machine only ever adds time."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        fn()
        times.append(time.process_time() - start)
    return min(times)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print an aligned Markdown table, with floats to two decimal places."""
    cells = [[f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    for row in cells:
        print("|", " | ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)), "|")
    print()
