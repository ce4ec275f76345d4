"""Moodle's "Download all submissions", as mod/assign/classes/downloader.php writes it.

    Mira Quillfeather_412_assignsubmission_file/hw1.py      with "Download submissions in folders"
    Mira Quillfeather_412_assignsubmission_file_hw1.py      without

A group's work has the group's name and number in the same places. Only the latest attempt is there, with no time.
"""

import re
from collections.abc import Sequence

from grader.intake.downloads.attempts import Piece, author_id, person_in
from grader.intake.tree import Node
from grader.submission import Origin

# The number is missing for the "Default group". Older versions end a folder's name with _.
_NAME = re.compile(r"(?P<label>.*?)(?:_(?P<number>\d{1,20}))?_assignsubmission_(?P<plugin>[a-z0-9]+)(?:_(?P<file>.*))?")


def pieces(children: Sequence[Node]) -> list[Piece]:
    found = []
    for child in children:
        match = _NAME.fullmatch(child.name) if "_assignsubmission_" in child.name else None
        if not match or not (child.is_folder or match["file"]):
            continue
        label, number = match["label"].replace("_", " ").strip(), match["number"] or ""
        origin = Origin("moodle", people=(person_in(label),), group=label, account=number or label)
        file = match["file"] or None
        found.append(Piece(author_id(label, number), origin, child, file, is_work=match["plugin"] == "file"))
    return found
