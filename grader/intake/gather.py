"""All the files of one submission, out of its folders and zips, within the limits."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import PurePosixPath

from grader.intake import limits
from grader.intake.junk import without_junk
from grader.intake.limits import Allowances, Rejected
from grader.intake.names import CODE_SUFFIXES, suffix
from grader.intake.tree import DiskNode, Node, open_zip, reading
from grader.text import shorten


@dataclass(frozen=True)
class File:
    path: PurePosixPath  # a zip counts as a folder here
    data: bytes


def gather(nodes: Sequence[Node], budget: Allowances) -> list[File]:
    with ExitStack() as streams:
        # Everything is counted before anything is read, so that a refusal is quick.
        found = list(_Walk(budget, streams).files(nodes, PurePosixPath(), 0))
        # The student may never have seen the name of the one folder or zip that holds everything.
        is_wrapped = len(nodes) == 1 and (nodes[0].is_folder or nodes[0].is_zip)
        return [File(PurePosixPath(*path.parts[1:]) if is_wrapped else path, node.read()) for path, node in found]


@dataclass
class _Walk:
    budget: Allowances
    streams: ExitStack

    def files(self, nodes: Sequence[Node], folder: PurePosixPath, zips: int) -> Iterator[tuple[PurePosixPath, Node]]:
        for node in nodes:
            path = folder / node.name
            _check(node, path)
            self.budget.files.spend(1)
            if node.is_folder:
                yield from self.files(without_junk(node.children()), path, zips)
                continue
            if node.is_zip:
                inside = list(self.files(self._unzipped(node, zips), path, zips + 1))
                yield from inside
                is_everything = len(nodes) == 1 and not folder.parts
                if is_everything or any(suffix(inner.name) in CODE_SUFFIXES for inner, _ in inside):
                    continue  # any other zip is data, which the student's code may open as a zip
            self.budget.size.spend(node.size)
            yield path, node

    def _unzipped(self, node: Node, zips: int) -> list[Node]:
        if zips == limits.MAX_ZIP_DEPTH:
            raise Rejected(f"{node.name} lies inside {zips} other zips. Zip the work once.")
        with reading(node.name):
            stream = self.streams.enter_context(node.open())
            if not isinstance(node, DiskNode):  # seeking inside a zip's member would unpack it again each time
                self.budget.zip_size.spend(node.size)
                copy = self.streams.enter_context(tempfile.SpooledTemporaryFile(limits.MB))  # noqa: SIM115
                shutil.copyfileobj(stream, copy)
                stream = copy
        return without_junk(open_zip(node.name, stream, self.budget.entries).children())


def _check(node: Node, path: PurePosixPath) -> None:
    name_bytes, path_bytes = (len(text.encode(errors="replace")) for text in (node.name, str(path)))
    if node.fault:
        fault = node.fault
    elif len(path.parts) > limits.MAX_DEPTH:
        fault = f"lies more than {limits.MAX_DEPTH} folders deep"
    elif name_bytes > limits.MAX_NAME_BYTES or path_bytes > limits.MAX_PATH_BYTES:
        fault = "has too long a name"
    else:
        return
    raise Rejected(f"{shorten(str(path), 200)} {fault}.")
