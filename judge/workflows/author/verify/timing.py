"""The room on both sides of the time limit, and a limit that would do."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.engine.demands import demands
from judge.engine.evaluate import evaluate
from judge.model.errors import ProblemError
from judge.model.problem import Subtask, Test
from judge.model.results import TestResult
from judge.model.verdict import TIMEOUTS, Verdict
from judge.workflows.context import Context
from judge.workflows.judging.solution_run import SolutionRun

# How many times faster than the limit a solution should be, and how many times slower one that
# must not pass. They are the defaults of the ICPC package format.
ROOM_BELOW, ROOM_ABOVE = 2, 1.5
_PATIENCE = 3  # times the limit, for a run that is only timed
_STEPS = (1.0, 0.5, 0.1, 0.05, 0.01)  # of a suggested limit, the roundest first
_NOISE = 1.1  # a suggestion keeps this far from the edges, so that it holds in the next run


class SlowestRun(NamedTuple):
    """Of one solution, in a subtask or in the whole problem."""

    solution: str
    subtask: str | None
    test: str
    cpu: float
    factor: float  # its language's
    at_least: bool  # it was stopped, or other tests were not waited for

    @property
    def needs(self) -> float:
        """The problem's limit that it would just meet."""
        return self.cpu / self.factor


class Timing(NamedTuple):
    limit: float
    passing: tuple[SlowestRun, ...]  # of each solution that must pass somewhere, the slowest first
    fastest: SlowestRun | None  # of those that must be too slow somewhere

    @property
    def slowest(self) -> SlowestRun | None:
        return self.passing[0] if self.passing else None

    @property
    def suggested(self) -> float | None:
        """A limit with room on both sides: the present one, or else a round one near it."""
        if not self.slowest or self.slowest.at_least:
            return None
        low = self.slowest.needs * ROOM_BELOW
        high = self.fastest.needs / ROOM_ABOVE if self.fastest else math.inf
        if low <= self.limit <= high:
            return self.limit
        for least, most in ((low * _NOISE, high / _NOISE), (low, high)):
            for step in _STEPS:
                steps = math.ceil(least / step) if self.limit < low else math.floor(most / step)
                if steps and least <= steps * step <= most:
                    return round(steps * step, 2)
        return None


class _Duty(NamedTuple):
    """The tests on which a solution must pass, or on one of which it must not."""

    run: SolutionRun
    subtask: str | None
    tests: list[Test]
    results: dict[str, TestResult]  # shared by the solution's parts; longer runs replace its own
    other_ways: frozenset[Verdict] = frozenset()  # to fail as it must, whatever the limit is

    @property
    def seen(self) -> list[TestResult]:
        return [self.results[test.name] for test in self.tests if test.name in self.results]

    @property
    def factor(self) -> float:
        assert self.run.executable
        limits = self.run.built.limits
        return self.run.executable.limits(limits).time / limits.time

    @property
    def untimed(self) -> list[Test]:
        """Those on which it was stopped, and then those that were skipped, the last first."""
        cut = {r.name for r in self.seen if r.stopped and r.verdict == Verdict.TLE}
        skipped = [test for test in self.tests if test.name not in self.results]
        return [test for test in reversed(self.tests) if test.name in cut] + skipped[::-1]

    @property
    def depends_on_the_limit(self) -> bool:
        return not any(result.verdict in self.other_ways for result in self.seen)

    def slowest(self) -> SlowestRun:
        worst, name = max(self.seen, key=lambda result: result.cpu), self.run.solution.name
        return SlowestRun(
            name, self.subtask, worst.name, worst.cpu, self.factor, bool(self.untimed)
        )


def measure(
    context: Context, limit: float, runs: Sequence[tuple[SolutionRun, Sequence[Test]]]
) -> Timing:
    """Each run has been judged on its tests. Where that cut it short, it gets a longer run."""
    judged = [(run, tests, dict(run.results)) for run, tests in runs if not run.broken]
    # A package can say which of its solutions count.
    chosen = any(run.solution.sets_time_limit for run, _ in runs)
    counted = [one for one in judged if one[0].solution.sets_time_limit or not chosen]
    passing = [part for one in counted for part in _must_pass(*one) if part.seen]
    _time(context, passing, _PATIENCE * limit, only_fastest=False)
    by_solution: dict[str, SlowestRun] = {}
    for one in sorted((part.slowest() for part in passing), key=lambda one: -one.needs):
        by_solution.setdefault(one.solution, one)
    finished = [one.needs for one in by_solution.values() if not one.at_least]
    enough = max(finished, default=0) * ROOM_BELOW * ROOM_ABOVE * _NOISE**2
    failing = [part for one in judged for part in _must_be_slow(*one)]
    _time(context, failing, max(_PATIENCE * limit, enough), only_fastest=True)
    too_slow = (part.slowest() for part in failing if part.depends_on_the_limit)
    fastest = min(too_slow, key=lambda one: (one.needs, one.at_least), default=None)
    return Timing(limit, tuple(by_solution.values()), fastest)


def _tests_of(name: str | None, subtasks: Sequence[Subtask], tests: Sequence[Test]) -> list[Test]:
    names = {name}
    for _ in subtasks:  # once for each level of nesting
        names |= {subtask.name for subtask in subtasks if subtask.parent in names}
    return [test for test in tests if name is None or not names.isdisjoint(test.subtasks)]


def _must_pass(
    run: SolutionRun, tests: Sequence[Test], results: dict[str, TestResult]
) -> Iterator[_Duty]:
    places = demands(run.rules, run.built.subtasks).must_pass
    if any(rule.forgiving for rule in run.rules):
        tests = [t for t in tests if t.name in results and results[t.name].verdict == Verdict.AC]
    for place in [None] if None in places else places:
        yield _Duty(run, place, _tests_of(place, run.built.subtasks, tests), results)


def _must_be_slow(
    run: SolutionRun, tests: Sequence[Test], results: dict[str, TestResult]
) -> Iterator[_Duty]:
    must_fail = demands(run.rules, run.built.subtasks).must_fail
    for place in sorted(must_fail, key=lambda place: place is None):
        verdicts = must_fail[place]
        own = _tests_of(place, run.built.subtasks, tests)
        part = _Duty(run, place, own, results, verdicts - {Verdict.TLE} | {Verdict.ILE})
        got = {result.verdict for result in part.seen}
        only_by_time = verdicts <= TIMEOUTS | {Verdict.OLE}  # as in a package's TLE
        if Verdict.TLE in verdicts and (
            Verdict.TLE in got or (only_by_time and got == {Verdict.AC})
        ):
            yield part


def _time(context: Context, parts: list[_Duty], patience: float, only_fastest: bool) -> None:
    """Runs each part's tests until all are timed, or one of them takes over `patience`."""
    waited_for: set[tuple[SolutionRun, str]] = set()
    while True:
        parts = [part for part in parts if part.depends_on_the_limit]
        if only_fastest:
            patience = min([patience, *(p.slowest().needs for p in parts if not p.untimed)])
        jobs = {
            (part.run, test.name): (part, test)
            for part in parts
            if part.slowest().needs <= patience
            for test in part.untimed[:1]
            if (part.run, test.name) not in waited_for
        }
        if not jobs:
            return
        waited_for.update(jobs)
        arguments = [
            (part.run.built_for(test).with_time(patience), part.run.executable, test, 0)
            for part, test in jobs.values()
        ]
        results = context.executor.map(evaluate, arguments)
        for part, test in jobs.values():
            context.progress(f"Timing {part.run.solution.name}", detail=test.name)
            result = part.results[test.name] = next(results)
            if result.verdict == Verdict.JE:
                raise ProblemError(result.message).during(f"test {test.name}")
