"""One queue of everyone's tests, which a solution joins as soon as it is built.

Builds and tests share the cores, and never outnumber them, which would disturb the tests' times.
Builds get all but one, since each brings more work; tests get the rest.
"""

import contextlib
from collections import deque
from collections.abc import Callable, Iterator

from judge.engine.evaluate import evaluate
from judge.model.errors import ProblemError
from judge.model.problem import Test
from judge.model.results import TestResult
from judge.programs.executable import BuildRequest
from judge.workflows.context import Context
from judge.workflows.grade.builders import Builders
from judge.workflows.grade.graded_run import EVIDENCE, GradedRun, judge_error
from judge.workflows.problem.builds import BuildResult

# Gives the runs of the solutions that a finished build is for.
BeginRuns = Callable[[BuildRequest, BuildResult], list[GradedRun]]

_TICK = 0.1  # seconds


def build_and_judge(context: Context, requests: list[BuildRequest], begin: BeginRuns) -> None:
    with contextlib.closing(Builders(context, requests)) as builders:
        _Queue(context, builders, begin).run()


class _Queue:
    """The executor takes its jobs' arguments from it. Like a file that is still being written, it
    may have more after it has run out, and the executor asks again while it has a job running."""

    def __init__(self, context: Context, builders: Builders, begin: BeginRuns) -> None:
        self._context, self._builders, self._begin = context, builders, begin
        self._cores = context.pool.jobs
        self._reserved = 1 if context.executor.place in ("", "local") else 0  # cores, for tests
        self._waiting: deque[tuple[GradedRun, Test]] = deque()
        self._started: deque[tuple[GradedRun, Test]] = deque()
        self._queued = 0
        self._current: GradedRun | None = None  # the only one with results that are not saved

    def __iter__(self) -> Iterator[tuple[object, ...]]:
        return self

    def __next__(self) -> tuple[object, ...]:
        while self._waiting:
            run, test = self._waiting.popleft()
            if run.needs(test):
                self._started.append((run, test))
                return run.built, run.executable, test, EVIDENCE
        raise StopIteration

    def run(self) -> None:
        builds = self._builders.unfinished
        self._admit_built()
        while self._waiting or self._builders.unfinished:
            if self._waiting:
                self._judge_waiting()
            else:
                self._builders.start(self._cores)
                self._context.progress("Building", builds - self._builders.unfinished, builds)
                self._admit_built(_TICK)

    def _admit_built(self, seconds: float = 0) -> None:
        for request, code in self._builders.collect(seconds).items():
            for run in self._begin(request, code):
                self._waiting.extend((run, test) for test in run.to_run)
                self._queued += len(run.to_run)

    def _judge_waiting(self) -> None:
        """Until no test is waiting or running. Builds go on meanwhile."""
        pool, executor = self._context.pool, self._context.executor
        heartbeat = executor.heartbeat

        def tend_builds() -> None:
            self._admit_built()
            self._builders.start(self._cores - self._reserved)
            pool.jobs = max(1, self._cores - self._builders.running)
            heartbeat()

        executor.heartbeat = tend_builds
        try:
            tend_builds()
            with contextlib.closing(executor.map(evaluate, self)) as results:
                for result in results:
                    self._take(result)
        except ProblemError as error:  # it ends the other jobs too, so they are queued again
            self._take(judge_error(self._started[0][1], error))
            self._waiting.extendleft(reversed(self._started))
            self._started.clear()
        finally:
            executor.heartbeat, pool.jobs = heartbeat, self._cores
            if self._current:
                self._current.save()

    def _take(self, result: TestResult) -> None:
        run, test = self._started.popleft()
        if self._current and self._current is not run:
            self._current.save()
        self._current = run
        if run.needs(test):  # some were started before it was known that they would be skipped
            run.take(test, result)
        done = self._queued - len(self._waiting) - len(self._started)
        self._context.progress("Judging", done, self._queued, run.solution.name)
