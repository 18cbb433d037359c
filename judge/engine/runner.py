"""Starts programs in a worker. Callers say only whether a quick start will do.

A cold start is a new process. A quick one is a fork of a warm interpreter, or a rerun in the
process of the program's last run. A quick run only nominates: whatever would blame somebody is
confirmed by a cold one.
"""

import functools
import itertools
import os
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from judge.engine.workers import worker
from judge.inputs.draws.tape import RECORD_MARK
from judge.model.files import shown
from judge.model.problem import Limits
from judge.model.results import Execution, Fallback, TestResult, Usage
from judge.model.verdict import TIMEOUTS, Verdict
from judge.process.command import Command, Hidden, hash_seed, with_hash_seed
from judge.process.host import Host, Slot
from judge.programs.executable import Executable
from judge.quickstart.audit import Audit, Observation

if TYPE_CHECKING:
    from judge.quickstart.reruns import Reruns

Call = tuple[Sequence[str], bytes]  # arguments and input

_SMALL_INPUT = 1 << 15  # bytes; beyond, starting is not what takes the time
_RESIDENTS = 12  # programs that stay in one worker

_audits: dict[tuple[str, str], Audit] = defaultdict(Audit)  # by key and way of starting
_fallbacks: dict[str, Fallback] = {}
_reruns: dict[tuple[Host, Command], "Reruns"] = {}


class RunSpec(NamedTuple):
    """All that a program's runs have in common."""

    code: Executable
    limits: Limits
    hidden: Hidden | None = None  # None: it is not confined
    hook: str = ""  # see process/script.py
    cold: bool = False  # no quick start will do
    hash_seed: int = 0  # a problem's own programs keep this one, so that what they make is cached
    clock: tuple[str, ...] = ()  # as in `Command`
    or_file: bool = False  # the one file that it leaves stands for its output, if it prints nothing

    def command(self, quick: bool = False) -> Command:
        command = self.code.command(self.limits.memory, quick, self.hidden)
        if self.hash_seed:
            command = command._replace(env=with_hash_seed(command.env, self.hash_seed))
        return command._replace(hook=self.hook, clock=self.clock, binary=bool(self.hook))


class WorkerRunner:
    """For a problem's validators and checkers, which are trusted and so need no audit."""

    def run(
        self,
        code: Executable,
        args: Sequence[str],
        input: bytes,
        limits: Limits,
        files: Path | None = None,
    ) -> Execution:
        with slot(RunSpec(code, limits)) as own:
            if files:
                shutil.copytree(files, own.folder, dirs_exist_ok=True)
            return own.run(args, limits, input)

    def private_folder(self) -> AbstractContextManager[str]:
        return worker.host().private_folder()


def slot(spec: RunSpec, fresh: bool = False) -> Slot:
    """For one run that needs a folder or pipes. A `fresh` folder is one that no other run had."""
    command = spec.command(quick=_can_fork(spec))
    return worker.host().slot(command._replace(fresh=True) if fresh else command, spec.limits)


def run_once(spec: RunSpec, call: Call) -> Execution:
    with slot(spec) as own:
        execution = own.run(call[0], spec.limits, call[1])
        return _with_its_file(own, execution, spec.limits) if spec.or_file else execution


def _with_its_file(own: Slot, execution: Execution, limits: Limits) -> Execution:
    usage, output = execution
    if output and not output.startswith(RECORD_MARK):
        return execution
    names = [name for name in os.listdir(own.folder) if not name.startswith(".")]
    names = [name for name in names if name.lower().endswith((".in", ".inp"))] or names
    written = own.written(names[0], usage, limits) if len(names) == 1 else None
    return Execution(written.usage, written.output + output) if written else execution


def run_cold(spec: RunSpec, call: Call) -> Execution:
    return run_once(spec._replace(cold=True), call)


def run_many(spec: RunSpec, calls: Sequence[Call], audited: bool = True) -> Iterator[Execution]:
    """In the quickest way that the program is fit for. The figures include start-up."""
    audit, at = _audits[spec.code.key, "many"], 0
    audited = audited and not _has_mutants(spec)
    while at < len(calls):
        if not is_quick(spec, calls[at][1]):
            executions = [run_cold(spec, calls[at])]
        elif audited and audit.is_due:
            executions = [_audited_run(audit, spec, calls[at])]
        else:
            executions = [_with_start_up(audit, one) for one in _run_quickly(spec, calls, at)]
        at += len(executions)
        yield from executions


def run_solution(spec: RunSpec, calls: Sequence[Call]) -> Iterator[Execution]:
    """`run_many`, with each call under its own hash seed."""
    if spec.code.language.family != "python":
        return run_many(spec, calls)
    seeds = [hash_seed(input) for _, input in calls]
    alike: dict[int, list[Call]] = defaultdict(list)
    for seed, call in zip(seeds, calls):
        alike[seed].append(call)
    runs = {seed: run_many(spec._replace(hash_seed=seed), own) for seed, own in alike.items()}
    return (next(runs[seed]) for seed in seeds)


def judge_quickly(spec: RunSpec, judge: Callable[[bool], TestResult]) -> tuple[TestResult, bool]:
    """For a test whose runs each take a `slot`. `judge` is told whether they may be quick, and so
    is the caller whether they were."""
    if not _can_fork(spec):
        return judge(False), False
    audit = _audits[spec.code.key, "fork"]
    if audit.is_due:
        cold, quick = functools.partial(judge, False), functools.partial(judge, True)
        result, differs = audit.run_both(cold, quick, observed)
        if differs:
            distrust(spec.code)
        return result, False
    result = judge(True)
    cpu, wall = result.cpu + audit.start_cpu, result.wall + audit.start_cpu
    return result._replace(cpu=cpu, wall=wall, memory=result.memory + audit.start_memory), True


def observed(result: TestResult) -> Observation:
    broke_a_limit = result.verdict in (*TIMEOUTS, Verdict.MLE)
    judgement = None if broke_a_limit else (result.verdict, result.share, result.points)
    return Observation(judgement, result.cpu, result.memory)


def is_quick(spec: RunSpec, input: bytes) -> bool:
    """Whether `run_many` has a better way than a cold start."""
    return len(input) <= _SMALL_INPUT and (_can_rerun(spec) or _can_fork(spec))


def distrust(code: Executable) -> None:
    """For when a cold run has contradicted a quick one."""
    message = f"{shown(code.path)} starts cold for each test, as a quick run differed from that"
    _fallbacks[code.key] = Fallback(code.key, message, differed=True)


def fallbacks(*programs: Executable) -> tuple[Fallback, ...]:
    """Those that this worker has met."""
    return tuple(_fallbacks[code.key] for code in programs if code.key in _fallbacks)


def _has_mutants(spec: RunSpec) -> bool:
    """They share a process, so one that crashes or is erratic must not slow the others."""
    return bool(spec.code.request.source.mutants)


def _can_fork(spec: RunSpec) -> bool:
    fallback = _fallbacks.get(spec.code.key)
    forks = spec.code.runtime == "python" and worker.host().setup.warm
    return forks and not spec.cold and not (fallback and fallback.differed)


def _can_rerun(spec: RunSpec) -> bool:
    code = spec.code
    if spec.cold or code.sanitized or code.key in _fallbacks:
        return False
    if code.runtime not in worker.host().setup.reruns:
        _stop_reruns(code, "the judge cannot rerun its language or toolchain on this system")
        return False
    return True


def _stop_reruns(code: Executable, reason: str) -> None:
    message = f"{shown(code.path)} gets a process for each test, as {reason}"
    _fallbacks[code.key] = Fallback(code.key, message)


def _run_quickly(spec: RunSpec, calls: Sequence[Call], first: int) -> list[Execution]:
    """The first of the calls, and perhaps some that follow it."""
    if _can_rerun(spec) and (reruns := _reruns_of(spec)):
        window = calls[first : first + reruns.window]
        small = list(itertools.takewhile(lambda call: len(call[1]) <= _SMALL_INPUT, window))
        if executions := reruns.run(small, spec.limits):
            return executions
        _stop_reruns(spec.code, reruns.refusal)
    return [run_once(spec, calls[first])]


def _reruns_of(spec: RunSpec) -> "Reruns | None":
    from judge.quickstart.commands import with_adapter
    from judge.quickstart.reruns import Reruns

    command = with_adapter(spec.code.runtime, spec.command(quick=True), worker.cache())
    if command is None:
        _stop_reruns(spec.code, "the adapter for its runtime cannot be built")
        return None
    key = worker.host(), command
    if key not in _reruns:
        if len(_reruns) == _RESIDENTS:
            _reruns.pop(next(iter(_reruns))).close()
        _reruns[key] = Reruns(*key, renews_freely=_has_mutants(spec))
    return _reruns[key]


def _audited_run(audit: Audit, spec: RunSpec, call: Call) -> Execution:
    def observe(execution: Execution) -> Observation:
        usage = execution.usage
        result = None if usage.stopped else (usage.status, execution.output)
        return Observation(result, usage.cpu, usage.memory)

    execution, differs = audit.run_both(
        lambda: run_cold(spec, call), lambda: _run_quickly(spec, [call], 0)[0], observe
    )
    if differs:
        distrust(spec.code)
    return execution


def _with_start_up(audit: Audit, execution: Execution) -> Execution:
    cpu, wall, memory, *rest = execution.usage
    start = audit.start_cpu
    usage = Usage._make((cpu + start, wall + start, memory + audit.start_memory, *rest))
    return Execution(usage, execution.output)
