"""Judges many solutions on many tests: `run`, `grade` and `verify` all come through here."""

from collections import deque
from collections.abc import Generator, Iterator, Sequence
from typing import Literal

from judge.engine import runner
from judge.engine.built_problem import BuiltProblem
from judge.engine.evaluate import evaluate
from judge.engine.scoring import is_listed_as_slow
from judge.engine.screen import screen
from judge.engine.verdict import of_error
from judge.engine.workers.executor import Executor, Task
from judge.model.errors import ProblemError
from judge.model.problem import Test
from judge.model.results import Fallback, TestResult
from judge.programs.executable import Executable
from judge.workflows.context import Context
from judge.workflows.judging.solution_run import SolutionRun

_Reply = tuple[TestResult, tuple[Fallback, ...]]
# Each worker stays with one solution, so that a slow one holds up no other; or solutions take
# turns, so that each meets the same machine and all are equally far at any moment.
Order = Literal["side by side", "in turns"]


def judge_all(
    context: Context,
    runs: Sequence[SolutionRun],
    order: Order = "side by side",
    arrivals: Iterator[Sequence[SolutionRun]] | None = None,
) -> Generator[tuple[SolutionRun, Test], None, None]:
    """Judges the tests that each run has queued, and yields each once the run has its result.

    `arrivals` is asked now and then for more runs, until it ends. It must not wait for any.
    """
    executor, lanes = context.executor, [_Lane(run) for run in runs]
    if order == "side by side":  # the longest go first, so that the workers finish together
        lanes.sort(key=lambda lane: not is_listed_as_slow(lane.run.rules))
    finished = 0
    try:
        while lanes or arrivals:
            for lane in lanes:
                for test in lane.take_results(executor):
                    finished += 1
                    yield lane.run, test
                    _show_progress(context, lanes, lane.run, finished)
            _start_tests(executor, lanes, order)
            lanes = [lane for lane in lanes if lane.started or lane.run.queued]
            if arrivals and (new := next(arrivals, None)) is None:
                arrivals = None
            elif arrivals and new:
                lanes += map(_Lane, new)
            elif lanes or arrivals:
                executor.wait()
    finally:
        executor.abandon(task for lane in lanes for _, task in lane.started)


class _Lane:
    """One run's tests that have been started. Its results are taken in that order, so that which
    tests are skipped does not depend on the number of workers."""

    def __init__(self, run: SolutionRun) -> None:
        self.run = run
        self.started = deque[tuple[Test, Task[_Reply]]]()

    def can_start(self) -> bool:
        """A test waits for the result of one that it is linked to."""
        run, test = self.run, self.run.queued[0]
        waits = test.link and any(other.link == test.link for other, _ in self.started)
        return not waits or run.linked_result(test) is not None

    def start_next(self, executor: Executor) -> None:
        run, test = self.run, self.run.queued.popleft()
        if run.needs(test) and (result := run.linked_result(test)):
            self.started.append((test, task := Task(_judge, ())))
            task.succeed((result, ()))
        elif run.needs(test):
            arguments = run.built_for(test), run.executable, test, *run.how_to_judge(test)
            self.started.append((test, executor.submit(_judge, *arguments)))

    def take_results(self, executor: Executor) -> Iterator[Test]:
        run, started = self.run, self.started
        # Some were started before it was known that they would be skipped.
        while started and (started[0][1].done or not run.needs(started[0][0])):
            test, task = started.popleft()
            if not run.needs(test):
                executor.abandon([task])
                continue
            try:
                result, fallbacks = task.result()
            except ProblemError as error:
                result, fallbacks = of_error(test.name, ProblemError(error.reason)), ()
            if run.screens and fallbacks and fallbacks[0].differed:
                executor.abandon(task for _, task in started)
                run.begin_again_cold([test, *(later for later, _ in started)], fallbacks[0])
                started.clear()
            else:
                run.take(test, result)
                yield test


def _start_tests(executor: Executor, lanes: list[_Lane], order: Order) -> None:
    def lead(lane: _Lane) -> int:
        return len(lane.started) + (len(lane.run.results) if order == "in turns" else 0)

    most = executor.most_ahead(_judge)
    while executor.has_room(_judge):
        ready = [lane for lane in lanes if lane.run.queued and len(lane.started) < most]
        ready = [lane for lane in ready if lane.can_start()]
        if not ready:
            return
        min(ready, key=lead).start_next(executor)


def _show_progress(context: Context, lanes: list[_Lane], run: SolutionRun, finished: int) -> None:
    left = sum(len(lane.run.queued) + len(lane.started) for lane in lanes)
    failed = f"{run.failures} failed" if run.failures else ""
    context.progress(run.solution.name, finished, finished + left, failed)


def _judge(
    built: BuiltProblem, solution: Executable, test: Test, screens: bool, keep: int, always: bool
) -> _Reply:
    result = (screen if screens else evaluate)(built, solution, test, keep, always)
    return result, runner.fallbacks(solution)


def finish_all(
    context: Context, runs: Sequence[tuple[SolutionRun, Sequence[Test]]]
) -> Generator[tuple[SolutionRun, Test], None, None]:
    """Each comes with all its tests, and is judged on those that its result still needs: one that
    was skipped may have joined another subtask since, or may yet show a required verdict."""
    for run, tests in runs:
        run.queue(tests)
    yield from judge_all(context, [run for run, _ in runs])
    for run, tests in runs:
        run.queue_owed(tests)
    yield from judge_all(context, [run for run, _ in runs])
