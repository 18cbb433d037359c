"""Runs a failure again where this machine, or a limit that nobody stated, may be to blame."""

from __future__ import annotations

from judge.engine.built_problem import BuiltProblem
from judge.engine.evaluate import evaluate
from judge.model.caps import MIB
from judge.model.outcome import Doubt
from judge.model.problem import Problem, Test
from judge.model.results import TestResult
from judge.model.verdict import Verdict
from judge.programs.executable import Executable
from judge.workflows.context import Context

# Few problems allow more.
_GENEROUS_SECONDS, _GENEROUS_MEMORY = 5.0, 1024 * MIB


def with_second_look(
    context: Context,
    problem: Problem,
    built: BuiltProblem,
    solution: Executable,
    test: Test,
    result: TestResult,
) -> TestResult:
    """With its doubt, if it has one."""
    if result.doubt:
        return result
    assumed, limits = problem.assumed_limits, built.limits
    broken = {Verdict.TLE: "time", Verdict.MLE: "memory"}.get(result.verdict)
    if broken not in assumed:
        return result
    generous = limits._replace(
        time=_GENEROUS_SECONDS if "time" in assumed else limits.time,
        memory=_GENEROUS_MEMORY if "memory" in assumed else limits.memory,
    )
    context.progress(f"Trying a higher {broken} limit")
    again = context.executor.call(evaluate, built._replace(limits=generous), solution, test, 0)
    if again.verdict != Verdict.AC and not again.doubt:
        return result
    option = f"-t {generous.time:g}s" if broken == "time" else f"-m {generous.memory // MIB}MiB"
    message = f"the statement gives no {broken} limit, and it passes with {option}"
    remedy = context.retyping.with_option(f"{option}  # or the real limit")
    return result._replace(doubt=Doubt("limit", message, remedy))
