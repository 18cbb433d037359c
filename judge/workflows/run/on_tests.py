"""`judge run`: solutions against a problem's tests."""

import contextlib
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import NamedTuple

from judge.engine import scoring
from judge.engine.built_problem import BuiltProblem
from judge.model import shell
from judge.model.errors import ConfigError, MissingToolchain, ProblemError
from judge.model.problem import Problem, Test
from judge.model.results import RunResult, SolutionResult
from judge.model.verdict import Verdict
from judge.workflows.context import Context
from judge.workflows.events import Judged
from judge.workflows.judging.queue import Order, finish_all, judge_all
from judge.workflows.judging.solution_run import SolutionRun
from judge.workflows.judging.testset import TestSet
from judge.workflows.problem.builds import with_included_files
from judge.workflows.problem.options import Options
from judge.workflows.problem.prepare import needed_roles, prepare
from judge.workflows.problem.target import Target
from judge.workflows.problem.time_limit import with_time_limit

Show = Callable[[Judged], None] | None


class Selection(NamedTuple):
    tests: Sequence[str] = ()
    subtasks: Sequence[str] = ()
    every_test: bool = False  # even after several time-outs
    first: str | None = None  # a test to run before the others
    verbose: bool = False  # every test's output is wanted


class Interrupted(KeyboardInterrupt):
    """Ctrl-C still gives the results so far."""

    def __init__(self, so_far: RunResult) -> None:
        self.so_far = so_far


class CutShort(ConfigError):
    """The same for an error, such as the loss of a cluster."""

    so_far: RunResult


def run(
    context: Context, target: Target, options: Options, selection: Selection, show: Show = None
) -> RunResult:
    """`show` gets the results that a person should see at once."""
    if not target.judged:
        name = target.problem.name
        example = shell.command("judge", "run", name, "my.cpp")
        raise ConfigError(f"{name} lists no solutions; name one: {example}")
    try:
        return _run(context, target, options, selection, show)
    except ProblemError as error:
        broken = (
            SolutionResult(s.name, Verdict.JE, False, message=str(error)) for s in target.judged
        )
        return RunResult(
            target.problem.name, target.problem.limits, tuple(broken), error=str(error)
        )


def _run(
    context: Context, target: Target, options: Options, selection: Selection, show: Show
) -> RunResult:
    problem = target.problem
    prepared = prepare(
        context, problem, target.judged, options, needed_roles(problem), spare_reference=True
    )
    missing = [one for one in prepared.solutions if isinstance(one, MissingToolchain)]
    if missing and target.solutions:
        raise missing[0]
    if len(missing) == len(prepared.solutions):
        raise MissingToolchain(f"no solution can run: {missing[0]}")
    names, subtasks = selection.tests, selection.subtasks
    test_set = TestSet(context, problem, prepared, options.seed, names=names, subtasks=subtasks)
    test_set.require_answers()
    built = with_time_limit(context, problem, prepared.built, problem.tests)
    runs = [
        SolutionRun(
            context,
            built,
            solution,
            compiled,
            partial=bool(names or subtasks),
            every_test=selection.every_test or bool(problem.objective),
            verbose=selection.verbose or (bool(names) and len(test_set.planned_names) == 1),
            # Scores may vary by chance, so no audit could vouch for a quick start.
            screens=not problem.objective,
            problem=problem,
            built_for=test_set.built_for,
        )
        for solution, compiled in zip(target.judged, prepared.solutions)
    ]
    running = [one for one in runs if one.executable]
    judging = _Judging(context, problem, running, show, given=bool(target.solutions))
    scored = None
    if problem.objective and running:
        from judge.workflows.run.scored import ScoredRun

        scored = ScoredRun(context, problem, built, running)

    def result(tests: list[Test]) -> RunResult:
        plain = _result(problem, built, test_set, runs, tests)._replace(
            doubts=tuple(context.doubts)
        )
        return scored.with_scoreboard(plain) if scored else plain

    if not running:
        return result([])
    try:
        if selection.first and selection.first in test_set.planned_names:
            first = TestSet(context, problem, prepared, options.seed, names=[selection.first])
            list(judging.judge(next(first.stages(), [])))
            for one in (one for run in running for one in run.results.values()):
                context.note(f"{one.name}, which failed last time: {one.verdict}")
        if scored:
            scored.judge(test_set, judging.judge)
        else:
            judging.judge_in_stages(test_set)
    except (KeyboardInterrupt, ConfigError) as stop:
        # Scores are compared only on the tests that every solution has finished.
        enough = all if scored else any
        done = [test for test in test_set.tests if enough(test.name in r.results for r in running)]
        if not done:
            raise
        so_far = result(done)._replace(interrupted=True)
        if isinstance(stop, KeyboardInterrupt):
            raise Interrupted(so_far) from None
        if not scored:
            raise
        error = CutShort(str(stop))
        error.so_far = so_far
        raise error from None
    return result(test_set.tests)


def _result(
    problem: Problem,
    built: BuiltProblem,
    test_set: TestSet,
    runs: list[SolutionRun],
    tests: list[Test],
) -> RunResult:
    # A broken problem ends the run, and leaves the other solutions with no verdict to report.
    runs = [one for one in runs if one.broken] or runs
    results = [one.result(with_included_files(problem, one.solution, tests)) for one in runs]
    return RunResult(
        problem.name,
        built.limits,
        tuple(_without_partial_passes(result, test_set) for result in results),
        test_names=tuple(test.name for test in tests) or tuple(test_set.planned_names),
        subtasks=built.subtasks,
        error=next((one.message for one in results if one.verdict == Verdict.JE), ""),
        unread=problem.stated_caveats.sentences,
    )


def _without_partial_passes(result: SolutionResult, test_set: TestSet) -> SolutionResult:
    """Some of a subtask's tests can fail it, but cannot pass it."""
    subtasks = tuple(
        subtask._replace(verdict=None, score=0.0)
        if subtask.verdict == Verdict.AC and not test_set.has_all_of(subtask.name)
        else subtask
        for subtask in result.subtasks
    )
    return result._replace(subtasks=subtasks)


class _Judging(NamedTuple):
    context: Context
    problem: Problem
    runs: list[SolutionRun]  # of the solutions that were built
    show: Show
    given: bool  # their first failures are shown even if they were expected

    def judge(self, tests: Sequence[Test]) -> Iterator[Test]:
        """Yields a test whenever a solution has its result."""
        for run in self.runs:
            run.queue(with_included_files(self.problem, run.solution, tests))
        order: Order = "in turns" if self.problem.objective else "side by side"
        return self._shown(judge_all(self.context, self.runs, order))

    def judge_in_stages(self, test_set: TestSet) -> None:
        for stage in test_set.stages():
            list(self.judge(stage))
            if any(run.broken for run in self.runs):
                return
            if all(run.lost for run in self.runs):
                test_set.hurry()
        tests = test_set.tests
        runs = [(run, with_included_files(self.problem, run.solution, tests)) for run in self.runs]
        list(self._shown(finish_all(self.context, runs)))

    def _shown(self, judged: Generator[tuple[SolutionRun, Test], None, None]) -> Iterator[Test]:
        with contextlib.closing(judged):
            for run, test in judged:
                if run.broken:
                    return
                self._show(run, test)
                yield test

    def _show(self, run: SolutionRun, test: Test) -> None:
        result = run.results[test.name]
        failed, in_full = result.verdict != Verdict.AC, run.shows_output(test)
        unexpected = not scoring.allows(run.rules, result.verdict, test.subtasks)
        is_first = (run.failures if result.doubt else run.sure_failures) == 1
        first_failure = failed and is_first and (self.given or unexpected)
        if not self.show or not run.executable:
            return
        if first_failure:
            from judge.workflows.explain.failing_case import with_failing_case

            result = with_failing_case(
                self.context, run.built_for(test), run.executable, test, result
            )
            run.results[test.name] = result
        if first_failure or run.verbose or (in_full and not failed):
            self.show(Judged(run.solution.name, result, first_failure, in_full))
