"""The one Jinja2 environment behind every page. It escapes all text, and shows control codes as text."""

import base64
import hashlib
import re
from collections.abc import Iterable
from functools import cache, lru_cache, partial
from importlib.resources import files
from urllib.parse import quote

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from grader.report import difference, invisible, plot, points, wording
from grader.result import Outcome
from grader.text import printable, shorten


@cache
def environment(*packages: str) -> Environment:
    """Finds templates in the `templates` folder of each package, then among the report's own.

    A page extends base.html, and may import the macros of values.html and exhibits.html.
    """
    pages = Environment(
        loader=ChoiceLoader([PackageLoader(name) for name in (*packages, "grader.report")]),
        autoescape=True,
        finalize=_as_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        optimized=False,  # folding constants takes longer than it saves
    )
    pages.filters.update(
        points=points.points,
        counted=wording.counted,
        listed=wording.listed,
        visible=invisible.visible,
        shorten=shorten,
        with_code=_with_code,
        path_segment=partial(quote, safe="", errors="surrogateescape"),
        script_hash=_script_hash,
        outcome_rows=_outcome_rows,
    )
    pages.globals.update(
        static=static,
        wording=wording,
        difference=difference,
        draw=plot.draw,
        out_of=points.out_of,
    )
    return pages


@cache
def static(name: str, package: str = "grader.report") -> Markup:
    """A style sheet or script of the package's `static` folder, to put inside a page."""
    return Markup((files(package) / "static" / name).read_text(encoding="utf-8"))


def _outcome_rows(tests: Iterable[Outcome]) -> Markup:
    rows = [
        _outcome_row(test.name, wording.label(test) if test.failure else "", test.hidden, test.score, test.max_score)
        for test in tests
    ]
    return Markup("".join(rows))


@lru_cache(5000)
def _outcome_row(*facts: object) -> str:
    """Most rows of one student's report are in the next one's too."""
    return str(environment().get_template("parts.html").module.outcome_row(*facts))  # type: ignore[attr-defined]


def _as_text(value: object) -> object:
    return printable(value) if type(value) is str else value


def _with_code(text: str) -> Markup:
    """Sets what stands between backticks as code."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(printable(text)))))


def _script_hash(script: str) -> Markup:
    return Markup(f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'")
