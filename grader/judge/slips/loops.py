"""Finding the loop that never ends, by running the example again with a counter in each loop."""

import ast
import re

from grader.judge.slips.evidence import Evidence, Function, Slip
from grader.judge.slips.source import names_read, own_nodes
from grader.result import Kind
from grader.sandbox.inside import loop_counter

MAX_SMALL_CALL = 200  # characters

_VERDICT = re.compile(rf"{loop_counter.LoopStopped.__name__}: (\d{{1,5}}) (stuck|moving) (.*)", re.DOTALL)


def endless_loop(evidence: Evidence) -> Slip | None:
    if evidence.failure.kind is not Kind.TOO_SLOW and "out of memory" not in evidence.failure.message:
        return None
    loops = [(function, loop) for function in evidence.reached for loop in _suspects(function)]
    for file in dict.fromkeys(function.file for function, _ in loops):
        edits: dict[ast.stmt, list[ast.stmt]] = {}
        for number, (_, loop) in enumerate(loops):
            edits[loop] = [*_start_counting(number, loop), loop]
        for number, (_, loop) in enumerate(loops):
            first = loop.body[0]
            edits[first] = [*ast.parse(f"_counter_{number}.count(locals())").body, *edits.get(first, [first])]
        counted = evidence.retry(file.edited(edits)).failure
        verdict = counted and _VERDICT.search(counted.message)
        if verdict and int(verdict[1]) < len(loops):
            function, loop = loops[int(verdict[1])]
            return _explain(evidence, function.file.quote(loop.lineno), verdict[2] == "stuck", verdict[3])
    return None


def _suspects(function: Function) -> list[ast.While | ast.For]:
    """A `for` can be endless only over something that grows."""
    loops = [node for node in own_nodes(function.node) if isinstance(node, ast.While | ast.For)]
    return [loop for loop in loops if isinstance(loop, ast.While) or _grows_its_list(loop)]


def _grows_its_list(loop: ast.For) -> bool:
    growing = [f"{ast.unparse(loop.iter)}.{method}" for method in ("append", "extend", "insert")]
    return any(isinstance(node, ast.Attribute) and ast.unparse(node) in growing for node in ast.walk(loop))


def _start_counting(number: int, loop: ast.While | ast.For) -> list[ast.stmt]:
    watched = sorted(names_read(loop.test if isinstance(loop, ast.While) else loop.iter))
    start = f"from {loop_counter.__name__} import LoopCounter\n_counter_{number} = LoopCounter({number}, {watched})"
    return ast.parse(start).body


def _explain(evidence: Evidence, loop: str, is_stuck: bool, values: str) -> Slip | None:
    rounds = f"{loop_counter.MAX_ROUNDS:,} rounds"
    if is_stuck:
        message = f"The loop at {loop} never ends. After {rounds}, it is still where it was: {values}."
        return Slip("endless-loop", message, "Every way through the loop must change what its condition looks at.")
    call = evidence.failure.input
    if 0 < len(call) <= MAX_SMALL_CALL and not re.search(r"\d{4}|…| \* \d", call):  # a large input may need so many
        message = f"The loop at {loop} had to be stopped. On this small input it is still going after {rounds}"
        message += f", with {values}." if values else "."
        return Slip("endless-loop", message, "Check that each round brings the loop nearer to its end.")
    return None
