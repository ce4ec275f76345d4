"""Putting a kit together. Only what is named here goes in."""

from collections.abc import Iterator
from importlib.resources import files as package_files
from pathlib import Path
from string import Template

import yaml

from grader.course import Assignment
from grader.errors import UserError
from grader.judge import Judge
from grader.judge.frontends.plugin import SuitePlugin
from grader.kit.engine import Files, files_in, kit_engine
from grader.kit.handout import handout_html, handout_images, handout_markdown
from grader.kit.imports import course_modules, libraries_imported
from grader.kit.starter import starter_notebook, starter_script
from grader.kit.student.listing import LISTING, Listing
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


def build_kit(assignment: Assignment, target: Path) -> list[str]:
    """Writes the kit, and gives what staff should know of it."""
    if assignment.settings.adopted:
        raise UserError(
            f"{assignment.name} was adopted, so it has no kit: its visible and hidden tests share their files. "
            f"Students can run the visible ones on Gradescope: grader gradescope {assignment.name} -o FILE.zip"
        )
    files = _course_files(assignment)
    with Judge(assignment, confine=False, diagnose="never") as judge:
        assert judge.answers
        files[RECORD_NAME] = judge.record()
        suites = list(_public_files(SuitePlugin(assignment, judge.answers, judge.parts)))
        remarks = [_UNVERIFIED.format(part=part, why=why) for part, why in judge.answers.unverified.items()]
    files |= _read(suites, assignment)
    engine, version = kit_engine({*assignment.settings.libraries, *libraries_imported(suites)})
    files |= {f"engine/{name}": content for name, content in engine.items()}
    write_kit({LISTING: Listing.of(assignment.name, assignment.module, version, files).dump(), **files}, target)
    return remarks


def _course_files(assignment: Assignment) -> Files:
    settings, folder = assignment.settings, assignment.folder
    turned_off = {part.file for part in settings.parts.values()} - {part.file for part in assignment.parts.values()}
    given = _read(list(files_in(folder / "starter")), assignment)
    starter = {name.removeprefix("starter/"): content for name, content in given.items()}
    starter = {name: content for name, content in starter.items() if name not in turned_off}
    starter[settings.file] = starter_script(assignment).encode()
    notebook = f"{assignment.module}.ipynb"
    readme = Template((package_files("grader.kit") / "templates/README.md").read_text(encoding="utf-8"))
    words = {
        "title": settings.title,
        "file": settings.file,
        "notebook": notebook,
        "part": next(iter(assignment.parts), ""),
    }
    texts = {
        "README.md": readme.substitute(words),
        "handout.md": handout_markdown(assignment),
        "handout.html": handout_html(assignment),
        notebook: starter_notebook(assignment),
        "assignment.yaml": _settings(assignment),
        "pytest.ini": _PYTEST_INI,
    }
    return {
        **starter,
        **{f"starter/{name}": content for name, content in starter.items()},
        **_read(list(files_in(folder / "data")), assignment),
        **_read(handout_images(assignment), assignment),
        **{name: text.encode() for name, text in texts.items()},
    }


def _settings(assignment: Assignment) -> str:
    """Written anew, so that staff's comments, the rubric and the parts that are turned off stay behind."""
    plain = assignment.settings.model_dump(mode="json", exclude={"fixtures", "parts"}, exclude_defaults=True)
    plain["parts"] = {
        name: part.model_dump(mode="json", exclude={"rubric"}, exclude_defaults=True)
        for name, part in assignment.parts.items()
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
