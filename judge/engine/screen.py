"""Screens with quick starts, and lets cold ones decide.

A quick run stands only if it went well and stayed far from its limits; anything else is run again
cold. The first runs, and a steady share after them, are audited: run both ways and compared.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from judge.engine.built_problem import BuiltProblem
from judge.engine.workers import worker
from judge.model.files import shown
from judge.model.problem import Limits, Test
from judge.model.results import Execution
from judge.process.command import Command, Start
from judge.programs import adapters
from judge.programs.executable import Executable

Value = TypeVar("Value")

_FIRST_AUDITS = 2  # in each worker
_AUDIT_SHARE = 1 / 40  # of the time, for each program
_LONG_RUN = 0.6  # seconds; running it twice for an audit would cost more than quick starts save
SMALL_INPUT = 1 << 15  # bytes; beyond, starting is not what takes the time


class Observed(NamedTuple, Generic[Value]):
    """What came of starting a program in one way."""

    value: Value
    went_well: bool
    gist: object  # equal for attempts that agree; None if it broke a limit, which tells nothing
    cpu: float = 0.0
    memory: int = 0


class Fallback(NamedTuple):
    """A program that has lost a quick way of starting."""

    key: str
    message: str
    differed: bool = False  # so its earlier quick runs cannot be trusted either


class _Audits:
    def __init__(self) -> None:
        self.count = 0
        self.next_time = 0.0
        self.in_doubt = False  # the last run had to be cold, so the next one may well have to be
        self.start_cpu, self.start_memory = 0.0, 0  # what a cold run uses beyond a quick one

    def add(self, quick: Observed[Value], cold: Observed[Value]) -> None:
        self.count += 1
        weight = 1 / min(self.count, 4)
        self.start_cpu += weight * (max(0.0, cold.cpu - quick.cpu) - self.start_cpu)
        self.start_memory = cold.memory - quick.memory

    def with_start_up(self, quick: Observed[Value]) -> Observed[Value]:
        cpu, memory = quick.cpu + self.start_cpu, quick.memory + self.start_memory
        return Observed(quick.value, quick.went_well, quick.gist, cpu, memory)


_audits: dict[tuple[str, str, Start], _Audits] = {}
_fallbacks: dict[str, Fallback] = {}


def fallbacks(*programs: Executable) -> tuple[Fallback, ...]:
    """Those that this worker has met."""
    return tuple(_fallbacks[code.key] for code in programs if code.key in _fallbacks)


def note_difference(code: Executable) -> None:
    message = f"{shown(code.path)} starts cold for each test, as a quick run differed from that"
    _fallbacks[code.key] = Fallback(code.key, message, differed=True)


def quickest(built: BuiltProblem, code: Executable, test: Test | None = None) -> Start:
    """How it may be started. Without a `test` it is a generator."""
    fallback = _fallbacks.get(code.key)
    if code.key in built.kept_cold or (fallback and fallback.differed):
        return Start.COLD
    without_rerun = Start.FORK if code.runtime == "python" else Start.COLD
    if built.start < Start.RERUN or fallback:
        return min(built.start, without_rerun)
    if code.sanitized:
        return Start.COLD
    if not code.runtime or not worker.host().setup.launcher:
        _give_up(code, "the judge cannot rerun its language or toolchain on this system")
        return without_rerun
    if test is None:
        return Start.RERUN
    if not built.is_batch or built.input_file or built.output_file or test.files:
        return without_rerun
    return Start.RERUN if len(test.read_input()) <= SMALL_INPUT else Start.COLD


def _give_up(code: Executable, reason: str) -> None:
    message = f"{shown(code.path)} gets a process for each test, as {reason}"
    _fallbacks.setdefault(code.key, Fallback(code.key, message))


def rerun(
    code: Executable, command: Command, args: Sequence[str], limits: Limits, input: bytes
) -> Execution | None:
    """In the process of its last run. None: it must be started by `command`."""
    staying = adapters.rerun_command(code.runtime, command, worker.cache())
    if staying is None:
        _give_up(code, "the adapter for its runtime cannot be built")
        return None
    reruns = worker.host().reruns(staying)
    execution = reruns.run(args, limits, input)
    if execution is None:
        _give_up(code, reruns.refusal)
    return execution


def run_ahead(
    code: Executable, command: Command, limits: Limits, runs: Sequence[tuple[Sequence[str], bytes]]
) -> None:
    """Makes some of the reruns that are about to be asked for, with their arguments and inputs.

    Runs of one program in a row are much quicker, as the processor's caches stay its own.
    """
    if staying := adapters.rerun_command(code.runtime, command, worker.cache()):
        worker.host().reruns(staying).run_ahead(runs, limits)


def screened(
    role: str,
    code: Executable,
    start: Start,
    attempt: Callable[[Start], Observed[Value]],
    limits: Limits | None = None,
) -> Observed[Value]:
    """Its figures include start-up. `limits` are those that a quick run must stay far from."""
    if start == Start.COLD:
        return attempt(start)
    key = role, code.key, start
    audits = _audits.get(key) or _audits.setdefault(key, _Audits())
    began = time.monotonic()
    due = audits.count < _FIRST_AUDITS or began > audits.next_time
    quick = None
    if not due and not audits.in_doubt:
        quick = audits.with_start_up(attempt(start))
        if _stands(quick, limits):
            return quick
    cold = attempt(Start.COLD)
    audits.in_doubt = not _stands(cold, limits)
    is_long = cold.cpu > _LONG_RUN or (cold.went_well and audits.in_doubt)
    if due and cold.gist is not None and not is_long:
        audits.next_time = began + (time.monotonic() - began) / _AUDIT_SHARE
        quick = attempt(start)
        if quick.gist is not None:
            audits.add(quick, cold)
    if quick and None not in (quick.gist, cold.gist) and quick.gist != cold.gist:
        note_difference(code)
    return cold


def _stands(attempt: Observed[Value], limits: Limits | None) -> bool:
    near = limits and (attempt.cpu > limits.time / 2 or attempt.memory > limits.memory / 2)
    return attempt.went_well and not near
