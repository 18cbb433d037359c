"""The jobs of a profile: make an input, and time a solution on it."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from judge.engine import evaluate
from judge.engine.built_problem import BuiltProblem
from judge.engine.jury.admission import Admission, Origin, admit, basis_of, origin_of
from judge.engine.referee.live import LiveRuns
from judge.engine.workers.watchdog import working_on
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


def _admitted(built: BuiltProblem, input: bytes, origin: Origin, request: Request) -> Admission:
    with working_on(request.origin):
        return admit(built, input, origin, request.subtask)


def at_size(
    built: BuiltProblem, solution: Executable, scale: scaling.Scale, seed: int, size: int
) -> Timed:
    began = time.monotonic()
    request = scale.request(seed, size)
    input, record = scaling.uniform(built, scale, seed, size)
    origin: Origin = "generated" if scale.by == "seed" else "redrawn"
    if not _admitted(built, input, origin, request).basis:
        input, record = _as_drawn(built, request)
        origin = origin_of(request)
    result = _steady(built, solution, input)
    return Timed(input, record, result, time.monotonic() - began, basis_of(built, origin))


def _as_drawn(built: BuiltProblem, request: Request) -> tuple[bytes, Record]:
    """With no edit but the request's own, to its counts."""
    filtered = False
    for further in range(_FILTERED_SEEDS if built.filter else _SEEDS):
        input, record = scaling.recorded(built, request._replace(seed=request.seed + further))
        admission = _admitted(built, input, origin_of(request), request)
        if admission.basis:
            return input, record
        if admission.undecided:
            raise ProblemError(
                f"{built.filter} is too slow to filter large inputs; give the filter a file of its "
                "own"
            ).during(request.origin)
        filtered |= admission.refused_by == "filter"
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
    origin = origin_of(request) if parent is None else "redrawn"
    result = _steady(built, solution, input, to_beat)
    # Validating costs as much as generating, so it is kept for the inputs that will be shown.
    vetted = result.verdict != Verdict.AC or result.cpu > to_beat
    if vetted and not _admitted(built, input, origin, request).basis:
        return None
    seconds = time.monotonic() - began
    return Timed(input, record, result, seconds, basis_of(built, origin), vetted)


def output(built: BuiltProblem, solution: Executable, input: bytes) -> bytes | None:
    """Of a solution that needs no interactor."""
    test = Test("profile", input, verbatim=True)
    runs = LiveRuns(built, solution, test)
    runs.on_files(input)
    return None if runs.fault else runs.output
