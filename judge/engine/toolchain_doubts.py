"""Tells a failure that comes from this machine from one that the program would have on a judge."""

import re

from judge.engine.built_problem import BuiltProblem
from judge.engine.evaluate import evaluate
from judge.engine.workers import worker
from judge.model.errors import CompileError, MissingToolchain
from judge.model.outcome import Doubt
from judge.model.problem import Test
from judge.model.results import TestResult
from judge.model.verdict import Verdict
from judge.programs import build, lacks
from judge.programs.executable import Executable
from judge.programs.folders import needs_cpython

_TINY = 200  # bytes
_LARGE_NUMBER = rb"\d{5}"


def doubt_about_build(message: str) -> Doubt | None:
    """For a compile error."""
    return _doubt(lacks.named_in(message))


def doubt_about(solution: Executable, result: TestResult) -> Doubt | None:
    """Going by the result and its evidence alone. `settled_doubt` knows more of a time-out."""
    if result.verdict == Verdict.RE and result.evidence:
        stderr = result.evidence.stderr
        return _doubt(lacks.in_run(solution.language.family, stderr, solution.argv[0]))
    if _is_slow_under_cpython(solution, result) and not _hangs(result):
        message = "it is too slow under CPython, and the judges also offer PyPy, which is faster"
        remedy = (
            "install PyPy and give --language pypy; or give --language python, if you submit so"
        )
        return Doubt("toolchain", message, remedy)
    return None


def settled_doubt(
    built: BuiltProblem, solution: Executable, test: Test, result: TestResult
) -> Doubt | None:
    """`doubt_about`, but a time-out under CPython is tried under PyPy. A job for a worker."""
    if not _is_slow_under_cpython(solution, result):
        return doubt_about(solution, result)
    if needs_cpython(solution.path):
        return None
    source = solution.request.source._replace(language="pypy")
    try:
        pypy = build.build(solution.request._replace(source=source), worker.cache(), worker.host())
    except (MissingToolchain, CompileError):  # this PyPy may be older than the judges'
        return doubt_about(solution, result)
    pypy = pypy._replace(snapshot=solution.snapshot, dependencies=solution.dependencies)
    second = evaluate(built, pypy, test)
    if second.verdict == Verdict.AC:
        message = f"it is too slow under CPython, but takes {second.cpu:.2f} s under PyPy"
        return Doubt("toolchain", message, "give --language pypy, and submit it as PyPy")
    lack = doubt_about(pypy, second) if second.verdict == Verdict.RE else None
    return None if _hangs(result) else lack


def _doubt(lack: lacks.Lack | None) -> Doubt | None:
    return Doubt("toolchain", f"this machine lacks {lack.what}", lack.remedy) if lack else None


def _is_slow_under_cpython(solution: Executable, result: TestResult) -> bool:
    """Whoever names the language, or gives it a command or more time, has chosen CPython."""
    request = solution.request
    chosen = request.source.language or any(own.name == "python" for own in request.languages)
    return result.verdict == Verdict.TLE and solution.language.name == "python" and not chosen


def _hangs(result: TestResult) -> bool:
    """A few small numbers are no work for any Python."""
    input = result.evidence.input.head if result.evidence else b""
    return result.input_size <= _TINY and not re.search(_LARGE_NUMBER, input)
