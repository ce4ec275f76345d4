"""Cases and probes worked out from a course's keys."""

import contextlib
import importlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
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
from grader.suite.answers import RECORD_FORMAT, case_to_plain, catalogue_from_plain, catalogue_to_plain, cost_name
from grader.suite.case import Case
from grader.suite.case_file import read_cases
from grader.suite.catalogue import Catalogue
from grader.suite.exploring import MAX_PROBE_WAYS, MAX_SINGLE_WAYS, Explorer
from grader.suite.growing import grown, size
from grader.suite.key import Arguments, Key, TooManyWays
from grader.suite.model_script import model_script
from grader.suite.oracle import Oracle, fresh
from grader.suite.portable_verify import CannotTravel, PortableVerify, portable_verify
from grader.suite.student import Call
from grader.suite.switches import Switch

GENERATED_PROBES = 60
FURTHER_INPUTS = 400
MAX_EXAMPLE_CHARACTERS = 120
MAX_GROWN_CHARACTERS = 1_000
COSTED_CASES = 4  # of each test


def file_stem(part: str) -> str:
    return part.replace("-", "_")


@dataclass
class CaseTest:
    """A test that only checks cases."""

    part: str
    points: float
    cases: list[Case]

    @cached_property
    def smallest(self) -> dict[str, list[Case]]:
        """A few of its cases for each function."""
        by_function: dict[str, list[Case]] = {}
        for case in sorted(self.cases, key=lambda case: len(repr(case.call))):
            by_function.setdefault(case.call.function, []).append(case)
        return {function: cases[:COSTED_CASES] for function, cases in by_function.items()}


class CourseAnswers:
    def __init__(self, assignment: Assignment, cache: Path) -> None:
        """`cache` is a private folder, through which forked judges share the probes that one has worked out."""
        self.assignment = assignment
        self._hidden: dict[str, list[Case]] = {}  # by part
        self.case_tests: list[CaseTest] = []  # once the suites are collected
        self._cache = cache
        self._oracles: dict[str, dict[str, Oracle]] = {}
        self._cases: dict[tuple[str, Portion], list[Case]] = {}
        self._catalogues: dict[str, list[Catalogue]] = {}
        self._further: dict[tuple[str, str], list[Case]] = {}
        self._larger: dict[tuple[str, str], list[Case]] = {}
        self._costs: dict[str, float] = {}
        self.unverified: dict[str, str] = {}  # by part: why its `verify` cannot go into a kit
        self._prepared: dict[tuple[str, Portion, str], Any] = {}

    @property
    def hidden_cases(self) -> list[Case]:
        """All that the suites have asked for."""
        return [case for cases in self._hidden.values() for case in cases]

    def oracles(self, part: str) -> dict[str, Oracle]:
        """By function, class or script. One with no key is held to the model answer."""
        if part not in self._oracles:
            keys = {key.solve.__name__: key for key in vars(self._keys(part)).values() if isinstance(key, Key)}
            settings = self.assignment.settings.parts[part]
            names = [*settings.functions, *filter(None, [settings.script])] or list(keys)
            self._oracles[part] = {
                name: Oracle(keys.get(name.removesuffix(".py")) or self._model_key(name), name) for name in names
            }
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
                self._hidden.setdefault(part, []).extend(cases)
            else:  # so that a report compares a wrong answer with the right one that breaks ties as it does
                cases = [self._spelled_out_if_few(part, case) for case in cases]
            self._cases[part, portion] = cases
        return self._cases[part, portion]

    def seeded(self, part: str, purpose: str) -> Random:
        return Random(f"{self.assignment.seed}/{self.assignment.name}/{part}/{purpose}")

    def generated(
        self, part: str, topic: str, make: Callable[[Random], Arguments], count: int, function: str | None
    ) -> list[Case]:
        rng = self.seeded(part, topic)
        oracle = self.oracle(part, function)
        cases = [oracle.case(make(rng), topic) for _ in range(count)]
        self._hidden.setdefault(part, []).extend(cases)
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
        if part not in self._catalogues:
            oracles = self.oracles(part).values()
            path = self._cache / f"{part}.probes"
            if not path.exists():
                write_atomically(path, wire.pack([catalogue_to_plain(self._catalogue(part, each)) for each in oracles]))
            catalogues = map(catalogue_from_plain, wire.unpack(path.read_bytes()))
            self._catalogues[part] = [
                replace(each, probes=[replace(probe, verify=oracle.verifier(probe.call)) for probe in each.probes])
                for each, oracle in zip(catalogues, oracles, strict=True)
            ]
        return self._catalogues[part]

    def cost(self, part: str, function: str, switch: Switch) -> float:
        """Roughly how many points a mistake loses, judged on the smallest cases of each test."""
        name = cost_name(part, function, switch)
        if name not in self._costs:
            fails = partial(self.oracle(part, function).fails_under, switch)
            tests = (test for test in self.case_tests if test.part == part)
            self._costs[name] = sum(test.points for test in tests if any(map(fails, test.smallest.get(function, []))))
        return self._costs[name]

    def further_cases(self, part: str, function: str) -> list[Case]:
        """For code that fails the tests but no probe. The smallest come first."""
        if (part, function) not in self._further:
            oracle = self.oracle(part, function)
            inputs = {repr(given): given for given in self.fresh_inputs(oracle, FURTHER_INPUTS, "more")}
            self._further[part, function] = [oracle.case(inputs[text]) for text in sorted(inputs, key=len)]
        return self._further[part, function]

    def larger_cases(self, part: str, function: str) -> list[Case]:
        """For code that fails the tests but no small input. Only `allows` can say that a joined input is fair."""
        oracle = self.oracle(part, function)
        if (part, function) not in self._larger and oracle.key.allows:
            self._larger[part, function] = sorted(self._grown(part, oracle), key=lambda case: len(str(case.call)))
        return self._larger.get((part, function), [])

    def _grown(self, part: str, oracle: Oracle) -> Iterator[Case]:
        # The key is known to cope with the hidden cases, so no argument outgrows theirs.
        hidden = [
            oracle.arguments(case.call) for case in self._hidden.get(part, []) if case.call.function == oracle.name
        ]
        limits = {name: max(size(each.get(name)) for each in hidden) for name in set().union(*hidden)}

        def is_fair(arguments: Arguments) -> bool:
            call = oracle.call(arguments)
            fits = all(size(value) <= limits.get(name, 0) for name, value in arguments.items())
            return (
                fits
                and len(str(call)) <= MAX_GROWN_CHARACTERS
                and not self.is_hidden(call)
                and oracle.allows(arguments)
            )

        probes = self.catalogues(part)[list(self.oracles(part)).index(oracle.name)].probes
        inputs = {repr(given): given for given in grown([oracle.arguments(probe.call) for probe in probes], is_fair)}
        for given in filter(is_fair, inputs.values()):
            with contextlib.suppress(Exception):  # a key need not cope with every joined input
                if not oracle.key.verify:
                    oracle.right_answers(oracle.call(given), MAX_SINGLE_WAYS)
                yield oracle.case(given)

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
                "unverified": self.unverified,
                "costs": {name: cost for part in parts for name, cost in self._recorded_costs(part)},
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
        return case_to_plain(self._for_a_kit(part, case))

    def _for_a_kit(self, part: str, case: Case) -> Case:
        """A key whose `solve` calls any_of lists its right answers. Any other's `verify` has to judge in the kit."""
        oracle = self.oracle(part, case.call.function)
        catalogue = self.catalogues(part)[list(self.oracles(part)).index(oracle.name)]
        case = oracle.with_reasons(case, catalogue.switches, MAX_PROBE_WAYS)
        if not oracle.key.verify or any(len(each.accepted) > 1 for each in [case, *catalogue.probes]):
            return case
        assert self.assignment.course_root
        arguments = oracle.arguments(case.call)
        try:
            verify = portable_verify(oracle.key, arguments, case, self.assignment.course_root)
        except CannotTravel as reason:
            verify = PortableVerify("", arguments, case.reasons)
            self.unverified[part] = str(reason)
        return replace(case, verify=verify)  # type: ignore[arg-type]

    def _recorded_catalogues(self, part: str) -> bytes:
        """Packed apart, so that `check` unpacks only those of failing parts."""
        recorded = []
        for catalogue in self.catalogues(part):
            probes = [self._for_a_kit(part, probe) for probe in catalogue.probes]
            recorded.append(catalogue_to_plain(replace(catalogue, probes=probes)))
        return wire.pack(recorded)

    def _recorded_costs(self, part: str) -> Iterator[tuple[str, float]]:
        for function, catalogue in zip(self.oracles(part), self.catalogues(part), strict=True):
            for switch in catalogue.switches:
                yield cost_name(part, function, switch), self.cost(part, function, switch)

    def _catalogue(self, part: str, oracle: Oracle) -> Catalogue:
        """The probes are the key's own, the public cases, and some that are drawn. None is hidden."""
        public = self.cases(part, "public") if self.case_file(part, "public").exists() else []
        rules = {repr(given): rule for rule, inputs in oracle.key.rules.items() for given in inputs}
        own = [given for given in oracle.key.probes if not self.is_hidden(oracle.call(given))]
        written = {repr(case.call): replace(case, topic="") for case in public if case.call.function == oracle.name}
        for given in own:
            written[repr(oracle.call(given))] = oracle.case(given, rules.get(repr(given), ""))
        drawn = {repr(oracle.call(given)): given for given in self.fresh_inputs(oracle, GENERATED_PROBES, "probes")}
        others = [oracle.case(given) for call, given in drawn.items() if call not in written]
        return Explorer(oracle).catalogue(list(written.values()), others)

    @cached_property
    def _hidden_calls(self) -> set[str]:
        return {repr(case.call) for case in self.hidden_cases}

    def _keys(self, part: str) -> ModuleType:
        path = self.assignment.folder / "keys" / f"{file_stem(part)}.py"
        return self._import(path) if path.exists() else ModuleType("no keys")

    def _model_key(self, function: str) -> Key:
        if function.endswith(".py"):
            return Key(model_script(self.assignment, function))
        if "." in function:
            where, kind = self.assignment.folder / "assignment.yaml", function.partition(".")[0]
            raise UserError(f"{where}: for {function}, list the class {kind}. Its cases say which methods to call.")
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
