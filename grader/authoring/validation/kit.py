"""The kit, built for real: it must pass the model answer and the variants, and give away no hidden input."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from grader.authoring.answers import Bench, Transcript, cause, folder_answer, in_place_of_model, name_test, texts_in
from grader.authoring.validation.checks import Check, Problem
from grader.course import Assignment
from grader.files import write_atomically
from grader.judge import Judge
from grader.kit.build import build_kit
from grader.kit.engine import files_in
from grader.result import Kind
from grader.suite.student import Call
from grader.text import shorten

# A shorter text may stand in a kit by chance, as a word does in a novel.
WRITTEN_CHARACTERS = 16
DRAWN_CHARACTERS = 60  # of an input that is generated, or read from a corpus


def written_hidden_calls(bench: Bench) -> set[str]:
    parts = [part for part in bench.coded_parts if bench.answers.case_file(part, "hidden").exists()]
    return {repr(case.call) for part in parts for case in bench.answers.cases(part, "hidden")}


def check_kit(assignment: Assignment, model_run: Transcript, written: set[str]) -> Iterator[Problem]:
    with tempfile.TemporaryDirectory() as folder:
        kit = Path(folder, "kit")
        build_kit(assignment, kit)
        files = {path.relative_to(kit).as_posix(): path.read_bytes() for path in files_in(kit)}
        files = {name: content for name, content in files.items() if not name.startswith("engine/")}
        yield from _leaks(files, model_run, written)
        for fixture in assignment.settings.fixtures:
            for path in assignment.fixture_files(fixture, "hidden"):
                if len(content := path.read_bytes()) >= DRAWN_CHARACTERS and (name := _holder(files, [content])):
                    yield Problem(Check.KIT, f"The hidden file {path} is in the kit's {name}.")
        yield from _check_model(assignment, kit)
        yield from _check_variants(assignment, kit)


def _leaks(files: dict[str, bytes], model_run: Transcript, written: set[str]) -> Iterator[Problem]:
    public = {repr(exchange.call) for outcome, exchanges in model_run if not outcome.hidden for exchange in exchanges}
    for outcome, exchanges in model_run:
        for call in (exchange.call for exchange in exchanges if outcome.hidden):
            is_written = repr(call) in written
            place = "public tests" if is_written and repr(call) in public else _holder(files, _forms(call, is_written))
            if place:
                message = f"An input of {name_test(outcome)} is in the kit's {place}: {shorten(str(call), 160)}"
                yield Problem(Check.KIT, message)


def _forms(call: Call, is_written: bool) -> list[bytes]:
    """How an input could be spelt: its longer texts as they are or escaped, or the whole call."""
    least = WRITTEN_CHARACTERS if is_written else DRAWN_CHARACTERS
    texts = [text.strip() for text in texts_in([call.args, call.kwargs]) if len(text.strip()) >= least]
    forms = {form for text in texts for form in (text, repr(text)[1:-1], _json(text)[1:-1])}
    if is_written and not call.kwargs:
        forms |= {str(call), f"{call.function}({_json(call.args)[1:-1]})"}
    return [form.encode(errors="backslashreplace") for form in forms]


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, skipkeys=True, default=repr)


def _holder(files: dict[str, bytes], forms: list[bytes]) -> str:
    return next((name for name, content in files.items() if any(form in content for form in forms)), "")


def _check_model(assignment: Assignment, kit: Path) -> Iterator[Problem]:
    """As a student would, with the kit's own engine and with nothing of the course."""
    for name, content in folder_answer(assignment, "model").files.items():
        write_atomically(kit / name, content)
    command = [sys.executable, "-m", "grader", "check", "--file", assignment.settings.file]
    environment = os.environ | {"PYTHONPATH": str(kit / "engine"), "PYTHONUTF8": "1"}
    done = subprocess.run(command, cwd=kit, env=environment, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        said = shorten((done.stderr or done.stdout).strip(), 1500)
        yield Problem(Check.KIT, f"In the kit, `grader check` fails the model answer:\n{said}")


def _check_variants(assignment: Assignment, kit: Path) -> Iterator[Problem]:
    """A kit has recorded answers in place of keys, and must still accept all that the keys do."""
    variants = sorted(assignment.folder.glob("variants/*.py"))
    if not variants:
        return
    with Judge(Assignment.load(kit), ["public"], confine=False, diagnose="never") as judge:
        for path in variants:
            result = judge.grade(in_place_of_model(assignment, path.name, assignment.read(path)))
            for outcome in (outcome for part in result.parts for outcome in part.tests):
                if outcome.failure and outcome.failure.kind is Kind.WRONG:  # a variant may leave other parts out
                    message = f"In the kit, variants/{path.name} fails {name_test(outcome)}: {cause(outcome)}"
                    yield Problem(
                        Check.KIT, f"{message} If it is right, let the key's any_of choices reach its answer."
                    )
