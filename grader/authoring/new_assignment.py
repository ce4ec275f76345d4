"""A small working assignment to start from."""

import keyword
import re
import sys
from pathlib import Path
from string import Template

from grader.authoring.staging import staged
from grader.course import Course
from grader.errors import UserError

TEMPLATE = Path(__file__).with_name("template")


def free_folder(course: Course, name: str) -> Path:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,63}", name):
        raise UserError(f"{name!r} cannot name a homework. Start with a letter, and use letters, digits, - and _.")
    for taken in course.root.glob("assignments/*"):
        if taken.name.lower() == name.lower():
            raise UserError(f"{taken} exists, and nothing is overwritten. Choose another name.")
    return course.root / "assignments" / name


def write_assignment(target: Path) -> None:
    module = target.name.replace("-", "_")
    if keyword.iskeyword(module) or module in {*sys.stdlib_module_names, "grader", "pytest", "conftest"}:
        module = f"hw_{module}"
    with staged(target) as folder:
        for source in TEMPLATE.rglob("*.in"):
            path = folder / str(source.relative_to(TEMPLATE).with_suffix("")).replace("MODULE", module)
            path.parent.mkdir(exist_ok=True)
            path.write_text(Template(source.read_text("utf-8")).substitute(name=target.name, module=module), "utf-8")
