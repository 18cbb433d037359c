"""Times a solution on uniform inputs of rising size."""

import math
import time
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from judge.engine import verdict
from judge.engine.built_problem import BuiltProblem
from judge.inputs.draws.request import test_seed
from judge.model.results import TestResult
from judge.model.verdict import Verdict
from judge.programs.executable import Executable
from judge.workflows.context import Context
from judge.workflows.profile import growth, jobs
from judge.workflows.profile.growth import Growth
from judge.workflows.profile.jobs import Timed
from judge.workflows.profile.result import Forecast, Rung, Worst
from judge.workflows.profile.scaling import Scale

_FITTED = 6  # sizes to fit a curve to
_PASSES = 7
_SEEDS = 40
_ALWAYS_AFFORDABLE = 2.0  # seconds, for the run that decides the verdict
_NARROWLY = 1.25  # times the limit: such a run may pass the next time
_POINT_SHARE = 0.06  # of the time for growth, for the slowest run that is only there for the curve


class Subject(NamedTuple):
    """What is being profiled."""

    context: Context
    built: BuiltProblem
    solution: Executable
    scale: Scale
    seed: int

    @property
    def time_limit(self) -> float:
        return self.solution.limits(self.built.limits).time

    def allowing(self, seconds: float) -> BuiltProblem:
        return self.built.with_time(self.built.limits.time * seconds / self.time_limit)


class SizeSeries:
    """One run at a time, since runs that share a core or a cache slow each other."""

    def __init__(self, subject: Subject, seconds: float) -> None:
        self.subject, self.seconds = subject, seconds
        self.began = time.monotonic()
        self.passed: dict[int, Timed] = {}
        self.repeats: Counter[int] = Counter()
        self.ceiling: int | None = None  # the least size that did not finish
        self.ceiling_cpu = 0.0
        self.failure: Worst | None = None
        self.stopped: TestResult | None = None  # the run at the largest size, if it was cut short
        self.largest = subject.scale.largest
        self.allowance = max(0.1, seconds * _POINT_SHARE)

    def measure(self, deadline: float) -> None:
        """`deadline` is the whole profile's, since a failure here leaves nothing to search for."""
        if self.subject.scale.by == "seed":
            self._sample()
            self._repeat()
            return
        self._ascend()
        self._fill()
        self._repeat()
        if self.largest not in self.passed and self._sound:
            self._reach(deadline)
        if self.failure or self.stopped:  # so there will be no search, and its time is free
            self.seconds = min(2 * self.seconds, deadline - self.began)
            self._fill()
            self._repeat()

    @property
    def _sound(self) -> bool:
        """Whether nothing has failed but by going over a limit."""
        return not self.failure or self.failure.result.verdict in (Verdict.TLE, Verdict.MLE)

    def _left(self, share: float = 1.0) -> float:
        return self.began + share * self.seconds - time.monotonic()

    def _try(self, size: int, allowance: float, index: int = 0) -> Timed:
        context, _, solution, scale, seed = self.subject
        context.progress("Growth", min(1, 1 - self._left() / self.seconds), 1, f"n = {size:,}")
        built = self.subject.allowing(allowance)
        timed = context.executor.call(
            jobs.at_size, built, solution, scale, test_seed(seed, index), size
        )
        if scale.by == "seed":
            size = max(1, len(timed.input))
            self.largest = max(self.largest, size)
        result = timed.result
        if result.verdict == Verdict.AC:
            self.passed[size] = timed
        elif size < (self.ceiling or math.inf):
            self.ceiling, self.ceiling_cpu = size, result.cpu
        impatient = result.verdict in (Verdict.TLE, Verdict.ILE)
        if result.verdict != Verdict.AC and not (impatient and allowance < self.subject.time_limit):
            self._failed(size, timed)
        return timed

    def _failed(self, size: int, timed: Timed) -> None:
        result, limit = timed.result, self.subject.time_limit
        if result.verdict in (Verdict.AC, Verdict.TLE):
            result = verdict.over_time(result, limit)
            if self.failure and self.failure.result.cpu > result.cpu:
                return
        self.failure = Worst(
            result, timed.input, f"a random input with n = {size:,}", basis=timed.basis
        )

    def _sample(self) -> None:
        for index in range(_SEEDS):
            if self.failure or (index and self._left(0.6) < 0):
                return
            self._try(0, self.subject.time_limit, index)

    def _ascend(self) -> None:
        size = 1
        while True:
            # What is slow even on the smallest input is start-up, and must be waited for.
            start = self.passed[1].result.cpu if self.passed else self.subject.time_limit
            result = self._try(size, 2 * (start + self.allowance)).result
            if result.verdict != Verdict.AC or size >= self.largest or self._left(0.6) < 0:
                return
            points = self._points()
            room = self.allowance / max(result.cpu - growth.start_up(points), 1e-6)
            window, step = growth.fit_window(points, growth.TIME), 2.0 if size < 64 else 4.0
            if len(window) > 1:
                (small, quick), (large, slow) = window[-2:]
                power = max(1.0, math.log(slow / quick) / math.log(large / small))
                step = min(step, room ** (1 / power))
            elif window:
                step = 1.5
            if room < 1.6 and len(points) > 2:
                return
            size = max(size + 1, int(size * step))
            size = self.largest if size * 1.15 > self.largest > 100 else min(size, self.largest)

    def _fill(self) -> None:
        """More sizes where the curve is, which for a steep one is a narrow range."""
        while self.passed and self._sound and self._left(0.7) > 0:
            points = self._points()
            window = growth.fit_window(points, growth.TIME)
            sizes = [size for size, _ in points][-len(window) - 1 :]
            below = not window or window[-1][1] * 4 < self.allowance
            if self.ceiling and below and self.ceiling > sizes[-1] * 1.02 + 1:
                gaps = [(sizes[-1], self.ceiling)]
            elif len(window) < _FITTED:
                gaps = [(a, b) for a, b in pairwise(sizes) if b > a * 1.1 and b > a + 1]
            else:
                return
            if not gaps:
                return
            low, high = max(gaps, key=lambda gap: gap[1] / gap[0])
            size = max(low + 1, math.isqrt(low * high))
            if size in self.passed or size == self.ceiling:
                return
            self._try(size, 2 * (growth.start_up(points) + self.allowance))

    def _repeat(self) -> None:
        """In passes over all sizes, so that a busy moment does not fall on one of them."""
        context, _, solution, _, _ = self.subject
        # With the largest size measured, nothing rests on the curve, and the search needs the time.
        share, passes = (0.7, 4) if self.largest in self.passed else (1.0, _PASSES)
        for _ in range(passes if self._sound else 0):
            for size, timed in sorted(self.passed.items()):
                if self.repeats[size] >= _PASSES or timed.result.wall > self._left(share):
                    continue
                self.repeats[size] += 1
                context.progress("Growth", 1 - self._left() / self.seconds, 1, f"n = {size:,}")
                built = self.subject.allowing(max(self.subject.time_limit, 2 * timed.result.cpu))
                again = context.executor.call(jobs.measure, built, solution, timed.input)
                self.passed[size] = timed._replace(result=jobs.least(timed.result, again))
                if self.passed[size].result.verdict != Verdict.AC:
                    self._failed(size, self.passed.pop(size))
                    return
        for size, timed in sorted(self.passed.items()):
            if timed.result.cpu > self.subject.time_limit:
                self._failed(size, timed)

    def _reach(self, deadline: float) -> None:
        """The largest size: to its end if that is affordable, or else until the time limit."""
        limit, left = self.subject.time_limit, deadline - time.monotonic()
        curve = self.growth(growth.TIME)
        expected = curve.at(self.largest) if curve else math.inf
        if 1.5 * expected < left / 2:
            allowance = max(limit, 1.5 * expected)
        elif self.failure and not limit < self.failure.result.cpu < _NARROWLY * limit:
            return
        else:
            allowance = min(limit, max(deadline - self.began, _ALWAYS_AFFORDABLE))
        timed = self._try(self.largest, allowance)
        if timed.result.verdict != Verdict.AC:
            self.stopped = timed.result
            return
        if limit < timed.result.cpu < _NARROWLY * limit:
            context, _, solution, _, _ = self.subject
            built = self.subject.allowing(allowance)
            again = context.executor.call(jobs.measure, built, solution, timed.input)
            if again.verdict == Verdict.AC:
                timed = timed._replace(result=jobs.least(timed.result, again))
                self.passed[self.largest] = timed
        if timed.result.cpu > limit:
            self._failed(self.largest, timed)

    @property
    def rungs(self) -> tuple[Rung, ...]:
        return tuple(
            Rung(size, timed.result.cpu, timed.result.memory, len(timed.input))
            for size, timed in sorted(self.passed.items())
        )

    def _points(self) -> list[tuple[int, float]]:
        return [(rung.size, rung.cpu) for rung in self.rungs]

    def growth(self, noise: growth.Noise) -> Growth | None:
        rungs = self.rungs
        lengths = [rung.input_size for rung in rungs]
        # Under a bound such as n*m <= 10^6, the input stops growing before n does.
        if rungs and max(lengths) > 1000:
            full = next(at for at, length in enumerate(lengths) if length > 0.8 * max(lengths))
            rungs = rungs[: full + 1] if rungs[-1].size > 2 * rungs[full].size else rungs
        if self.subject.scale.by == "seed" and rungs and rungs[-1].size < 16 * rungs[0].size:
            return None
        if noise is growth.MEMORY:
            return growth.fit([(rung.size, rung.memory) for rung in rungs], noise)
        points = [(rung.size, rung.cpu) for rung in rungs]
        fitted = growth.fit(points, noise)
        if (fitted and fitted.sizes) or self.largest in self.passed:
            return fitted
        # The time jumped from too small to measure to a time-out, so that run must be a point too.
        if rungs and self.ceiling and self.ceiling > rungs[-1].size:
            return growth.fit([*points, (self.ceiling, self.ceiling_cpu)], noise)
        return None

    def forecast(self) -> Forecast | None:
        if timed := self.passed.get(self.largest):
            return Forecast(timed.result.cpu, timed.result.memory, True)
        speed, space = self.growth(growth.TIME), self.growth(growth.MEMORY)
        # A curve that never left the floor says nothing of sizes that were not reached.
        if not speed or not speed.sizes:
            return None
        memory = space.at(self.largest) if space else self.rungs[-1].memory
        seen = self.stopped or TestResult("", Verdict.AC)
        return Forecast(max(speed.at(self.largest), seen.cpu), max(int(memory), seen.memory), False)
