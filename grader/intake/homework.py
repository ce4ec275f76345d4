"""Which of a submission's files is the homework."""

import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import PurePosixPath

from grader.course.assignment import Assignment
from grader.intake.code import CodeFile
from grader.intake.limits import Allowances, Rejected
from grader.intake.names import is_called, is_other_homework, module_name, suffix
from grader.result import Note
from grader.text import decode, shorten


class Chooser:
    def __init__(self, codes: Sequence[CodeFile], assignment: Assignment, budget: Allowances) -> None:
        self.codes, self.assignment, self.budget = codes, assignment, budget
        self.functions = {name for part in assignment.parts.values() for name in part.functions}
        self._modules = {module_name(code.path.name): code for code in codes}

    def choose(self) -> tuple[CodeFile | None, list[Note]]:
        """The homework, if any file can be it, and what the student should know of the choice."""
        adopted = self.assignment.settings.adopted
        modules = {PurePosixPath(name).stem for name in adopted.files} - {self.assignment.module} if adopted else ()
        if all(any(is_called(code.path.name, module) for module in modules) for code in self.codes):
            return None, []  # an adopted assignment's other files cannot be its main one
        if len(self.codes) == 1:
            return self.codes[0], []
        ours = [code for code in self.codes if not is_other_homework(code.path.name, self.assignment.module)]
        named = [code for code in ours if is_called(code.path.name, self.assignment.module)]
        work = self.attempts()
        # A script of the right name may get its functions in ways that cannot be seen without running it.
        best = [code for code in named if code in work] or [code for code in named if self._may_be_work(code)] or work
        if not best:
            untouched = sorted(
                named or (ours if len(ours) == 1 else []), key=lambda code: (bool(code.fault), bool(code.cells))
            )
            return next(iter(untouched), None), []

        depth = min(len(code.path.parts) for code in best)
        tied = [code for code in best if len(code.path.parts) == depth or code not in named]
        chosen = min(tied, key=lambda code: (bool(code.cells), code.path.name != self.assignment.settings.file))
        others = [code for code in dict.fromkeys([*best, *work]) if code.text != chosen.text]
        if others:
            substance = chosen.substance(self.budget)
            others = [code for code in others if code.substance(self.budget) != substance]
        if rivals := [code for code in others if code in tied]:
            raise Rejected(
                f"More than one file could be the homework, and they differ: {listing([chosen, *rivals])}. "
                f"Hand in only one, as {self.assignment.settings.file}."
            )
        notes = [Note(code.fault) for code in named if code.fault and not code.is_blank]
        if others:
            notes.append(Note(f"{chosen.path} was graded. Not graded, though it has answers too: {listing(others)}."))
        return chosen, notes

    def attempts(self) -> list[CodeFile]:
        """The files that answer some of the homework, less those that only serve another of them."""
        module = self.assignment.module
        answers = {code: self._answers(code) for code in self.codes if not is_other_homework(code.path.name, module)}
        found = {code: names for code, names in answers.items() if names}
        serving = set()
        for code, names in found.items():
            for imported in (self._modules.get(name) for name in code.imports):
                if imported is None or imported is code or imported not in found:
                    continue
                if is_called(code.path.name, module) and not is_called(imported.path.name, module):
                    serving.add(imported)
                elif names <= found[imported] and not self._defined[code]:
                    serving.add(code)  # a test or a demo
                elif names >= found[imported] and not is_called(imported.path.name, module):
                    serving.add(imported)
        return [code for code in found if code not in serving] or list(found)

    @cached_property
    def _defined(self) -> dict[CodeFile, set[str]]:
        return {code: set(filter(code.implements, self.functions)) for code in self.codes}

    def _answers(self, code: CodeFile) -> set[str]:
        if not self.functions:  # an adopted assignment names none, so only a file's name can speak for it
            is_work = (
                is_called(code.path.name, self.assignment.module) and not code.fault and not self._is_starter(code)
            )
            return {self.assignment.module} if is_work else set()
        answers = set(self._defined[code])
        for module, names in code.imports.items():
            if (helper := self._modules.get(module)) and helper is not code:
                answers |= self._defined[helper] if "*" in names else names & self._defined[helper]
        return set() if answers and self._is_starter(code) else answers

    def _may_be_work(self, code: CodeFile) -> bool:
        is_script = suffix(code.path.name) == ".py" and not code.fault
        return is_script and not self.functions & code.definitions.keys() and not self._is_starter(code)

    def _is_starter(self, code: CodeFile) -> bool:
        return code.text.split() == starter_text(self.assignment, self.assignment.settings.file).split()


def starter_text(assignment: Assignment, name: str) -> str:
    path = assignment.folder / "starter" / name
    return decode(assignment.read(path)) if path.is_file() else ""


def looks_like_code(data: bytes) -> bool:
    return re.search(r'^def \w+ *\(|^\s{0,9}\{\s*"(cells|nbformat|metadata)"', decode(data[:100_000]), re.M) is not None


def listing(codes: Sequence[CodeFile]) -> str:
    return shorten(", ".join(str(code.path) for code in codes), 400)
