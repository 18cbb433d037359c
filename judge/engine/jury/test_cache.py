"""Makes one test ready: generated or read, validated, answered, and cached."""

import functools
import math
import sys
import time
from pathlib import Path
from typing import Any, NamedTuple

from judge.engine.built_problem import BuiltProblem, Program
from judge.engine.jury import reference
from judge.engine.jury.admission import admit
from judge.engine.jury.reference import Allowance, ReferenceRun, Size, fingerprint
from judge.engine.jury.validator import memberships
from judge.engine.workers import worker
from judge.engine.workers.watchdog import working_on
from judge.inputs.draws.request import Request
from judge.model.errors import ProblemError
from judge.model.problem import Test
from judge.model.results import FilterCounts
from judge.process.command import plain_environment
from judge.programs import observation
from judge.programs.cache import Entry, digest

_SLOW_FOR = 600  # seconds


class PlannedTest(NamedTuple):
    test: Test
    request: Request | None = None
    command: tuple[str, ...] | None = None  # as in `Batch`
    takes: str | None = None

    @property
    def stored(self) -> bool:
        return self.request is None and self.command is None


class ReadyTest(NamedTuple):
    test: Test
    size: Size = Size(0, 0)  # if it has been read
    fingerprint: int = 0
    invalid: str | None = None  # only for a stored test: a generated one raises
    filtered: FilterCounts = FilterCounts()
    dropped: bool = False  # no input passed the filter


@functools.cache
def _own_code() -> str:
    """Tests depend on the judge's generator too."""
    package = Path(__file__).parents[2]
    sources = sorted(p for name in ("inputs", "language") for p in (package / name).rglob("*.py"))
    return digest(*(path.read_bytes() for path in sources))


class _Maker(NamedTuple):
    """Caches what these programs make, for as long as all that they read is unchanged."""

    programs: tuple[Program | None, ...]

    def key(self, *parts: object) -> str:
        keys = [program and program.key for program in self.programs]
        setting = (plain_environment(), sys.executable) if any(self.programs) else ()
        return digest(keys, setting, *parts)

    def find(self, key: str) -> Entry | None:
        return observation.find(worker.cache(), key)

    def begin(self) -> None:
        if not self._reads_are_known():
            observation.begin(worker.cache(), worker.host())

    def store(self, key: str, name: str, data: bytes, facts: dict[str, Any]) -> Entry:
        entry = worker.cache().store(digest(key, data, facts), name, data, facts)
        observation.keep(worker.cache(), key, entry, [] if self._reads_are_known() else None)
        return entry

    def _reads_are_known(self) -> bool:
        return all(program.bundled for program in self.programs if program)


def make(built: BuiltProblem, planned: PlannedTest) -> ReadyTest:
    test = planned.test
    if planned.stored:
        data = test.read_input()
        with working_on(f"test {test.name}"):
            reason = admit(built, data, "given", test=test).complaint
            subtasks = () if reason else memberships(built, data)
        return ReadyTest(test.within(subtasks), Size.of(data), fingerprint(data), reason)
    passages = (
        (built.description.input, *built.description.constraints) if built.description else ()
    )
    maker = _Maker((built.generator, built.filter, *built.validators))
    key = maker.key(
        "test",
        _own_code(),
        built.samples,
        [passage.text for passage in passages],
        [
            (s.name, s.args, s.constraints and s.constraints.text, s.patterns)
            for s in built.subtasks
        ],
        (planned.request, planned.command, planned.takes, test.validator_args, test.args),
        test.subtasks if any(one.source.calls for one in built.validators) else (),
    )
    entry = maker.find(key)
    if entry is None or entry.facts.get("until", math.inf) < time.time():
        maker.begin()
        made, counts = _generated(built, planned)
        data = made or b""
        facts: dict[str, Any] = {
            "size": Size.of(data),
            "mark": fingerprint(data),
            "filtered": counts,
        }
        facts["fits"] = None if made is None else memberships(built, data)
        if counts.undecided:
            facts["until"] = time.time() + _SLOW_FOR
        entry = maker.store(key, "input", data, facts)
    counts = FilterCounts(*entry.facts["filtered"])
    if entry.facts["fits"] is None:
        return ReadyTest(test, filtered=counts, dropped=True)
    test = test._replace(input=entry.folder / "input", verbatim=True).within(entry.facts["fits"])
    return ReadyTest(test, Size(*entry.facts["size"]), entry.facts["mark"], filtered=counts)


def _generated(built: BuiltProblem, planned: PlannedTest) -> tuple[bytes | None, FilterCounts]:
    from judge.engine.jury import generator, sieve

    if planned.request:
        return sieve.passing_input(built, planned.request)
    command = planned.command or ()
    with working_on(f"arguments: {' '.join(command) or 'none'}"):
        data = generator.generate_exactly(built, command, planned.takes)
    admission = admit(built, data, "given", test=planned.test._replace(vetted=False))
    if admission.refused_by == "validator":
        name = planned.test.name
        raise ProblemError(f"{built.generator} made the invalid test {name}: {admission.reason}")
    if not built.filter:
        return data, FilterCounts()
    if admission.basis:
        return data, FilterCounts(drawn=1, passed=1)
    return None, FilterCounts(drawn=1, undecided=int(admission.undecided is not None))


def answer(built: BuiltProblem, test: Test, allowance: Allowance) -> tuple[Test, ReferenceRun]:
    """With the reference's answer; or as it is, if the reference is too slow for it."""
    assert built.reference
    between_passes = None if built.is_batch else built.custom_checker
    maker, input = _Maker((built.reference, built.interactor, between_passes)), test.read_input()
    rules = (built.passes, built.input_file, built.output_file, test.args, test.files)
    key = maker.key("answer", rules, input)
    run = ReferenceRun(fingerprint(input), Size.of(input), cpu=0.0)
    entry = maker.find(key)
    if entry is None:
        # One time-out may be the machine's doing, and even two are believed only for a while.
        slow_key = digest(key, allowance.seconds)
        earlier = maker.find(slow_key)
        timeouts = earlier.facts["timeouts"] if earlier else []
        timeouts = [moment for moment in timeouts if 0 <= time.time() - moment < _SLOW_FOR]
        if len(timeouts) >= 2:
            return test, run._replace(cpu=None, gave_up_after=allowance.seconds)
        maker.begin()
        with working_on(f"test {test.name}"):
            in_memory = test._replace(input=input, verbatim=True)
            output, run = reference.ask(built, in_memory, allowance)
        if run.gave_up_after and not run.out_of_memory:
            maker.store(slow_key, "slow", b"", {"timeouts": [*timeouts, time.time()]})
        if output is None:
            return test, run
        entry = maker.store(key, "answer", output, {})
    return test._replace(answer=entry.folder / "answer", trusted=True), run
