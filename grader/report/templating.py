"""The one Jinja2 environment behind every page. It escapes all text, and shows control codes as text."""

import base64
import hashlib
import re
from functools import cache, partial
from importlib.resources import files
from urllib.parse import quote

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from grader.report import difference, invisible, plot, points, wording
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


def _as_text(value: object) -> object:
    return printable(value) if type(value) is str else value


def _with_code(text: str) -> Markup:
    """Sets what stands between backticks as code."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(printable(text)))))


def _script_hash(script: str) -> Markup:
    return Markup(f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'")
