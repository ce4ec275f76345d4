"""One version of a submission, with its latest result."""

import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from datetime import datetime, timezone
from functools import cached_property, lru_cache

from grader.gradebook.facts import Grading, HandIn, Sender
from grader.result import PartResult, Result
from grader.submission import Origin, Person
from grader.text import name_key

_IDS = re.compile(r"(?=_(\d+)_(\d+)_(.*))")  # user, attachment and name, wherever they could start
_PART_FIELDS = ("name", "title", "score", "max_score", "extra_credit", "written", "comment")
_part = lru_cache(4096)(PartResult)  # a class has few distinct scores for a part


@dataclass(frozen=True)
class Summary:
    """As much of a result as a grade needs."""

    result: Result  # without tests, diagnoses or notes
    diagnoses: frozenset[tuple[str, str]]  # each as its part and its id


@dataclass(eq=False)
class Work:
    row: HandIn
    origin: Origin
    gradings: list[Grading]  # oldest first
    arrivals: list[Grading]  # those of them with which it came in
    result_key: int
    scores: Summary
    failure: str = ""  # the grader's error in a later run, which left this result in place

    @property
    def key(self) -> int:
        return self.row.key

    @property
    def id(self) -> str:
        return self.row.id

    @property
    def label(self) -> str:
        """Names this very version."""
        return f"{self.row.id}+{self.row.tag}"

    @property
    def upload(self) -> str:
        return self.row.upload

    @property
    def is_correction(self) -> bool:
        return bool(self.row.corrects)

    @property
    def original_content(self) -> str:
        """The same for a hand-in and its corrected copies."""
        return self.row.corrects or self.row.content

    @property
    def summary(self) -> Result:
        return self.scores.result

    @property
    def diagnoses(self) -> frozenset[tuple[str, str]]:
        return self.scores.diagnoses

    @cached_property
    def versions(self) -> dict[str, str]:
        return dict(json.loads(self.row.versions))

    @property
    def attachments(self) -> dict[int, str]:
        return attachments(self.origin)

    @property
    def recency(self) -> float:
        return recency(self.origin)

    @property
    def sender(self) -> str:
        """Stays the same when the id changes with the student's name, or on Gradescope with each attempt."""
        origin = self.origin
        people = (person.email or person.sid for person in origin.people)
        return origin.user_id or origin.account or " ".join(sorted(people)).strip()

    def version(self, part: str) -> str:
        return self.versions.get(part) or version_of("")


def attachments(origin: Origin) -> dict[int, str]:
    """The files of a Canvas hand-in, by Canvas's id for each. Ids grow with time."""
    readings = [[ids for ids in _IDS.findall(name) if ids[0] == origin.user_id] for name in origin.uploads]
    return {int(found[0][1]): found[0][2] for found in readings if found}


def recency(origin: Origin) -> float:
    """Greater for a later upload to the same platform; 0 where nothing tells."""
    if origin.submitted_at:
        return origin.submitted_at.timestamp()
    if origin.local_time:
        return origin.local_time.replace(tzinfo=timezone.utc).timestamp()
    return max(attachments(origin), default=0)


def upload_of(origin: Origin, content: str) -> str:
    files = attachments(origin)
    return canvas_work(files) if files else content


def canvas_work(attachment_ids: Iterable[int]) -> str:
    return "canvas " + " ".join(map(str, sorted(attachment_ids)))


def attachment_ids_of(work: str) -> list[int]:
    return [int(id) for id in work.split()[1:]]


def version_of(writeup: str) -> str:
    """Starts with a letter, so that no spreadsheet takes it for a number."""
    return "v" + hashlib.sha256(" ".join(writeup.split()).encode(errors="backslashreplace")).hexdigest()[:10]


def tag_of(upload: str, content: str) -> str:
    return version_of(f"{upload} {content}")[:7]


def group_label(id: str, origin: Origin) -> str:
    """What may be the name of the group that handed the work in. Canvas puts it in front of the files."""
    return id.rpartition("_")[0] if origin.platform == "canvas" else origin.group


def sender_label(name_or_id: str) -> str:
    return name_key(name_or_id).lstrip("0")


def senders(row: HandIn, origin: Origin) -> list[Sender]:
    """Every name and id by which the hand-in could turn out to be somebody's."""
    texts = [origin.user_id or "", group_label(row.id, origin), row.id if origin.platform != "canvas" else ""]
    texts += [text for person in origin.people for text in asdict(person).values()]
    return [Sender(row.assignment, label, row.id) for label in {sender_label(text) for text in texts if text}]


def dump_origin(origin: Origin) -> str:
    return json.dumps({name: value for name, value in asdict(origin).items() if value}, default=str)


def load_origin(text: str) -> Origin:
    given = json.loads(text)
    for name in ("submitted_at", "local_time"):
        if given.get(name):
            given[name] = datetime.fromisoformat(given[name])
    if "people" in given:
        given["people"] = tuple(Person(**person) for person in given["people"])
    given["uploads"] = tuple(given.get("uploads", ()))
    return Origin(**given)


def dump_summary(result: Result) -> bytes:
    summary = {name: getattr(result, name) for name in ("assignment", "title", "status", "message", "members")}
    summary["parts"] = [{name: getattr(part, name) for name in _PART_FIELDS} for part in result.parts]
    summary["diagnoses"] = [(part.name, found.id) for part in result.parts for found in part.diagnoses if found.id]
    return json.dumps(summary).encode()


def load_summary(data: bytes) -> Summary:
    summary = json.loads(data)
    diagnoses = frozenset((part, id) for part, id in summary.pop("diagnoses"))
    parts = [_part(**part) for part in summary.pop("parts")]
    return Summary(Result("", parts=parts, **summary), diagnoses)
