"""Hand-ins and their results, going into the gradebook and coming out."""

import hashlib
import json
import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache

from pydantic import TypeAdapter

from grader.gradebook.database import Database
from grader.gradebook.facts import Detail, HandIn, Move
from grader.result import Result
from grader.store import dump_result, load_result
from grader.submission import Cover, Origin

# Why a hand-in is set aside.
TRIED_ALONE = "was graded on its own and differs from the hand-in"
NO_NEWER = "is no newer than the hand-in that was graded before"

_IDS = re.compile(r"(?=_(\d+)_(\d+)_(.*))")  # user, attachment and name, wherever they could start


@dataclass(frozen=True, eq=False)
class Work:
    """A stored hand-in, unpacked."""

    row: HandIn
    origin: Origin
    summary: Result
    versions: dict[str, str]

    @classmethod
    def of(cls, row: HandIn) -> "Work":
        origin = _origins().validate_python(json.loads(row.origin))
        return cls(row, origin, load_result(row.summary.encode()), json.loads(row.versions))

    @property
    def id(self) -> str:
        return self.row.id

    @property
    def attachments(self) -> dict[int, str]:
        return attachments(self.origin)

    @property
    def content(self) -> str:
        return f"{self.row.work} {self.row.digest}"

    @property
    def recency(self) -> float:
        """Greater for a later upload to the same platform; 0 where nothing tells."""
        time = self.origin.submitted_at
        return time.timestamp() if time else max(self.attachments, default=0)

    def set_aside(self, reason: str) -> "Work":
        return replace(self, row=replace(self.row, id=f"{self.id}+{version_of(self.content)[:7]}", aside=reason))

    def version(self, part: str) -> str:
        return self.versions.get(part, version_of(""))


def attachments(origin: Origin) -> dict[int, str]:
    """The files of a Canvas hand-in, by Canvas's id for each. Ids grow with time."""
    readings = [[ids for ids in _IDS.findall(name) if ids[0] == origin.user_id] for name in origin.uploads]
    return {int(found[0][1]): found[0][2] for found in readings if found}


def canvas_work(attachment_ids: Iterable[int]) -> str:
    return "canvas " + " ".join(map(str, sorted(attachment_ids)))


def attachment_ids_of(work: str) -> list[int]:
    return [int(id) for id in work.split()[1:]]


def version_of(writeup: str) -> str:
    """Starts with a letter, so that no spreadsheet takes it for a number."""
    return "v" + hashlib.sha256(" ".join(writeup.split()).encode(errors="backslashreplace")).hexdigest()[:10]


def unpack(cover: Cover, result: Result, assignment: str, run: int) -> Work:
    origin = cover.origin
    summary = replace(result, notes=[], parts=[replace(part, tests=[], diagnoses=[]) for part in result.parts])
    versions = {part: version_of(text) for part, text in cover.writeups.items() if text.strip()}
    work = canvas_work(files) if (files := attachments(origin)) else cover.digest
    as_json = json.dumps(_origins().dump_python(origin), default=str)
    texts = as_json, dump_result(summary).decode(), json.dumps(versions)
    return Work(HandIn(assignment, cover.id, run, work, cover.digest, *texts), origin, summary, versions)


def detail_of(work: Work, cover: Cover, result: Result) -> Detail:
    contents = dump_result(result), json.dumps(cover.writeups).encode()
    return Detail(work.row.assignment, work.id, *(zlib.compress(content, 1) for content in contents))


def full_result(database: Database, work: Work) -> Result:
    return load_result(zlib.decompress(_detail(database, work).result))


def writeups(database: Database, work: Work) -> dict[str, str]:
    return dict(json.loads(zlib.decompress(_detail(database, work).writeups)))


def store(database: Database, new: Work, detail: Detail, earlier: Work | None) -> None:
    """Puts a result in the place of an earlier one, or else beside the rest."""
    if earlier and new.summary.status == "error" and earlier.summary.status != "error":
        database.delete(HandIn, assignment=earlier.row.assignment, id=earlier.id)
        database.insert(replace(earlier.row, failure=new.summary.message or "no cause given"))
        return
    for id in {new.id, (earlier or new).id}:
        for table in (HandIn, Detail):
            database.delete(table, assignment=new.row.assignment, id=id)
    database.insert(new.row, replace(detail, id=new.id))
    if earlier and earlier.summary.status != "error" and earlier.summary.score != new.summary.score:
        scores = earlier.summary.score, new.summary.score
        database.insert(Move(new.row.assignment, new.id, new.row.run, *scores, new.row.work != earlier.row.work))


def _detail(database: Database, work: Work) -> Detail:
    return database.select(Detail, assignment=work.row.assignment, id=work.id)[0]


@cache
def _origins() -> TypeAdapter[Origin]:
    return TypeAdapter(Origin)
