"""`python -m grader.gradescope.runner SOURCE ROOT`. Only staff see what it prints."""

import json
import math
import multiprocessing
import os
import sys
import traceback
from multiprocessing.connection import Connection
from pathlib import Path

from grader.files import write_atomically
from grader.gradescope.runner.attempts import Attempts
from grader.gradescope.runner.failure import our_failure
from grader.gradescope.runner.settings import Settings
from grader.report.results_json import Json

DEFAULT_TIMEOUT_SECONDS = 600


def main(source: Path, root: Path) -> None:
    settings = Settings.read(source)
    attempts = _attempts(root, settings)
    if attempts and attempts.exhausted:
        results = attempts.refusal()
    else:
        results = _grade_in_time(source, root) or our_failure(settings)
    results = attempts.noted(results) if attempts else results
    write_atomically(root / "results/results.json", json.dumps(results, allow_nan=False))


def _attempts(root: Path, settings: Settings) -> Attempts | None:
    if not settings.attempts_per_day:
        return None
    try:
        return Attempts.read(root / "submission_metadata.json", settings.attempts_per_day)
    except Exception as error:  # the platform's file, so no reason to leave work ungraded
        print(f"Attempts were not counted: submission_metadata.json cannot be read ({error!r}).", file=sys.stderr)
        return None


def _grade_in_time(source: Path, root: Path) -> Json | None:
    """In a child, so that this process outlives a judge that hangs, crashes or is killed for its memory."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    judge = context.Process(target=_grade, args=(source, root, sender))
    with sender:
        judge.start()
    seconds = _budget_seconds()
    try:
        if receiver.poll(seconds):
            return dict(json.loads(receiver.recv_bytes()))
        print(f"Grading was stopped after {seconds:g} s. Raise the time limit, then regrade.", file=sys.stderr)
    except EOFError:
        print("The judge ended without a result. If no cause is given, raise the memory limit.", file=sys.stderr)
    finally:
        judge.kill()  # student processes end with it
        judge.join()
    return None


def _grade(source: Path, root: Path, sender: Connection) -> None:
    try:
        from grader.gradescope.runner.grading import grade

        sender.send_bytes(json.dumps(grade(source, root), allow_nan=False).encode())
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
