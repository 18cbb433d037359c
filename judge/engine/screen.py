"""Screens a solution with quick starts, and lets cold ones decide.

A quick run stands only if it passed and stayed far from its limits. Anything else is run again.
"""

from collections.abc import Iterator, Sequence

from judge.checking import compare
from judge.engine import runner
from judge.engine.built_problem import BuiltProblem
from judge.engine.evaluate import EXCERPT, evaluate, result_of
from judge.engine.referee.live import LiveRuns
from judge.engine.runner import RunSpec
from judge.model.problem import Comparison, Limits, Test
from judge.model.results import Execution, TestResult
from judge.model.verdict import TIMEOUTS, Verdict
from judge.programs.executable import Executable

TEST_NAME = "stress"


def screen(
    built: BuiltProblem, solution: Executable, test: Test, keep: int = EXCERPT, always: bool = False
) -> TestResult:
    """What `evaluate` gives, sooner."""

    def judge(quick: bool) -> TestResult:
        allowed = _with_half_the_time(built) if quick else built
        return result_of(LiveRuns(allowed, solution, test, quick=quick), keep, always)

    result, was_quick = runner.judge_quickly(_spec(built, solution), judge)
    return _confirmed(built, solution, test, result, keep, always) if was_quick else result


def screen_many(
    built: BuiltProblem,
    solution: Executable,
    answered: Sequence[tuple[bytes, bytes | None]],
    keep: int,
    confirms: bool = True,
) -> Iterator[TestResult]:
    """For inputs with the reference's answers. Unless it `confirms`, a failure may come from a
    quick start."""
    allowed = _with_half_the_time(built) if confirms else built
    spec, args = _spec(allowed, solution), solution.request.source.args
    in_bulk = [built.is_plain and runner.is_quick(spec, input) for input, _ in answered]
    calls = [(args, input) for (input, _), bulk in zip(answered, in_bulk) if bulk]
    executions = runner.run_solution(spec, calls)
    limits, comparison = solution.limits(built.limits), _only_comparison(built)
    for (input, answer), bulk in zip(answered, in_bulk):
        execution = next(executions) if bulk else None
        if execution and comparison and _plainly_passes(execution, answer, comparison, limits):
            cpu, wall, memory = execution.usage[:3]
            yield TestResult(TEST_NAME, Verdict.AC, "", cpu, wall, memory, 1.0, None, len(input))
            continue
        test = Test(TEST_NAME, input, answer, verbatim=True, trusted=True, made_up=True)
        if execution:
            result = result_of(LiveRuns(allowed, solution, test, finished=execution), keep)
            yield _confirmed(built, solution, test, result, keep) if confirms else result
        elif built.is_plain:
            yield evaluate(built, solution, test, keep)
        elif confirms:
            yield screen(built, solution, test, keep)
        else:
            yield result_of(LiveRuns(built, solution, test, quick=True), keep)


def _spec(built: BuiltProblem, solution: Executable) -> RunSpec:
    cold = solution.key in built.distrusted
    return RunSpec(solution, solution.limits(built.limits), built.hidden, cold=cold)


def _with_half_the_time(built: BuiltProblem) -> BuiltProblem:
    """A quick run that takes longer will not stand."""
    return built.with_time(built.limits.time / 2)


def _is_far_from(limits: Limits, cpu: float, memory: int) -> bool:
    return cpu <= limits.time / 2 and memory <= limits.memory / 2


def _only_comparison(built: BuiltProblem) -> Comparison | None:
    only = built.checkers[0] if len(built.checkers) == 1 else None
    return only if isinstance(only, Comparison) else None


def _plainly_passes(
    execution: Execution, answer: bytes | None, comparison: Comparison, limits: Limits
) -> bool:
    """Most tests of a search end here, as the referee would take longer than their runs did."""
    usage, output = execution
    if answer is None or usage.status or usage.stopped:
        return False
    return _is_far_from(limits, usage.cpu, usage.memory) and compare.agree(
        *comparison, output, answer
    )


def _confirmed(
    built: BuiltProblem,
    solution: Executable,
    test: Test,
    quick: TestResult,
    keep: int,
    always: bool = False,
) -> TestResult:
    limits = solution.limits(built.limits)
    if quick.verdict == Verdict.AC and _is_far_from(limits, quick.cpu, quick.memory):
        return quick
    if quick.doubt and built.sure_only and quick.verdict not in TIMEOUTS:
        return quick
    cold = evaluate(built, solution, test, keep, always)
    judgements = {runner.observed(result).result for result in (quick, cold)}
    if len(judgements - {None}) > 1:
        runner.distrust(solution)
    return cold
