"""From how runs ended, and what the checker decided, to a verdict. Nothing here has an effect."""

from __future__ import annotations

import re
import signal
from collections.abc import Sequence
from typing import NamedTuple

from judge.checking.decision import UNCHECKED, Decision
from judge.model import caps
from judge.model.errors import CompileError, ProblemError
from judge.model.problem import Limits
from judge.model.results import TestResult, Usage
from judge.model.text import printable
from judge.model.units import show_size, show_time
from judge.model.verdict import Verdict
from judge.programs import lacks

_SIGNALS = {
    "SIGSEGV": "segmentation fault",
    "SIGABRT": "aborted",
    "SIGFPE": "arithmetic error, such as division by zero",
    "SIGBUS": "bus error",
    "SIGILL": "illegal instruction",
    "SIGKILL": "killed",
    "SIGXFSZ": "wrote a file larger than the output limit",
}
_FLUSH = "flush the output after each line, and do not wait for the end of input: it stays open"
_DENIED = rb"(?i)permission ?denied|operation not permitted|AccessDeniedException"


class Fault(NamedTuple):
    verdict: Verdict
    message: str


def ending(status: int) -> str:
    """An exit status in words."""
    if status >= 0:
        return f"exit code {status}" if status < 256 else f"exit code {status:#x}"
    try:
        name = signal.Signals(-status).name
    except ValueError:
        return f"killed by signal {-status}"
    return f"{_SIGNALS.get(name) or (signal.strsignal(-status) or 'killed').lower()} ({name})"


def fault(
    usage: Usage, limits: Limits, out_of_memory: str = "", piped: bool = False
) -> Fault | None:
    """The broken limit or crash, if any. `out_of_memory` is the language's, see `Language`."""
    stopped = usage.stopped
    if usage.memory > limits.memory:
        used = "used at least" if stopped == "memory" else "used"
        message = f"{used} {show_size(usage.memory)}; the limit is {show_size(limits.memory)}"
        if usage.status == -signal.SIGSEGV:
            message += "; the stack overflowed"
        return Fault(Verdict.MLE, message)
    if stopped == "output":
        return Fault(Verdict.OLE, f"wrote more than {show_size(limits.output)}")
    if usage.cpu > limits.time:
        return _too_slow(usage.cpu, bool(stopped), limits.time)
    if stopped == "deadlock":
        return Fault(Verdict.ILE, f"waits for input while the interactor waits for it; {_FLUSH}")
    if stopped == "idle":
        hint = f"; if it waits for input, {_FLUSH}" if piped else ""
        return Fault(Verdict.ILE, f"still asleep or blocked after {show_time(usage.wall)}{hint}")
    if stopped == "processes":
        return Fault(Verdict.RE, f"started more than {caps.PROCESSES} processes")
    if usage.status and not stopped:
        if out_of_memory and re.search(out_of_memory.encode(), usage.stderr):
            return Fault(
                Verdict.MLE, f"asked for more memory than the limit of {show_size(limits.memory)}"
            )
        return Fault(Verdict.RE, ending(usage.status))
    return None


def _too_slow(cpu: float, stopped: bool, limit: float) -> Fault:
    verb = "stopped after" if stopped else "took"
    return Fault(Verdict.TLE, f"{verb} {show_time(cpu)}; the limit is {show_time(limit)}")


def over_time(result: TestResult, limit: float) -> TestResult:
    """For a run that was allowed longer than the real limit, and needed it."""
    verdict, message = _too_slow(result.cpu, result.stopped, limit)
    return result._replace(verdict=verdict, message=message, score=None)


def unchecked(result: TestResult) -> TestResult:
    return result._replace(
        message=UNCHECKED.message, share=0.0, points=None, score=None, checked=False
    )


def predicted(cpu: float, memory: int, limits: Limits) -> Verdict:
    """What a run that used this much would get."""
    broken = fault(Usage(cpu=cpu, memory=memory), limits)
    return broken.verdict if broken else Verdict.AC


def of_error(name: str, error: CompileError | ProblemError) -> TestResult:
    if isinstance(error, ProblemError):
        return TestResult(name, Verdict.JE, str(error))
    lack = lacks.named_in(str(error))
    return TestResult(name, Verdict.CE, str(error), doubt=lack and lack.doubt)


def of_test(name: str, ruling: Decision | Fault, usages: Sequence[Usage], size: int) -> TestResult:
    if isinstance(ruling, Decision):
        verdict, decision = Verdict.AC if ruling.accepted else Verdict.WA, ruling
    else:
        place = f"run {len(usages)}: " if len(usages) > 1 and ruling.verdict != Verdict.JE else ""
        verdict, decision = ruling.verdict, Decision(False, place + ruling.message)
    usages = usages or [Usage()]
    return TestResult(
        name,
        verdict,
        decision.message,
        cpu=max(usage.cpu for usage in usages),
        wall=max(usage.wall for usage in usages),
        memory=max(usage.memory for usage in usages),
        share=decision.share,
        points=decision.points,
        score=decision.score,
        queries=decision.queries,
        input_size=size,
        checked=decision.checked,
        stopped=bool(usages[-1].stopped),
    )


def with_refusal(result: TestResult, usages: Sequence[Usage]) -> TestResult:
    """For confined runs: a failure says so if there is evidence that something was refused."""
    if result.verdict in (Verdict.AC, Verdict.JE):
        return result
    if path := next((usage.refused for usage in usages if usage.refused), None):
        what = f"confinement did not let it write {printable(path)}"
    elif any(re.search(_DENIED, usage.stderr) for usage in usages):
        what = "it was denied a permission, probably by confinement"
    else:
        return result
    return result._replace(message=f"{result.message}; {what}; try --no-confine")


def short_of_memory(result: TestResult, limit: int) -> bool:
    """With a heap that is nearly full, the time may all have gone into collecting garbage."""
    nearly_full = result.memory > 0.7 * limit
    return result.verdict == Verdict.MLE or (result.verdict == Verdict.TLE and nearly_full)


def is_final(decision: Decision, saw_end: bool) -> bool:
    """Whether the interactor rejected text that the solution really wrote."""
    return not decision.accepted and not decision.share and not saw_end


def settle(decision: Decision, saw_end: bool, broken: Fault | None) -> Decision | Fault:
    """With an interactor: rejected text comes first, then a limit or crash, then its decision.

    `saw_end` tells that the interactor met the end of the output before it decided. It does so
    only by reading everything and asking for more, so the order of the exits does not matter.
    """
    return decision if is_final(decision, saw_end) else broken or decision
