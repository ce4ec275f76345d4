"""Putting a kit together. Only what is named here goes in."""

from collections.abc import Iterator
from importlib.resources import files as package_files
from pathlib import Path
from string import Template
from typing import NamedTuple

import yaml

from grader.boundary.source import FOLDER, as_handed_in
from grader.course import Assignment
from grader.course.assignment import AssignmentSettings
from grader.errors import UserError
from grader.judge import Judge
from grader.judge.frontends.plugin import SuitePlugin
from grader.kit.adopted import public_suite
from grader.kit.engine import Files, files_in, kit_engine
from grader.kit.handout import handout_html, handout_images, handout_markdown
from grader.kit.imports import course_modules, libraries_imported
from grader.kit.starter import starter_notebook, starter_script
from grader.kit.student.listing import LISTING, KitListing
from grader.kit.target import write_kit
from grader.suite.answers import RECORD_NAME
from grader.suite.course_answers import file_stem

# No conftest.py: the judge would load it too.
_PYTEST_INI = """\
[pytest]
testpaths = public
pythonpath = public
addopts = -p grader.kit.student.debugging --import-mode=importlib --tb=short
"""
_UNVERIFIED = (
    "The key of {part} has a `verify` that cannot go into a kit, since {why}. "
    "So in that part `check` fails only the answers that known mistakes give, and tells students so."
)


class _Contents(NamedTuple):
    """What differs between the kits of our own suites and of adopted ones."""

    files: Files
    settings: AssignmentSettings
    remarks: list[str]


def build_kit(assignment: Assignment, target: Path) -> list[str]:
    """Writes the kit, and gives what staff should know of it."""
    files, settings, remarks = _adopted(assignment) if assignment.settings.adopted else _ours(assignment)
    files |= _read(list(files_in(assignment.folder / "data")), assignment)
    files["assignment.yaml"] = _settings(settings).encode()
    suites = [assignment.folder / name for name in files if name.startswith(("public/", f"{FOLDER}/"))]
    engine, version = kit_engine({*settings.libraries, *libraries_imported(suites)})
    files |= {f"engine/{name}": content for name, content in engine.items()}
    write_kit({LISTING: KitListing.of(assignment.name, assignment.module, version, files).dump(), **files}, target)
    return remarks


def _ours(assignment: Assignment) -> _Contents:
    starter = _starter(assignment) | {assignment.settings.file: starter_script(assignment).encode()}
    notebook = f"{assignment.module}.ipynb"
    files = _with_fresh_copies(starter) | _handout(assignment)
    files[notebook] = starter_notebook(assignment).encode()
    files["pytest.ini"] = _PYTEST_INI.encode()
    files["README.md"] = _readme("README.md", assignment.settings, file=assignment.settings.file, notebook=notebook)
    with Judge(assignment, confine=False, diagnose="never") as judge:
        assert judge.answers
        files[RECORD_NAME] = judge.record()
        files |= _read(list(_public_files(SuitePlugin(assignment, judge.answers, judge.parts))), assignment)
        remarks = [_UNVERIFIED.format(part=part, why=why) for part, why in judge.answers.unverified.items()]
    return _Contents(files, assignment.settings, remarks)


def _adopted(assignment: Assignment) -> _Contents:
    adopted = assignment.settings.adopted
    assert adopted
    suite = public_suite(assignment)
    blank = {name: b"" for name in adopted.files if name.endswith(".py")}
    files = _with_fresh_copies(blank | as_handed_in(_starter(assignment), adopted)) | suite.files
    for name in adopted.shared:  # beside the student's code too, so that it runs by itself
        if f"{FOLDER}/{name}" in suite.files and name != "grader.py":  # that would hide `python -m grader`
            files.setdefault(name, suite.files[f"{FOLDER}/{name}"])
    if (assignment.folder / "handout.md").exists():
        files |= _handout(assignment)
    wanted = ", ".join(f"`{name}`" for name in adopted.files)
    files["README.md"] = _readme("README-adopted.md", suite.settings, files=wanted)
    given = ", ".join(name.removeprefix(f"{FOLDER}/") for name in suite.files)
    remarks = [f"Of the suite's files, students can now read: {given}"]
    if not _starter(assignment):
        remarks.append(f"Students start from empty files, since {assignment.folder / 'starter'} has none.")
    return _Contents(files, suite.settings, remarks)


def _starter(assignment: Assignment) -> Files:
    """Without the write-ups of parts that are turned off."""
    turned_off = {part.file for part in assignment.settings.parts.values() if part.mode == "off"}
    turned_off -= {part.file for part in assignment.parts.values()}
    given = _read(list(files_in(assignment.folder / "starter")), assignment)
    starter = {name.removeprefix("starter/"): content for name, content in given.items()}
    return {name: content for name, content in starter.items() if name not in turned_off}


def _with_fresh_copies(starter: Files) -> Files:
    return starter | {f"starter/{name}": content for name, content in starter.items()}


def _handout(assignment: Assignment) -> Files:
    texts = {"handout.md": handout_markdown(assignment), "handout.html": handout_html(assignment)}
    return _read(handout_images(assignment), assignment) | {name: text.encode() for name, text in texts.items()}


def _readme(template: str, settings: AssignmentSettings, **words: str) -> bytes:
    text = (package_files("grader.kit") / "templates" / template).read_text(encoding="utf-8")
    part = next((name for name, part in settings.parts.items() if part.mode != "off"), "")
    return Template(text).substitute(words, title=settings.title, part=part).encode()


def _settings(settings: AssignmentSettings) -> str:
    """Written anew, so that staff's comments, the rubric and the parts that are turned off stay behind."""
    plain = settings.model_dump(mode="json", exclude={"fixtures", "parts"}, exclude_defaults=True)
    plain["parts"] = {
        name: part.model_dump(mode="json", exclude={"rubric"}, exclude_defaults=True)
        for name, part in settings.parts.items()
        if part.mode != "off"
    }
    return yaml.safe_dump(plain, allow_unicode=True, sort_keys=False)


def _public_files(plugin: SuitePlugin) -> Iterator[Path]:
    assignment = plugin.assignment
    public, root = assignment.folder / "public", assignment.course_root or assignment.folder
    unused = {f"{file_stem(name)}.yaml" for name in assignment.settings.parts if name not in assignment.parts}
    for file in files_in(public):
        if file.name in unused or (file.match("test_*.py") and plugin.part_of(file) not in assignment.parts):
            continue
        for module in course_modules(file, root):
            if not module.is_relative_to(public):
                raise UserError(f"{file} imports {module}, which a kit does not hold. Use prepared() in its place.")
        yield file


def _read(paths: list[Path], assignment: Assignment) -> Files:
    secrets = [assignment.folder / name for name in ("hidden", "keys", "model", "variants")]
    secrets += (assignment.course_root or assignment.folder).glob("fixtures/*/hidden")
    for path in paths:
        if any(path.resolve().is_relative_to(secret.resolve()) for secret in secrets):
            raise UserError(f"{path} is a link to {path.resolve()}, which students must not get.")
    return {path.relative_to(assignment.folder).as_posix(): assignment.read(path) for path in paths}
