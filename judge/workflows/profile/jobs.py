"""The jobs of a profile: make an input, and time a solution on it."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from judge.engine import evaluate
from judge.engine.built_problem import BuiltProblem
from judge.engine.jury import filtering, validator
from judge.engine.jury.generator import ensure_valid, misshapen
from judge.engine.referee.runs import LiveRuns
from judge.inputs.draws.request import Record, Request
from judge.inputs.edits import patterns
from judge.inputs.edits.patterns import Edit
from judge.model.errors import ProblemError
from judge.model.problem import Test
from judge.model.results import Basis, TestResult
from judge.model.verdict import Verdict
from judge.programs.executable import Executable
from judge.workflows.profile import scaling

_SEEDS = 8  # to try for an input of a given size that has the generator's layout
_FILTERED_SEEDS = 20  # or for one that passes the filter
_NOISE = 4  # a run this many times slower than another is so for a reason


class Timed(NamedTuple):
    input: bytes
    record: Record
    result: TestResult
    seconds: float  # that the whole job took
    basis: Basis
    vetted: bool = True  # by the validator and the filter, so it may be shown


def measure(built: BuiltProblem, solution: Executable, input: bytes) -> TestResult:
    result = evaluate.evaluate(built, solution, Test("profile", input, verbatim=True))
    if result.verdict == Verdict.JE:
        raise ProblemError(result.message)
    return result._replace(message="") if result.verdict == Verdict.AC else result


def least(first: TestResult, second: TestResult) -> TestResult:
    """Other work on the machine only ever adds time. A failure that is no time-out stands."""
    both = (first, second)
    broken = (r for r in both if r.verdict not in (Verdict.AC, Verdict.TLE))
    return next(broken, None) or min(both, key=lambda result: result.cpu)


def _steady(
    built: BuiltProblem, solution: Executable, input: bytes, to_beat: float = 0.0
) -> TestResult:
    """A time that noise could have carried past `to_beat` or the limit is taken twice."""
    result, limits = measure(built, solution, input), solution.limits(built.limits)
    doubtful = (
        to_beat < result.cpu < _NOISE * to_beat or limits.time < result.cpu < limits.kill_time
    )
    if doubtful and result.verdict in (Verdict.AC, Verdict.TLE):
        return least(result, measure(built, solution, input))
    return result


def _invalid(built: BuiltProblem, input: bytes, request: Request) -> str | None:
    if not built.generator and not built.validators:  # made from the description
        return None
    return validator.invalid(built, input, built.subtask(request.subtask))


def _filtered(built: BuiltProblem, input: bytes) -> bool:
    return not filtering.ruling(built, input).passes


def _basis(built: BuiltProblem, edited: bool) -> Basis:
    return "validated" if built.can_validate else "edited" if edited else "generated"


def at_size(
    built: BuiltProblem, solution: Executable, scale: scaling.Scale, seed: int, size: int
) -> Timed:
    began = time.monotonic()
    request = scale.request(seed, size)
    input, record = scaling.uniform(built, scale, seed, size)
    edited = scale.by != "seed"
    if misshapen(built, input) or _invalid(built, input, request) or _filtered(built, input):
        input, record = _as_drawn(built, request)
        edited = request.replay is not None
    result = _steady(built, solution, input)
    return Timed(input, record, result, time.monotonic() - began, _basis(built, edited))


def _as_drawn(built: BuiltProblem, request: Request) -> tuple[bytes, Record]:
    """With no edit but the request's own, to its counts."""
    filtered = False
    for further in range(_FILTERED_SEEDS if built.filter else _SEEDS):
        input, record = scaling.recorded(built, request._replace(seed=request.seed + further))
        if request.replay is None or not misshapen(built, input):
            ensure_valid(built, request, input)
            ruling = filtering.ruling(built, input)
            if ruling.passes:
                return input, record
            if ruling.unanswered:
                raise ProblemError(
                    f"{built.filter} is too slow to filter large inputs; give the filter a file "
                    "of its own"
                ).during(request.origin)
            filtered = True
    if filtered:
        raise ProblemError(
            f"{built.filter} passes no input of this size; to profile, state the promise in the "
            "constraints, or write a generator that keeps it"
        ).during(request.origin)
    raise ProblemError(
        f"{built.generator} loses its layout when the judge sets its size; describe the input "
        "with --input, or use rng.size"
    )


def candidate(
    built: BuiltProblem,
    solution: Executable,
    request: Request,
    parent: Record | None,
    edits: Sequence[Edit],
    to_beat: float,
) -> Timed | None:
    """A fresh input, or an edited one; None if the edits give nothing valid."""
    began = time.monotonic()
    if parent is None:
        input, record = scaling.recorded(built, request)
    else:
        # Counts go first, since a pattern needs to know where its stream ends.
        resizes, rest = ([e for e in edits if e.resizes == wanted] for wanted in (True, False))
        input, record = b"", parent
        for stage in [resizes, rest] if resizes and rest else [list(edits)]:
            if (made := scaling.replayed(built, request, patterns.edited(record, stage))) is None:
                return None
            input, record = made
    edited = parent is not None or request.replay is not None
    result = _steady(built, solution, input, to_beat)
    # Validating costs as much as generating, so it is kept for the inputs that will be shown.
    vetted = result.verdict != Verdict.AC or result.cpu > to_beat
    if vetted:
        if edited and misshapen(built, input):
            return None
        if parent is None and (built.generator or built.validators):
            ensure_valid(built, request, input)
        elif _invalid(built, input, request):
            return None
        if _filtered(built, input):
            return None
    seconds = time.monotonic() - began
    return Timed(input, record, result, seconds, _basis(built, edited), vetted)


def output(built: BuiltProblem, solution: Executable, input: bytes) -> bytes | None:
    """Of a solution that needs no interactor."""
    test = Test("profile", input, verbatim=True)
    runs = LiveRuns(built, solution, test)
    runs.on_files(input)
    return None if runs.fault else runs.output
