"""Sends rounds of tests to the workers, in batches, until one fails."""

import contextlib
import itertools
import os
import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Any

from judge.engine.built_problem import BuiltProblem
from judge.engine.jury.reference import Allowance, ReferenceBudget
from judge.inputs.draws.request import FIRST_LARGEST, Request
from judge.model.results import FilterCounts
from judge.model.verdict import Verdict
from judge.programs.executable import Executable
from judge.workflows.context import Context
from judge.workflows.stress import capacity
from judge.workflows.stress.batch import BatchResult, BatchSetting, Collected, judge_batch
from judge.workflows.stress.candidate import Candidate
from judge.workflows.stress.guide import Guide, Step
from judge.workflows.stress.holding import Holding
from judge.workflows.stress.schedule import Schedule
from judge.workflows.stress.steering import Steering, Walked, walk
from judge.workflows.stress.tally import Tally

_BATCH_SECONDS, _LONGEST_BATCH = 0.08, 1000
_SMALL = 100  # as a request's size
_HOPELESS = 5000  # inputs in a row of which none has passed the filter


def small(request: Request) -> Request:
    is_large = request.size is None or request.size > _SMALL
    return request._replace(size=_SMALL, goal=None) if is_large else request


def _random(setting: BatchSetting, requests: list[Request]) -> tuple[BatchResult, None]:
    return judge_batch(setting, requests), None


def _run(job: Callable[..., tuple[BatchResult, Any]], *args: object) -> tuple[BatchResult, Any]:
    return job(*args)


class RandomTests:
    def __init__(
        self,
        context: Context,
        label: str,
        request: Callable[[int], Request],
        reference: ReferenceBudget,
    ) -> None:
        """`request` gives the tests by number. With no `label`, the caller shows the progress."""
        self.context, self.label, self.request, self.reference = context, label, request, reference
        self.guide: Guide | None = None  # adds its own tests to each round
        self.distrusted: frozenset[str] = frozenset()  # as in `BuiltProblem`
        self.holding: Holding | None = None
        self.collected: list[Collected] | None = None  # if it is a list, it gets what passes
        self._measurements = 0
        self._batch_size = 1
        self._longest_batch = 0.0  # seconds
        self._begin()

    def _begin(self) -> None:
        self.tally, self._schedule, self._name = Tally(), Schedule(self.request), os.urandom(8)
        self.requested = self.dropped = 0  # as in `BatchResult`
        self._rejected = 0  # by the filter, in a row
        self.filtered = FilterCounts()
        # The lengths of the rounds that went ahead while the guide was waiting for its builds.
        self._unguided = deque[int]()
        self.steering = Steering(self.request(0)._replace(small_draws=False))
        if self.guide:
            self.guide.begin()

    @property
    def is_exhaustive(self) -> bool:
        return bool(self.guide and self.guide.exhaustion.complete)

    def is_over(self, tests: int | None) -> bool:
        """Whether more time would be of no use."""
        return self.is_exhaustive or self.tally.tests == tests or self._rejected > _HOPELESS

    def first_failure(
        self,
        built: BuiltProblem,
        solution: Executable,
        seconds: float,
        tests: int | None,
        pause: Callable[[], bool] = lambda: False,
    ) -> Candidate | None:
        """Goes on from the last call, for `seconds` more, or until there have been `tests`, or
        until `pause` holds at the end of a round."""
        self.distrusted |= built.distrusted
        built = built.distrusting(self.distrusted)
        setting = BatchSetting(built, solution, Allowance(0), time.time() + seconds, self._name)
        setting = setting._replace(collects=self.collected is not None)
        failed = self._failure_in(self._rounds(setting, tests, pause), seconds, tests)
        if failed and self.distrusted == built.distrusted:
            # So that a seed finds the same failure however long the builds take.
            failed = self._failure_in(self._guide_catching_up(setting), seconds, None) or failed
        if self.distrusted != built.distrusted:  # no earlier pass counts
            self._begin()
            return self.first_failure(built, solution, seconds, tests, pause)
        return failed

    def _failure_in(
        self, batches: Generator[BatchResult, None, None], seconds: float, tests: int | None
    ) -> Candidate | None:
        tally, began, before = self.tally, time.monotonic(), self.tally.tests
        reserve = None
        with contextlib.closing(batches):
            for batch in batches:
                if self._quick_runs_differed(batch):
                    return None
                if tests and tally.tests + len(batch.tests) > tests:
                    batch = batch._replace(tests=batch.tests[: tests - tally.tests], failed=None)
                skipped = self._count(batch)
                # With one worker, the reference would have skipped this input. The failure is
                # real, but it waits for want of another, so that any -j gives the same result.
                if batch.failed and skipped and batch.failed.result.verdict == Verdict.WA:
                    reserve = reserve or batch.failed
                elif batch.failed:
                    return batch.failed
                if self._rejected > _HOPELESS and tally.tests:
                    self.context.warn(
                        f"stopped early: the filter passed none of the last {self._rejected:,} "
                        "inputs"
                    )
                if tally.tests == tests or self._rejected > _HOPELESS:
                    break
                elapsed = time.monotonic() - began
                done, total = (tally.tests, tests) if tests else (elapsed, seconds)
                detail = f"{tally.tests:,} tests, {(tally.tests - before) / elapsed:,.0f}/s"
                if self.label:
                    self.context.progress(self.label, done, total, detail)
        return reserve

    def _count(self, batch: BatchResult) -> bool:
        """Whether the reference, by what was known before it, would have skipped the last test."""
        self.requested += batch.requested
        self.dropped += batch.dropped
        if self.collected is not None:
            self.collected += batch.collected
        self.filtered = self.filtered.plus(batch.filtered)
        tried = batch.filtered.drawn + batch.filtered.edits
        self._rejected = 0 if batch.tests else self._rejected + tried
        for run in batch.unanswered:
            self.reference.add(run)
        if batch.requested:
            self.steering.add(batch.tests)
        allowance = self.reference.allowance
        for test in batch.tests:
            allowance = self.reference.allowance
            self.reference.add(test.reference)
            if batch.requested:
                self._schedule.add(test)
            self.tally.add(test)
        return bool(batch.tests) and not allowance.offers(batch.tests[-1].reference)

    def _quick_runs_differed(self, batch: BatchResult) -> bool:
        for fallback in batch.fallbacks:
            self.context.detail(fallback.message)
        keys = {fallback.key for fallback in batch.fallbacks if fallback.differed} - self.distrusted
        self.distrusted |= keys
        return bool(keys)

    def _rounds(
        self, setting: BatchSetting, tests: int | None, pause: Callable[[], bool]
    ) -> Generator[BatchResult, None, None]:
        """A search gets its first test even with no time."""
        guide, unguided = self.guide, self._unguided
        # With a filter, a request gives any number of tests.
        last = tests if tests and not setting.built.filter else sys.maxsize
        while self.requested < last and (time.time() < setting.deadline or not self.requested):
            if guide and unguided and guide.is_ready:
                yield from self._results(setting, guide.steps(unguided.popleft()))
            else:
                start, guided = self.requested, []
                if guide:
                    self._measure(guide, setting)
                requests = self._schedule.rest_of_round(setting.built, start, self.holding)
                if guide and self._schedule.round_begins_at(start):
                    if not unguided and (guide.is_ready or tests):
                        guided = guide.steps(len(requests))
                    else:
                        unguided.append(len(requests))
                    if setting.built.takes_size:
                        walks = self.steering.walks(requests, self.holding)
                        guided = [*guided, *((walk, (one,)) for one in walks)]
                lead, requests = guide.random_lead if guide else 0, requests[: last - start]
                early, late = (
                    self._random_steps(part, setting.deadline)
                    for part in (requests[:lead], requests[lead:])
                )
                yield from self._results(setting, itertools.chain(early, guided, late))
            if self.is_exhaustive or pause():
                return

    def _measure(self, guide: Guide, setting: BatchSetting) -> None:
        """What the reference bears. The slow part waits a round, so that an easy bug need not."""
        context, built, deadline = self.context, setting.built, setting.deadline
        if not self._measurements and built.reference and built.takes_size:
            self._measurements = 1
            quick = capacity.measure(context, built, guide.plain, deadline)
            self.holding = Holding(built, quick) if quick.boxes else None
        elif self._measurements == 1 and self.holding and self.requested >= FIRST_LARGEST:
            self._measurements, quick = 2, self.holding.quick
            stretched = capacity.stretch(context, built, guide.plain, quick, deadline)
            self.holding = Holding(built, quick, stretched.boxes)
        else:
            return
        guide.holding = self.holding
        only_held = bool(self.holding and self.holding.is_whole_story)
        self.reference.allowance = self.reference.allowance._replace(only_held=only_held)

    def _guide_catching_up(self, setting: BatchSetting) -> Generator[BatchResult, None, None]:
        while self.guide and self._unguided and time.time() < setting.deadline:
            yield from self._results(setting, self.guide.steps(self._unguided.popleft()))

    def _results(
        self, setting: BatchSetting, steps: Iterable[Step]
    ) -> Generator[BatchResult, None, None]:
        def arguments() -> Iterator[tuple[object, ...]]:
            for number, (job, own) in enumerate(steps):
                is_first = not number and not self.requested
                if time.time() > setting.deadline and not is_first:
                    return
                allowance = self.reference.allowance
                if is_first:
                    seconds = max(2, setting.built.limits.time)
                    allowance = Allowance(seconds, only_held=allowance.only_held)
                yield job, setting._replace(allowance=allowance), *own

        with contextlib.closing(self.context.executor.map(_run, arguments())) as results:
            for batch, findings in results:
                if findings is None:
                    self._longest_batch = max(self._longest_batch, batch.seconds)
                    fitting = int(_BATCH_SECONDS * batch.requested / max(batch.seconds, 1e-4))
                    self._batch_size = max(1, min(fitting, 2 * self._batch_size, _LONGEST_BATCH))
                elif isinstance(findings, Walked):
                    self.steering.keep(findings)
                elif self.guide:
                    self.guide.add(findings)
                yield batch

    def _random_steps(self, requests: list[Request], deadline: float) -> Iterator[Step]:
        at = 0
        while at < len(requests):
            share = (len(requests) - at) // (2 * self.context.executor.jobs)
            size = min(self._batch_size, max(4, share))
            if requests[at].size is None:
                size = 1
            batch = requests[at : at + size]
            if self.requested > FIRST_LARGEST and time.time() + self._longest_batch > deadline:
                batch = list(map(small, batch))  # a large one would end late
            yield _random, (batch,)
            at += size
