"""Plans the tests that are not random: all inputs if there are few, and those that follow
feedback.

Like the schedule it plans a round at a time, from the results of the earlier rounds.
"""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import Any

from judge.engine import feedback
from judge.engine.built_problem import BuiltProblem
from judge.engine.problem_programs import spec
from judge.inputs.draws.request import Request
from judge.inputs.edits.variations import Hints
from judge.model import files
from judge.model.errors import ConfigError
from judge.model.text import unix_text
from judge.programs.executable import BuildRequest, Executable
from judge.programs.tracing import source as sources
from judge.workflows.problem.instrumented import InstrumentedBuilds, traced_request
from judge.workflows.stress import exhaustion, exploration
from judge.workflows.stress.exploration import Assignment, Explored, KeptInput, Traced
from judge.workflows.stress.holding import Holding

Step = tuple[Callable[..., Any], tuple[Any, ...]]  # a job, and its arguments after the setting

_TRACED_FROM = 3  # the round that waits for the traced builds
# Random tests for each job: while jobs find something, once they do not, and if nothing is traced.
# Then there is little to find, but a varied input costs no more than a random one.
_TESTS_A_JOB, _TESTS_A_SPARE_JOB, _TESTS_AN_UNTRACED_JOB = 100, 1000, 150
_STEADY_TESTS = 20_000  # beyond these, jobs that find nothing grow rarer in proportion
_FRESH, _PARENTS = 12, 10  # of a job
_MOST_ENTRIES = 1000
_EARLY_TESTS = 80


def text_of(code: Executable) -> str:
    try:
        return unix_text(files.read(code.path)).decode(errors="replace")
    except ConfigError:  # a folder
        return ""


class Guide:
    def __init__(
        self,
        built: BuiltProblem,
        solution: Executable,
        request: Callable[[int], Request],
        samples: list[bytes],
        builds: InstrumentedBuilds,
    ) -> None:
        """`request` gives random tests by number."""
        self.built, self.solution, self.request, self.builds = built, solution, request, builds
        self.samples = samples
        reference = built.reference.code if built.reference else None
        self.reference = reference if isinstance(reference, Executable) else None
        self.plain = request(0)._replace(small_draws=False)
        self.traced = Traced()
        self.holding: Holding | None = None
        self.reached_when_large: set[int] | None = None  # see unreached.py
        self.begin()

    def begin(self) -> None:
        self.rounds = self.traces = 0
        self.random_tests = 0  # in the rounds that it has planned
        self.entries: list[KeptInput] = []
        self.features: set[int] = set()
        self.exhaustion = exhaustion.Enumeration(None)
        self._source = random.Random(self.plain.seed)
        self._unvisited: list[KeptInput] = []
        self._found = self._tried = 0  # in the last round that explored
        self._credit = 0.0  # jobs

    @property
    def reached(self) -> set[int]:
        """The solution's sites."""
        return {feedback.site_of(feature) for feature in self.features if feature > 0}

    @property
    def random_lead(self) -> int:
        """The random tests of this round that go before its jobs. Those are long, so workers
        finish together if they begin with them; but an easy bug must not wait for them."""
        return _EARLY_TESTS if self.rounds == 2 else 0

    def add(self, findings: Explored | exhaustion.Enumeration) -> None:
        if isinstance(findings, exhaustion.Enumeration):
            self.exhaustion = findings
            return
        self._tried += findings.tried
        self.traces += findings.traces
        for entry in findings.entries:
            if not entry.features <= self.features:
                self.features |= entry.features
                self._found += 1
                if len(self.entries) < _MOST_ENTRIES:
                    self.entries.append(entry._replace(leads=()))
                    self._unvisited.append(entry)

    @property
    def is_ready(self) -> bool:
        """Whether it can plan its next round without waiting for a build."""
        return self.rounds + 1 != _TRACED_FROM or all(map(self.builds.is_ready, self._to_build))

    def steps(self, random_tests: int) -> list[Step]:
        """For its next round, which has this many random tests. The first has nothing else."""
        self.rounds += 1
        self.random_tests += random_tests
        if self.rounds == 2:
            self.exhaustion = exhaustion.beginning(self.built, self.plain)
            for request in self._to_build:
                self.builds.begin(request)
        steps: list[Step] = []
        if (cursor := self.exhaustion.cursor) is not None:
            count = 4 * random_tests if self.rounds > 2 else random_tests // 2
            steps.append((exhaustion.go_on, (self.plain, cursor, count)))
        if self.rounds >= _TRACED_FROM and self.built.takes_size:
            steps += ((exploration.explore, (one,)) for one in self._assignments(random_tests))
        return steps

    @property
    def _to_build(self) -> list[BuildRequest | None]:
        programs = filter(None, (self.solution, self.reference))
        return [traced_request(code) for code in programs if self._can_trace]

    @property
    def _can_trace(self) -> bool:
        return self.built.takes_size and self.built.is_plain

    def traceable(self, code: Executable | None) -> Executable | None:
        if not (code and self._can_trace):
            return None
        if code.runtime == "jvm":
            from judge.programs.tracing import jvm

            if not jvm.is_worth_tracing(text_of(code)):
                return None
        return self.builds.traced(code, self.built)

    def _assignments(self, random_tests: int) -> list[Assignment]:
        source, first = self._source, []
        if self.rounds == _TRACED_FROM:
            self.traced = Traced(self.traceable(self.solution), self.traceable(self.reference))
            self._hints, first = self._read_hints(), self._first_requests()
        elif not self.entries:
            first = self._first_requests()
        self._unvisited.sort(key=lambda entry: bool(entry.leads))
        fruitful = self._found >= self._tried / 25
        spare = _TESTS_A_SPARE_JOB if any(self.traced) else _TESTS_AN_UNTRACED_JOB
        spare *= max(1, self.random_tests // _STEADY_TESTS)
        self._credit += random_tests / (_TESTS_A_JOB if fruitful else spare)
        if self._unvisited and self._unvisited[-1].leads:
            self._credit = max(self._credit, 1)
        count, self._credit = int(self._credit), self._credit % 1
        if count:
            self._found = self._tried = 0
        assignments, known = [], frozenset(self.features)
        for number in range(count):
            parents = [self._unvisited.pop() for _ in self._unvisited[: _PARENTS // 2]]
            parents += source.sample(self.entries, min(len(self.entries), _PARENTS - len(parents)))
            drawn = (self.request(source.randrange(1 << 30)) for _ in range(_FRESH))
            fresh = [one for one in drawn if (one.size or 999) <= 100]
            if self.holding:
                fresh = [self.holding.one(one, source) for one in fresh]
            fresh = [*first[number::count], *fresh]
            request = self.plain._replace(seed=source.randrange(1, 1 << 31))
            assignments.append(
                Assignment(request, fresh, parents, known, self.traced, self._hints, self.holding)
            )
        return assignments

    def _read_hints(self) -> Hints:
        built, programs = self.built, filter(None, (self.solution, self.reference))
        described = built.generator is None
        streams = spec(built, built.subtask(self.plain.subtask)).streams if described else {}
        return Hints(*sources.constants(*map(text_of, programs)), streams)

    def _first_requests(self) -> list[Request]:
        """The samples, where they can be taken apart."""
        built = self.built
        requests = (exploration.replaying(built, self.plain, text) for text in self.samples)
        return list(filter(None, requests))
