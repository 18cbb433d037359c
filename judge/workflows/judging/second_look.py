"""Runs a failure again where the reference, this machine or an unstated limit may be to blame."""

from __future__ import annotations

from judge.engine.built_problem import BuiltProblem
from judge.engine.evaluate import evaluate
from judge.engine.jury import reference
from judge.model import files
from judge.model.caps import MIB
from judge.model.outcome import Doubt
from judge.model.problem import Problem, Test
from judge.model.results import TestResult
from judge.model.units import show_time
from judge.model.verdict import Verdict
from judge.programs.executable import Executable
from judge.programs.folders import needs_cpython
from judge.workflows.context import Context
from judge.workflows.problem.builds import build_all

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
    if result.verdict == Verdict.WA and test.trusted and not built.custom_checker:
        _ask_the_reference_again(context, built, test)
    subject = context, problem, built, solution, test, result
    return result._replace(doubt=_about_cpython(*subject) or _about_limits(*subject))


def _ask_the_reference_again(context: Context, built: BuiltProblem, test: Test) -> None:
    """A reference that reads an unset variable, for one, may answer differently each time."""
    allowance = reference.Allowance(built.limits.time)
    again, _ = context.executor.call(reference.ask, built, test, allowance, True)
    answers = [one for one in (test.read_answer(), again) if one is not None]
    reference.require_agreement(built, test.read_input(), answers)


def _about_cpython(
    context: Context,
    problem: Problem,
    built: BuiltProblem,
    solution: Executable,
    test: Test,
    result: TestResult,
) -> Doubt | None:
    """Online judges offer PyPy, and a file does not say which Python it is for. Whoever names the
    language, or gives it a command or more time, has chosen."""
    request = solution.request
    chosen = request.source.language or any(own.name == "python" for own in request.languages)
    if result.verdict != Verdict.TLE or solution.language.name != "python" or chosen:
        return None
    if not solution.path.is_file() or needs_cpython(solution.path):
        return None
    names_pypy = b"pypy" in files.read(solution.path).lower()
    if not (names_pypy or problem.has_statement or problem.url):
        return None
    remedy = context.retyping.with_option("--language pypy")
    (pypy,) = build_all(
        context, [request._replace(source=request.source._replace(language="pypy"))]
    )
    if not isinstance(pypy, Executable):
        message = "it is written for PyPy, and this machine has only CPython"
        return Doubt("toolchain", message, "install pypy3") if names_pypy else None
    context.progress("Trying PyPy")
    again = context.executor.call(evaluate, _generous(problem, built), pypy, test, 0)
    if again.verdict != Verdict.AC and not again.doubt:
        return None
    message = f"it is too slow under CPython, but takes {show_time(again.cpu)} under PyPy"
    return Doubt("toolchain", message, remedy)


def _about_limits(
    context: Context,
    problem: Problem,
    built: BuiltProblem,
    solution: Executable,
    test: Test,
    result: TestResult,
) -> Doubt | None:
    broken = {Verdict.TLE: "time", Verdict.MLE: "memory"}.get(result.verdict)
    if broken not in problem.assumed_limits:
        return None
    built = _generous(problem, built)
    generous = built.limits
    context.progress(f"Trying a higher {broken} limit")
    again = context.executor.call(evaluate, built, solution, test, 0)
    if again.verdict != Verdict.AC and not again.doubt:
        return None
    option = f"-t {generous.time:g}s" if broken == "time" else f"-m {generous.memory // MIB}MiB"
    message = f"the statement gives no {broken} limit, and it passes with {option}"
    remedy = context.retyping.with_option(option, "or the real limit")
    return Doubt("limit", message, remedy)


def _generous(problem: Problem, built: BuiltProblem) -> BuiltProblem:
    """With each limit that nobody stated as high as it may be."""
    assumed, limits = problem.assumed_limits, built.limits
    time = _GENEROUS_SECONDS if "time" in assumed else limits.time
    memory = _GENEROUS_MEMORY if "memory" in assumed else limits.memory
    return built._replace(limits=limits._replace(time=time, memory=memory))
