"""The handout as students get it: without the parts that are turned off, and with the points."""

import re
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt
from markupsafe import Markup

from grader.course import Assignment, Part
from grader.kit.examples import handout_text
from grader.kit.images import data_address, images_in
from grader.report.templating import environment

_PART_HEADING = re.compile(r"`([\w-]+)`\s*:")


class HandoutSection(NamedTuple):
    part: str | None
    text: str


def handout_markdown(assignment: Assignment) -> str:
    return "\n\n".join(section.text for section in handout_sections(assignment)) + "\n"


def handout_html(assignment: Assignment) -> str:
    markdown = _markdown()
    tokens = markdown.parse(handout_markdown(assignment))
    for image, file in images_in(tokens, assignment):
        image.attrs["src"] = data_address(file)
    html = markdown.renderer.render(tokens, markdown.options, {})
    body = Markup(html.replace("\n\n</code></pre>", "</code></pre>"))  # a doctest ends with a blank line
    return environment("grader.kit").get_template("handout.html").render(title=assignment.settings.title, body=body)


def handout_images(assignment: Assignment) -> list[Path]:
    return [file for _, file in images_in(_markdown().parse(handout_markdown(assignment)), assignment)]


def handout_sections(assignment: Assignment) -> list[HandoutSection]:
    """The opening with a table of points, and then each `##` section that students get."""
    opening, *sections = _split(assignment)
    kept = [HandoutSection(None, f"{opening.text}\n\n{_points_table(assignment)}".strip())]
    for name, text in sections:
        if name is None:
            kept.append(HandoutSection(None, text))
        elif name in assignment.parts:
            heading, newline, body = text.partition("\n")
            kept.append(
                HandoutSection(name, f"{heading.rstrip(' #')} ({_worth(assignment.parts[name])}){newline}{body}")
            )
    return kept


def _split(assignment: Assignment) -> list[HandoutSection]:
    text = handout_text(assignment)
    tokens = _markdown().parse(text)  # a parser, since a line of a code block may start with ##
    starts: list[tuple[int, str | None]] = [(0, None)]
    for token, title in zip(tokens, tokens[1:], strict=False):
        if token.type == "heading_open" and token.tag == "h2" and token.level == 0 and token.map:
            named = _PART_HEADING.match(title.content)
            starts.append((token.map[0], named[1] if named and named[1] in assignment.settings.parts else None))
    lines = text.split("\n")
    ends = [start for start, _ in starts[1:]] + [len(lines)]
    return [
        HandoutSection(part, "\n".join(lines[start:end]).strip())
        for (start, part), end in zip(starts, ends, strict=True)
    ]


def _points_table(assignment: Assignment) -> str:
    rows = [
        f"| `{name}` | {part.title.replace('|', '&#124;')} | {_worth(part, unit=False)} |"
        for name, part in assignment.parts.items()
    ]
    return "\n".join(["| Part | | Points |", "|---|---|--:|", *rows, f"| **Total** | | **{assignment.points:g}** |"])


def _worth(part: Part, unit: bool = True) -> str:
    points = f"{part.points:g}" + (f" point{'' if part.points == 1 else 's'}" if unit else "")
    return f"{points}, extra credit" if part.mode == "extra-credit" else points


def _markdown() -> MarkdownIt:
    """Raw HTML is off: in a handout on text processing, <unk> and </w> are text."""
    return MarkdownIt("commonmark", {"html": False}).enable("table")
