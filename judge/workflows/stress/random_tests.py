"""Sends batches of random tests to the workers, until one fails."""

import contextlib
import itertools
import os
import sys
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Any

from judge.engine.built_problem import BuiltProblem
from judge.engine.jury.reference import Allowance, ReferenceBudget
from judge.inputs.draws.request import Request
from judge.model.results import FilterCounts
from judge.model.verdict import Verdict
from judge.programs.executable import Executable
from judge.workflows.context import Context
from judge.workflows.stress import jobs
from judge.workflows.stress.guide import Guide, Job
from judge.workflows.stress.jobs import BatchResult, Candidate
from judge.workflows.stress.schedule import Schedule
from judge.workflows.stress.tally import Tally

_BATCH_SECONDS, _LONGEST_BATCH = 0.08, 400
_HOPELESS = 5000  # inputs in a row of which none has passed the filter


def _random(
    built: BuiltProblem,
    solution: Executable,
    allowance: Allowance,
    deadline: float,
    search: bytes,
    requests: list[Request],
) -> tuple[BatchResult, None]:
    return jobs.judge_batch(built, solution, requests, allowance, deadline, None, search), None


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
        """`request` gives the tests by number."""
        self.context, self.label, self.request, self.reference = context, label, request, reference
        self.guide: Guide | None = None  # adds its own tests to each round
        self.kept_cold: frozenset[str] = frozenset()  # as in `BuiltProblem`
        self._batch_size = 1
        self._begin()

    def _begin(self) -> None:
        self.tally, self._schedule, self._name = Tally(), Schedule(self.request), os.urandom(8)
        self.requested = self.dropped = 0  # as in `BatchResult`
        self._rejected = 0  # by the filter, in a row
        self.filtered = FilterCounts()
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
        self.kept_cold |= built.kept_cold
        built = built._replace(kept_cold=self.kept_cold)
        tally, began, before = self.tally, time.monotonic(), self.tally.tests
        # With a filter, a request gives any number of tests.
        last = tests if tests and not built.filter else sys.maxsize
        reserve = None
        with contextlib.closing(self._batches(built, solution, seconds, last, pause)) as results:
            for batch in results:
                if self._quick_runs_differed(batch):
                    results.close()
                    self._begin()
                    return self.first_failure(built, solution, seconds, tests, pause)
                skipped = False
                self.requested += batch.requested
                self.dropped += batch.dropped
                self.filtered = self.filtered.plus(batch.filtered)
                for run in batch.unanswered:
                    self.reference.add(run)
                for test in batch.tests:
                    if tally.tests == tests:
                        return reserve
                    skipped = not self.reference.allowance.offers(test.reference)
                    self.reference.add(test.reference)
                    if batch.requested:
                        self._schedule.add(test)
                    tally.add(test)
                # With one worker, the reference would have skipped this input. The failure is
                # real, but it waits for want of another, so that any -j gives the same result.
                if batch.failed and skipped and batch.failed.result.verdict == Verdict.WA:
                    reserve = reserve or batch.failed
                elif batch.failed:
                    return batch.failed
                tried = batch.filtered.drawn + batch.filtered.edits
                rejected = self._rejected = 0 if batch.tests else self._rejected + tried
                if rejected > _HOPELESS and tally.tests:
                    self.context.warn(
                        f"stopped early: the filter passed none of the last {rejected:,} inputs"
                    )
                if tally.tests == tests or rejected > _HOPELESS:
                    return reserve
                elapsed = time.monotonic() - began
                done, total = (tally.tests, tests) if tests else (elapsed, seconds)
                detail = f"{tally.tests:,} tests, {(tally.tests - before) / elapsed:,.0f}/s"
                self.context.progress(self.label, done, total, detail)
        return reserve

    def _quick_runs_differed(self, batch: BatchResult) -> bool:
        """Then no earlier pass counts, and the search begins again."""
        for fallback in batch.fallbacks:
            self.context.detail(fallback.message)
        keys = {fallback.key for fallback in batch.fallbacks if fallback.differed} - self.kept_cold
        self.kept_cold |= keys
        return bool(keys)

    def _batches(
        self,
        built: BuiltProblem,
        solution: Executable,
        seconds: float,
        last: int,
        pause: Callable[[], bool],
    ) -> Generator[BatchResult, None, None]:
        """In order, up to request `last`. A search gets its first test even with no time."""
        deadline = time.time() + seconds

        def arguments(planned: Iterable[Job]) -> Iterator[tuple[object, ...]]:
            for number, (job, own) in enumerate(planned):
                is_first = not number and not self.requested
                if time.time() > deadline and not is_first:
                    return
                generous = Allowance(max(2, built.limits.time))
                allowance = generous if is_first else self.reference.allowance
                yield job, built, solution, allowance, deadline, self._name, *own

        while self.requested < last and (time.time() < deadline or not self.requested):
            start = self.requested
            requests = self._schedule.rest_of_round(built, start)
            is_new = self._schedule.round_begins_at(start)
            guided = self.guide.jobs(len(requests)) if self.guide and is_new else []
            lead, requests = self.guide.random_lead if self.guide else 0, requests[: last - start]
            early, late = map(self._random_jobs, (requests[:lead], requests[lead:]))
            planned = itertools.chain(early, guided, late)
            with contextlib.closing(self.context.executor.map(_run, arguments(planned))) as results:
                for batch, outcome in results:
                    if outcome is None:
                        fitting = int(_BATCH_SECONDS * batch.requested / max(batch.seconds, 1e-4))
                        self._batch_size = max(
                            1, min(fitting, 2 * self._batch_size, _LONGEST_BATCH)
                        )
                    elif self.guide:
                        self.guide.add(outcome)
                    yield batch
            if self.is_exhaustive or pause():
                return

    def _random_jobs(self, requests: list[Request]) -> Iterator[Job]:
        at = 0
        while at < len(requests):
            share = (len(requests) - at) // (2 * self.context.executor.jobs)
            size = min(self._batch_size, max(4, share))
            if requests[at].size is None:
                size = 1
            yield _random, (requests[at : at + size],)
            at += size
