"""Runs a C or C++ solution's checked build on some of a search's inputs."""

import contextlib
import itertools
import re
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.engine.built_problem import BuiltProblem
from judge.engine.evaluate import EXCERPT, evaluate
from judge.engine.jury.reference import Allowance
from judge.engine.jury.sieve import passing_input
from judge.engine.problem_programs import spec
from judge.engine.screen import screen
from judge.inputs.draws.request import FIRST_LARGEST, Request
from judge.model.errors import JudgeError
from judge.model.problem import Test
from judge.model.results import TestResult
from judge.model.verdict import Verdict
from judge.programs import crashes, recipe
from judge.programs.executable import Executable
from judge.workflows.context import Context
from judge.workflows.stress.candidate import Candidate, judge_cold
from judge.workflows.stress.guide import Guide

_TIME_LIMIT = 0.3  # which a checked build gets five times
_RANDOM, _EXPLORED = 30, 50  # inputs
_SHORT = 2000  # bytes
_SLOWER = 500
# What GCC and Clang fill an unset int or long with, as an index.
_FILLING = re.compile(rb"index -(?:16843010|72340172838076674|1431655766|6148914691236517206) ")


class SanitizerReport(NamedTuple):
    """An input on which the sanitizers have spoken, or on which only the checked build is wrong."""

    checked: Candidate  # the run of the checked build
    usual: Candidate | None = None  # with the reference's answer, unless it wrote out of bounds
    differs: bool = False  # from the usual build, which is right


class Examination(NamedTuple):
    bad_write: Candidate | None
    others: list[SanitizerReport]
    differing: Candidate | None  # the checked build's wrong answer, where the usual one is right
    cut_short: bool  # a run ended at a bad access of another kind, which may hide a write


class CheckedBuild(NamedTuple):
    context: Context
    built: BuiltProblem
    code: Executable
    usual: Executable
    allowance: Allowance  # of the reference

    @property
    def halting(self) -> Executable:
        """Any undefined behaviour ends it, and so is a failure that can be shrunk."""
        # With no stack trace, which takes far longer than the run.
        env = [one for one in self.code.env if not one.startswith("UBSAN_OPTIONS=")]
        env.append("UBSAN_OPTIONS=halt_on_error=1")
        return self.code._replace(env=tuple(env), key=f"{self.code.key}-halting")

    def explanation(self, result: TestResult) -> str:
        request = self.code.request
        source, own = request.source.path, recipe.plan(request, self.context.cache).own
        ownership = crashes.Ownership(source, own, (source.parent, *request.include))
        report = _stderr(result)
        if writes_out_of_bounds(result):  # and not whatever was undefined before that
            report = report[report.rfind(b"==ERROR") :]
        return crashes.explain("c", report, ownership)

    def examine(self, guide: Guide, saved: Sequence[bytes], seconds: float) -> Examination:
        """`seconds` is for the small inputs. It stops at the first write out of bounds."""
        context, deadline = self.context, time.monotonic() + seconds
        context.progress("Trying the checked build")
        small = (one for one in self._small_inputs(guide) if time.monotonic() < deadline)
        inputs = itertools.chain(saved, small, self._largest_inputs(guide))
        jobs = ((self.built, self.code, self.usual, self.allowance, one) for one in inputs)
        others, differing, cut_short = [], None, False
        with contextlib.closing(context.executor.map(_run, jobs)) as runs:
            for report in filter(None, runs):
                result = report.checked.result
                if report.differs:
                    differing = differing or report.checked
                    continue
                if writes_out_of_bounds(result) and self.explanation(result):
                    return Examination(report.checked, [], None, cut_short)
                cut_short |= b"AddressSanitizer" in _stderr(result)
                if report.usual and self.explanation(result):
                    others.append(report)
        return Examination(None, others, differing, cut_short)

    def undefined_on(self, input: bytes) -> str:
        """What the sanitizers say of this input, if anything."""
        result = self.context.executor.call(_unjudged, self.built, self.code, input)
        return self.explanation(result) if _has_spoken(result) else ""

    def _small_inputs(self, guide: Guide) -> Iterator[Request | bytes]:
        """Only valid ones."""
        built = self.built
        yield from guide.samples
        yield from (guide.request(n)._replace(small_draws=False) for n in range(_RANDOM))
        if built.vouches_for_edits:
            step = len(guide.entries) // _EXPLORED + 1
            yield from (entry.text for entry in guide.entries[::step])

    def _largest_inputs(self, guide: Guide) -> Iterator[Request]:
        built, largest = self.built, guide.request(FIRST_LARGEST)._replace(small_draws=False)
        yield largest
        if built.description and not built.generator:
            goals = spec(built, built.subtask(largest.subtask)).largest_goals
            yield from (largest._replace(goal=goal) for goal in goals[:2])


def _stderr(result: TestResult) -> bytes:
    return result.evidence.stderr if result.evidence else b""


def writes_out_of_bounds(result: TestResult) -> bool:
    return result.verdict == Verdict.RE and crashes.writes_out_of_bounds(_stderr(result))


def _is_undefined(result: TestResult) -> bool:
    """A stack overflows sooner in this build than in the real one."""
    return b"stack-overflow" not in _stderr(result) and b"AddressSanitizer: ABRT" not in _stderr(
        result
    )


def _has_spoken(result: TestResult) -> bool:
    report = _stderr(result)
    return (b"runtime error: " in report or b"AddressSanitizer" in report) and _is_undefined(result)


def _unjudged(built: BuiltProblem, code: Executable, input: bytes) -> TestResult:
    unchecked = built.with_time(_TIME_LIMIT)._replace(checkers=(), objective=None)
    test = Test("stress", input, verbatim=True, made_up=True)
    return evaluate(unchecked, code, test, EXCERPT, always=True)


def _differing(
    built: BuiltProblem, code: Executable, usual: Executable, allowance: Allowance, run: Candidate
) -> SanitizerReport | None:
    """If the checked build's output is wrong, and the usual one's is right."""
    evidence, input = run.result.evidence, run.input
    if not (built.reference and built.is_batch and evidence) or len(input) > _SHORT:
        return None
    own = screen(
        built._replace(checkers=()), usual, Test("stress", input, verbatim=True), always=True
    )
    if not own.evidence or own.evidence.output == evidence.output:
        return None
    if run.result.verdict == Verdict.TLE:  # it is slower, but not by that much
        return SanitizerReport(run, differs=True) if own.cpu < run.result.cpu / _SLOWER else None
    wrong, right = (judge_cold(built, one, input, allowance, EXCERPT)[0] for one in (code, usual))
    if wrong.result.verdict != Verdict.WA or wrong.result.doubt or not right.result.passed:
        return None
    return SanitizerReport(wrong._replace(request=run.request), differs=True)


def _run(
    built: BuiltProblem,
    code: Executable,
    usual: Executable,
    allowance: Allowance,
    source: Request | bytes,
) -> SanitizerReport | None:
    request = source if isinstance(source, Request) else None
    try:
        input = source if isinstance(source, bytes) else passing_input(built, source)[0]
        if input is None:
            return None
        result = _unjudged(built, code, input)
        checked = Candidate(input, None, result, request)
        if result.verdict == Verdict.RE and _FILLING.search(_stderr(result).partition(b"\n")[0]):
            return SanitizerReport(checked, differs=True)
        may_differ = result.verdict in (Verdict.AC, Verdict.TLE)
        if may_differ and (report := _differing(built, code, usual, allowance, checked)):
            return report
        if not _has_spoken(result) or (result.doubt and built.sure_only):
            return None
        if writes_out_of_bounds(result):
            return SanitizerReport(checked)
        judged, _ = judge_cold(built, usual, input, allowance, EXCERPT)
    except JudgeError:
        return None
    return SanitizerReport(checked, judged._replace(request=request))
