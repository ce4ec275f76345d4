"""`python -m grader.gradescope.runner SOURCE ROOT`. Only staff see what it prints."""

import json
import math
import multiprocessing
import os
import sys
import time
import traceback
from collections.abc import Iterator
from multiprocessing.connection import Connection
from pathlib import Path

from grader.files import write_atomically
from grader.gradescope.runner.attempts import Attempts
from grader.gradescope.runner.earlier import History, Json, our_failure
from grader.gradescope.runner.settings import RunnerSettings

DEFAULT_TIMEOUT_SECONDS = 600


def main(source: Path, root: Path) -> None:
    settings, history = RunnerSettings.read(source), History.read(root)
    attempts = Attempts(history, settings.attempts_per_day) if settings.attempts_per_day else None

    def publish(results: Json) -> None:
        results = attempts.noted(results) if attempts else results
        write_atomically(root / "results/results.json", json.dumps(results, allow_nan=False))

    if attempts and attempts.exhausted:
        publish(attempts.refusal(settings.parts))
        return
    # Until the last part is graded, what lies on disk is the right answer to a failure just then.
    publish(our_failure(source, history))
    for is_final, results in _grade_in_time(source, root):
        publish(results if is_final else our_failure(source, history, results))


def _grade_in_time(source: Path, root: Path) -> Iterator[tuple[bool, Json]]:
    """The results so far, and whether they are final. The judge is a child, so that we outlive any end of it."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    judge = context.Process(target=_grade, args=(source, root, sender))
    with sender:
        judge.start()
    seconds = _budget_seconds()
    deadline = time.monotonic() + seconds
    try:
        while receiver.poll(max(0, deadline - time.monotonic())):
            is_final, results = json.loads(receiver.recv_bytes())
            yield is_final, results
            if is_final:
                return
        print(f"Grading was stopped after {seconds:g} s. Raise the time limit, then regrade.", file=sys.stderr)
    except (EOFError, OSError):
        print("The judge ended without a result. If no cause is given, raise the memory limit.", file=sys.stderr)
    finally:
        judge.kill()  # student processes end with it
        judge.join()


def _grade(source: Path, root: Path, sender: Connection) -> None:
    def send(results: Json, is_final: bool = False) -> None:
        sender.send_bytes(json.dumps([is_final, results], allow_nan=False).encode())

    try:
        from grader.gradescope.runner.grading import grade

        if results := grade(source, root, on_progress=send):
            send(results, is_final=True)
    except Exception:
        traceback.print_exc()


def _budget_seconds() -> float:
    """Less than the platform's limit, at which it replaces any results with a zero."""
    try:
        limit = float(os.environ["TIMEOUT_SECONDS"])
    except (KeyError, ValueError):
        limit = math.nan
    limit = limit if 0 < limit < 1e6 else DEFAULT_TIMEOUT_SECONDS
    return max(limit - 30, limit * 0.8 - 1, limit / 4)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
