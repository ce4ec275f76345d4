"""What a laptop's Python takes and the older one that grades does not."""

import sys
from collections.abc import Iterator
from importlib import util


def too_new(source: str, grading: tuple[int, int]) -> Iterator[tuple[int, str]]:
    """Lines, each with a warning. A kit installs vermin only under a Python that is newer than the grader's."""
    if sys.version_info[:2] <= grading or not util.find_spec("vermin"):
        return
    import vermin

    config = vermin.Config()
    config.set_format(vermin.formats.ParsableFormat())
    config.enable_feature("fstring-pep701")
    visitor = vermin.visit(source, config, "file")
    for finding in visitor.output_text().splitlines() if isinstance(visitor, vermin.SourceVisitor) else ():
        _, line, _, _, version, what = finding.split(":", 5)
        if line and version[:2] == "3." and (3, int(version[2:])) > grading:
            ours = ".".join(map(str, grading))
            yield int(line), f"This needs Python {version}, and your work is graded with {ours}: {what}."
