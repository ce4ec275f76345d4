"""Cases and probes worked out from a course's keys."""

import contextlib
import importlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

from grader.course import Assignment
from grader.course.assignment import Portion
from grader.course.yaml_file import YamlFile
from grader.errors import UserError
from grader.files import write_atomically
from grader.sandbox import wire
from grader.suite.answers import RECORD_FORMAT, Catalogue, KnownMistake, case_to_plain
from grader.suite.case import Case
from grader.suite.case_file import read_cases
from grader.suite.key import Arguments, Key, TooManyWays
from grader.suite.oracle import Oracle, fresh
from grader.suite.student import Call

GENERATED_PROBES = 100
MAX_EXAMPLE_CHARACTERS = 120
MAX_PROBE_WAYS = 600


def file_stem(part: str) -> str:
    return part.replace("-", "_")


class CourseAnswers:
    def __init__(self, assignment: Assignment, cache: Path) -> None:
        """`cache` is a private folder, through which forked judges share the probes that one has worked out."""
        self.assignment = assignment
        self.hidden_cases: list[Case] = []
        self._cache = cache
        self._oracles: dict[str, dict[str, Oracle]] = {}
        self._cases: dict[tuple[str, Portion], list[Case]] = {}
        self._prepared: dict[tuple[str, Portion, str], Any] = {}

    def oracles(self, part: str) -> dict[str, Oracle]:
        """By function. A function with no key is held to the model answer."""
        if part not in self._oracles:
            keys = {key.solve.__name__: key for key in vars(self._keys(part)).values() if isinstance(key, Key)}
            names = self.assignment.settings.parts[part].functions or list(keys)
            self._oracles[part] = {name: Oracle(keys.get(name) or self._model_key(name), name) for name in names}
        return self._oracles[part]

    def oracle(self, part: str, function: str | None) -> Oracle:
        oracles = self.oracles(part)
        if function is None and len(oracles) == 1:
            return next(iter(oracles.values()))
        if function not in oracles:
            raise LookupError(f"name one of the functions that assignment.yaml lists for {part}: {', '.join(oracles)}")
        return oracles[function]

    def case_file(self, part: str, portion: Portion) -> Path:
        return self.assignment.folder / portion / f"{file_stem(part)}.yaml"

    def cases(self, part: str, portion: Portion) -> list[Case]:
        if (part, portion) not in self._cases:
            file = YamlFile(self.case_file(part, portion), self.assignment.read)
            cases = read_cases(file, partial(self.oracle, part))
            if portion == "hidden":
                self.hidden_cases += cases
            else:  # so that a report compares a wrong answer with the right one that breaks ties as it does
                cases = [self._spelled_out_if_few(part, case) for case in cases]
            self._cases[part, portion] = cases
        return self._cases[part, portion]

    def generated(
        self, part: str, topic: str, make: Callable[[Random], Arguments], count: int, function: str | None
    ) -> list[Case]:
        rng = Random(f"{self.assignment.seed}/{self.assignment.name}/{part}/{topic}")
        oracle = self.oracle(part, function)
        cases = [oracle.case(make(rng), topic) for _ in range(count)]
        self.hidden_cases += cases
        return cases

    def prepared(self, part: str, portion: Portion, name: str) -> Any:
        if (part, portion, name) not in self._prepared:
            files = partial(self.assignment.fixture_files, portion=portion)
            self._prepared[part, portion, name] = fresh(getattr(self._keys(part), name)(files))
        return self._prepared[part, portion, name]

    def is_hidden(self, call: Call) -> bool:
        """A small input may equal a hidden one by chance. It is not shown even then."""
        return repr(call) in self._hidden_calls

    def catalogues(self, part: str) -> list[Catalogue]:
        path = self._cache / f"{part}.probes"
        if not path.exists():
            catalogues = [self._catalogue(part, oracle) for oracle in self.oracles(part).values()]
            write_atomically(path, wire.pack([catalogue.to_plain() for catalogue in catalogues]))
        catalogues = [Catalogue.from_plain(plain) for plain in wire.unpack(path.read_bytes())]
        return [
            replace(
                catalogue, probes=[replace(probe, verify=oracle.verifier(probe.call)) for probe in catalogue.probes]
            )
            for catalogue, oracle in zip(catalogues, self.oracles(part).values(), strict=True)
        ]

    def fresh_inputs(self, oracle: Oracle, count: int, stream: str) -> Iterator[Arguments]:
        """Small inputs that owe nothing to the course's seed."""
        rng = Random(f"{stream}/{oracle.name}")
        for _ in range(count if oracle.key.generate else 0):
            arguments = oracle.key.generate(rng)  # type: ignore[misc]
            call = oracle.call(arguments)
            if len(str(call)) <= MAX_EXAMPLE_CHARACTERS and oracle.allows(arguments) and not self.is_hidden(call):
                yield arguments

    def record(self, max_scores: dict[str, float]) -> bytes:
        """What RecordedAnswers reads: all that the public suites, once collected, have asked for."""
        parts = [name for name, part in self.assignment.parts.items() if not part.written]
        asked = {part: cases for (part, portion), cases in self._cases.items() if portion == "public"}
        prepared = {
            (part, name): value for (part, portion, name), value in self._prepared.items() if portion == "public"
        }
        return wire.pack(
            {
                "format": RECORD_FORMAT,
                "max_scores": max_scores,
                "cases": {part: [self._recorded(part, case) for case in cases] for part, cases in asked.items()},
                "prepared": prepared,
                "catalogues": {part: self._recorded_catalogues(part) for part in parts},
            }
        )

    def _spelled_out_if_few(self, part: str, case: Case) -> Case:
        try:
            return self.oracle(part, case.call.function).spelled_out(case, MAX_PROBE_WAYS)
        except TooManyWays:
            return case

    def _recorded(self, part: str, case: Case) -> Any:
        oracle = self.oracle(part, case.call.function)
        try:
            case = oracle.spelled_out(case)
        except TooManyWays:
            where = self.case_file(part, "public")
            raise UserError(f"{where}: {case.call} has too many right answers to list in a kit.") from None
        with contextlib.suppress(TooManyWays):
            case = oracle.with_reasons(oracle.with_mistakes(case, MAX_PROBE_WAYS))
        return case_to_plain(replace(case, mistakes={}))

    def _recorded_catalogues(self, part: str) -> bytes:
        """Packed apart, so that `check` unpacks only those of failing parts."""
        pairs = zip(self.catalogues(part), self.oracles(part).values(), strict=True)
        explained = [replace(each, probes=list(map(oracle.with_reasons, each.probes))) for each, oracle in pairs]
        return wire.pack([catalogue.to_plain() for catalogue in explained])

    def _catalogue(self, part: str, oracle: Oracle) -> Catalogue:
        public = self.cases(part, "public") if self.case_file(part, "public").exists() else []
        cases = [case for case in public if case.call.function == oracle.name]
        inputs = [given for given in oracle.key.probes if not self.is_hidden(oracle.call(given))]
        cases += map(oracle.case, [*inputs, *self.fresh_inputs(oracle, GENERATED_PROBES, "probes")])
        probes = []
        for case in {repr(case.call): case for case in reversed(cases)}.values():
            with contextlib.suppress(TooManyWays):
                probes.append(oracle.with_mistakes(oracle.spelled_out(case, MAX_PROBE_WAYS), MAX_PROBE_WAYS))
        mistakes = [KnownMistake(each.id, each.message, each.hint, each.remembers) for each in oracle.key.mistakes]
        return Catalogue(mistakes, sorted(probes, key=lambda probe: len(str(probe.call))))

    @cached_property
    def _hidden_calls(self) -> set[str]:
        return {repr(case.call) for case in self.hidden_cases}

    def _keys(self, part: str) -> ModuleType:
        path = self.assignment.folder / "keys" / f"{file_stem(part)}.py"
        return self._import(path) if path.exists() else ModuleType("no keys")

    def _model_key(self, function: str) -> Key:
        path = self.assignment.model_answer
        if not path.exists() or not hasattr(self._model, function):
            raise UserError(f"{path} does not define {function}, and no key in keys/ does.")
        return Key(getattr(self._model, function))

    @cached_property
    def _model(self) -> ModuleType:
        return self.assignment.load_model()

    def _import(self, path: Path) -> ModuleType:
        assert self.assignment.course_root
        return importlib.import_module(".".join(path.relative_to(self.assignment.course_root).with_suffix("").parts))
