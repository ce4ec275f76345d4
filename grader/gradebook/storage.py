"""Submissions and results as the gradebook keeps them. Each distinct file is stored once."""

import hashlib
import json
import zlib
from dataclasses import asdict, replace
from pathlib import PurePosixPath
from typing import Any

from grader.gradebook.database import Database
from grader.gradebook.facts import Blob, HandIn, StoredResult
from grader.gradebook.handins import dump_origin, dump_summary, load_origin, senders, tag_of, upload_of, version_of
from grader.result import Note, Result
from grader.submission import Submission

_ONLY_WORDS = {"", ".md", ".markdown", ".txt", ".tex", ".py", ".ipynb"}


def put_blob(database: Database, content: bytes) -> str:
    sha256 = _sha256(content)
    if not database.query("SELECT 1 FROM blob WHERE sha256 = ?", [sha256]):
        database.insert(Blob(sha256, zlib.compress(content)))
    return sha256


def get_blob(database: Database, sha256: str) -> bytes:
    return zlib.decompress(database.select(Blob, sha256=sha256)[0].compressed)


def put_submission(database: Database, assignment: str, submission: Submission, in_download: bool) -> HandIn:
    """Stores a version, unless it is there already. A hand-in from format 1 gets its files."""
    new = _hand_in(database, assignment, submission)
    earlier = database.select(HandIn, assignment=assignment, id=new.id, corrects="")
    for row in earlier:
        if row.has_files and (row.content, row.digest, row.origin) == (new.content, new.digest, new.origin):
            return row
    # Graded on its own, work that reads differently may be an experiment on the upload.
    bare = [row for row in earlier if not row.has_files and _is_same_upload(row, new)]
    if attached := [row for row in bare if row.digest == new.digest] or (bare if in_download else []):
        database.delete(HandIn, key=attached[0].key)
        new = replace(_continuing(new, attached[0]), key=attached[0].key)
    elif read_again := [row for row in earlier if row.content == new.content and _is_same_upload(row, new)]:
        new = _continuing(new, read_again[-1])
    database.insert(new, *senders(new, submission.origin))
    return new


def put_correction(database: Database, original: HandIn, before: Submission, corrected: Submission) -> HandIn:
    """A corrected copy is the same upload, so it is as late as the original, and has its marks."""
    new = _hand_in(database, original.assignment, corrected)
    content = _sha256(f"{new.content} {new.digest}".encode())
    same_writeups = _writeup_versions(before) == _writeup_versions(corrected)
    new = replace(
        new,
        tag=tag_of(original.upload, content),
        upload=original.upload,
        content=content,
        versions=original.versions if same_writeups else new.versions,
        corrects=original.corrects or original.content,
    )
    for row in database.select(HandIn, assignment=new.assignment, id=new.id):
        if replace(row, key=new.key) == new:
            return row
    database.insert(new)
    return new


def get_submission(database: Database, row: HandIn) -> Submission | None:
    if not row.has_files:
        return None
    manifest = get_manifest(database, row)
    files, originals = manifest["files"], manifest["originals"]
    blobs = {sha256: get_blob(database, sha256) for sha256, _ in [*files.values(), *originals.values()]}
    return Submission(
        row.id,
        files={path: blobs[sha256] for path, (sha256, _) in files.items()},
        writeups=manifest["writeups"],
        members=manifest["members"],
        notes=[Note(**note) for note in manifest["notes"]],
        cells=manifest["cells"],
        rejection=manifest["rejection"],
        origin=load_origin(row.origin),
        originals={path: blobs[sha256] for path, (sha256, _) in originals.items()},
        documents=manifest["documents"],
    )


def get_manifest(database: Database, row: HandIn) -> dict[str, Any]:
    """A Submission's fields, with a hash and a size in the place of each file. Format 1 had only `writeups`."""
    return {"originals": {}, "documents": {}, **json.loads(get_blob(database, row.manifest))}


def put_result(database: Database, row: HandIn, result: Result, reuse_key: str | None) -> int:
    from grader.store import dump_result

    nameless = replace(result, id="")  # so that equal results share a blob
    fields = json.loads(dump_result(nameless))
    # Each part is a blob of its own, since most are the same for many students, and after a regrade.
    fields["parts"] = [put_blob(database, json.dumps(part).encode()) for part in fields["parts"]]
    summary, detail = put_blob(database, dump_summary(nameless)), put_blob(database, json.dumps(fields).encode())
    new = StoredResult(database.next_key(StoredResult), row.assignment, row.id, row.digest, reuse_key, summary, detail)
    last = last_result(database, row.assignment, row.id, row.digest)
    if last and replace(last, key=new.key) == new:
        return last.key
    database.insert(new)
    return new.key


def last_result(database: Database, assignment: str, id: str, digest: str) -> StoredResult | None:
    found = database.select(StoredResult, assignment=assignment, id=id, digest=digest)
    return found[-1] if found else None


def get_result(database: Database, key: int) -> Result:
    from grader.store import load_result

    (stored,) = database.select(StoredResult, key=key)
    return replace(load_result(result_bytes(database, stored)), id=stored.id)


def result_bytes(database: Database, stored: StoredResult) -> bytes:
    """As `dump_result` would give them."""
    fields = json.loads(get_blob(database, stored.detail))
    parts = b",".join(get_blob(database, sha256) for sha256 in fields.pop("parts"))
    return json.dumps(fields).encode().removesuffix(b"}") + b',"parts":[' + parts + b"]}"


def _hand_in(database: Database, assignment: str, submission: Submission) -> HandIn:
    manifest, digest = _manifest(database, submission), submission.digest()
    content = _sha256(json.dumps(manifest["originals"]).encode()) if submission.originals else digest
    upload = upload_of(submission.origin, content)
    return HandIn(
        key=database.next_key(HandIn),
        assignment=assignment,
        id=submission.id,
        tag=tag_of(upload, content),
        platform=submission.origin.platform,
        upload=upload,
        content=content,
        digest=digest,
        origin=dump_origin(submission.origin),
        versions=json.dumps(_writeup_versions(submission)),
        manifest=put_blob(database, json.dumps(manifest).encode()),
    )


def _manifest(database: Database, submission: Submission) -> dict[str, Any]:
    def listed(files: dict[str, bytes]) -> dict[str, tuple[str, int]]:
        return {path: (put_blob(database, content), len(content)) for path, content in sorted(files.items())}

    return {
        "files": listed(submission.files),
        "originals": listed(submission.originals),
        "writeups": submission.writeups,
        "documents": submission.documents,
        "members": submission.members,
        "notes": [asdict(note) for note in submission.notes],
        "cells": submission.cells,
        "rejection": submission.rejection,
    }


def _writeup_versions(submission: Submission) -> dict[str, str]:
    """A write-up changes with its words, and with any PDF, Word file or figure, which holds more than words."""
    versions = {}
    for part, text in submission.writeups.items():
        documents = submission.documents.get(part, [])
        paths = [path for path in documents if PurePosixPath(path).suffix.lower() not in _ONLY_WORDS]
        hashes = sorted(_sha256(submission.originals[path]) for path in paths)
        if text.strip():
            versions[part] = version_of(" ".join([text, *hashes]))
    return versions


def _is_same_upload(old: HandIn, new: HandIn) -> bool:
    before, now = load_origin(old.origin), load_origin(new.origin)
    if old.platform != new.platform or before.submitted_at != now.submitted_at:
        return False
    if old.platform == "canvas":
        return old.upload == new.upload
    return bool(now.submitted_at) or old.digest == new.digest or old.content == new.content


def _continuing(new: HandIn, old: HandIn) -> HandIn:
    """The same upload, read again: its marks, late days and assignments still apply."""
    versions = json.loads(new.versions) | json.loads(old.versions)
    return replace(new, tag=old.tag, upload=old.upload, versions=json.dumps(versions))


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
