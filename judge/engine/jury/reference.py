"""Asks the reference for answers, and decides which inputs it is too slow for."""

from __future__ import annotations

import math
import re
import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.checking.compare import compare
from judge.checking.decision import Decision
from judge.engine import doubts, runner, verdict
from judge.engine.built_problem import BuiltProblem
from judge.engine.problem_programs import spec
from judge.engine.referee.live import LiveRuns
from judge.engine.referee.referee import referee
from judge.engine.runner import RunSpec
from judge.model.errors import ProblemError
from judge.model.problem import Comparison, Test
from judge.model.results import Execution
from judge.model.text import last_lines, quote
from judge.model.verdict import TIMEOUTS, Verdict
from judge.process.command import Hidden
from judge.programs.executable import Executable

_LEAST_SECONDS = 0.3
_TRIES_AT_FIRST = 3  # time-outs with no answer yet, after which it counts as slow at any size
# A reference that has answered a long input may be an efficient one, which needs time to read.
_LONG_INPUT_FACTOR, _SECONDS_A_BYTE, _MOST_EXTRA_SECONDS = 60, 2e-6, 2.5
_MOST_CASES = 20
_CASE_LABEL = rb"(?i)\A(\s*(?:case|test|scenario|data ?set|#)[a-z #]*)1\b"
_PROBE_RARITY = 8
_ANSWERS_A_TIMEOUT = 30  # at a size or above, which show that the size is not to blame


class FailedAssertion(ProblemError):
    """The reference failed an assertion, which is how it rejects an input if it is the filter."""

    assertion = ""


class Size(NamedTuple):
    length: int
    tokens: int
    unheld: bool = False  # as in `Request`: its time-out says nothing of an input that is held

    @staticmethod
    def of(input: bytes, unheld: bool = False) -> Size:
        return Size(len(input), input.count(b" ") + input.count(b"\n"), unheld)

    def at_least(self, other: Size) -> bool:
        """Large inputs that are nearly the same size count as equal."""
        if other.unheld and not self.unheld:
            return False
        slack = 1.25 if other.length > 1000 else 1
        return self.length * slack >= other.length and self.tokens * slack >= other.tokens


def fingerprint(input: bytes) -> int:
    return zlib.crc32(input) | zlib.adler32(input) << 32


class ReferenceRun(NamedTuple):
    """How the reference did on one input."""

    fingerprint: int
    size: Size
    cpu: float | None = None  # if it answered
    gave_up_after: float = 0.0  # its allowance, if it used all of it or all its memory
    out_of_memory: bool = False

    @staticmethod
    def of(input: bytes, unheld: bool = False) -> ReferenceRun:
        """Before it has run."""
        return ReferenceRun(fingerprint(input), Size.of(input, unheld))


Answered = tuple[bytes | None, ReferenceRun]


class Allowance(NamedTuple):
    """How long the reference may take, and what it is not offered."""

    seconds: float
    too_slow: tuple[Size, ...] = ()
    shortest_answered: int | None = None  # in bytes
    given_up: frozenset[int] = frozenset()  # fingerprints
    probes: bool = False  # ever fewer of the inputs that seem too large are offered all the same
    long_input: int = 0  # up to this length, an input gets more time, in proportion
    only_held: bool = False  # it has been measured to be too slow for any other input

    def seconds_for(self, size: Size) -> float:
        if size.length > self.long_input:
            return self.seconds
        return self.seconds + min(size.length * _SECONDS_A_BYTE, _MOST_EXTRA_SECONDS)

    def skips(self, size: Size) -> bool:
        return bool(self.too_slow) and any(map(size.at_least, self.too_slow))

    def offers(self, run: ReferenceRun) -> bool:
        if run.fingerprint in self.given_up or (self.only_held and run.size.unheld):
            return False
        if not self.too_slow:
            return True
        reasons = sum(map(run.size.at_least, self.too_slow))
        return not reasons or (self.probes and run.fingerprint % _PROBE_RARITY**reasons == 0)

    def after(self, run: ReferenceRun, whatever_the_size: bool = False) -> Allowance:
        """A time-out is put down to the input's size only if a shorter input went well."""
        shortest = self.shortest_answered
        blamed = whatever_the_size or (shortest is not None and shortest < run.size.length)
        if run.gave_up_after and blamed:
            return self._replace(too_slow=(*self.too_slow, run.size))
        return self


class ReferenceBudget:
    """Learns the allowance from the reference's runs, for `run` and `stress` alike."""

    def __init__(self, seconds: float, adapts: bool = False) -> None:
        """If it `adapts`, the time allowed follows the reference's fastest run, and a size that
        it has often answered is not blamed for a time-out."""
        self.allowance, self._adapts = Allowance(seconds, probes=adapts), adapts
        self._answered = [0] * 256, [0] * 256  # by `unheld`, then by `_scale` of the length
        self._fastest: float | None = None
        self._timeouts: list[ReferenceRun] = []

    @property
    def only_out_of_memory(self) -> bool:
        return {run.out_of_memory for run in self._timeouts} == {True}

    @property
    def trouble(self) -> str:
        """Why it gave no answer, to follow its name."""
        kinds = {run.out_of_memory for run in self._timeouts}
        slow, large = "is too slow", "runs out of memory"
        return f"{slow} or {large}" if len(kinds) == 2 else large if True in kinds else slow

    def add(self, run: ReferenceRun) -> None:
        old, length = self.allowance, run.size.length
        if run.gave_up_after and old.offers(run):
            self._timeouts.append(run)
            self._revise(old)
        elif run.cpu is not None:
            new = old
            if old.shortest_answered is None or length < old.shortest_answered:
                new = new._replace(shortest_answered=length)
            if self._adapts and (self._fastest is None or run.cpu < 0.9 * self._fastest):
                self._fastest = run.cpu
                new = new._replace(seconds=_LEAST_SECONDS + 3 * run.cpu)
            if self._adapts and length * _LONG_INPUT_FACTOR > old.long_input:
                new = new._replace(long_input=length * _LONG_INPUT_FACTOR)
            self._answered[run.size.unheld][_scale(length)] += 1
            if new is not old or old.skips(run.size):
                self._revise(new)

    def _revise(self, allowance: Allowance) -> None:
        """A time-out under a much shorter allowance than the new one no longer counts."""
        missed = [
            run
            for run in self._timeouts
            if run.gave_up_after >= 0.9 * allowance.seconds_for(run.size)
        ]
        always_slow = allowance.shortest_answered is None and len(missed) >= _TRIES_AT_FIRST
        given_up = frozenset(run.fingerprint for run in missed)
        allowance = allowance._replace(too_slow=(), given_up=given_up)
        for run in missed:
            answers = sum(self._answered[run.size.unheld][_scale(run.size.length) :])
            timeouts = sum(run.size.at_least(other.size) for other in missed)
            if not self._adapts or answers < _ANSWERS_A_TIMEOUT * timeouts:
                allowance = allowance.after(run, always_slow)
        self.allowance = allowance


def _scale(length: int) -> int:
    """Lengths within about a tenth of each other are on one scale."""
    return int(7 * math.log2(length + 1))


def ask(built: BuiltProblem, test: Test, allowance: Allowance, cold: bool = False) -> Answered:
    """Its output, or None if there is no reference or the allowance does not suffice."""
    input = test.read_input()
    run = ReferenceRun.of(input)
    if not built.reference or not allowance.offers(run):
        return None, run
    if cold:
        built = built.distrusting([built.reference.code.key])
    if built.case_by_case:
        return _case_by_case(built, input, allowance), run
    return _run(built, test, allowance.seconds_for(run.size), run)


def ask_many(
    built: BuiltProblem, inputs: Sequence[bytes], allowance: Allowance, unheld: Sequence[bool] = ()
) -> Iterator[Answered | ProblemError]:
    """What `ask` gives or raises for each. A time-out tells on the inputs after it."""
    runs = list(map(ReferenceRun.of, inputs, unheld or [False] * len(inputs)))
    in_bulk = built.reference and built.screening and built.is_plain and not built.case_by_case
    replies: Iterator[Answered | ProblemError] | None = None
    for at, run in enumerate(runs):
        if not allowance.offers(run):
            yield None, run
            continue
        if replies is None:
            offered = [one for one in zip(inputs[at:], runs[at:]) if allowance.offers(one[1])]
            replies = (_in_bulk if in_bulk else _one_by_one)(built, offered, allowance)
        reply = next(replies)
        if isinstance(reply, tuple) and reply[1].gave_up_after:
            allowance, replies = allowance.after(reply[1]), None
        yield reply


def ask_quickly(built: BuiltProblem, input: bytes, allowance: Allowance) -> Answered:
    """`ask_many`, for one."""
    (reply,) = ask_many(built, [input], allowance)
    if isinstance(reply, ProblemError):
        raise reply
    return reply


def seconds_on(built: BuiltProblem, input: bytes, most: float) -> float | None:
    """Its CPU time in the quickest start: infinite if that is over `most`, and None if it fails."""
    code, limits = _code(built), built.program_limits._replace(time=most)
    if not built.is_plain:
        try:
            run = ask(built, Test("stress", input, verbatim=True), Allowance(most))[1]
        except ProblemError:
            return None
        return math.inf if run.cpu is None else run.cpu
    spec = RunSpec(code, limits, _hidden(built), cold=code.key in built.distrusted)
    ((usage, _),) = runner.run_many(spec, [(code.request.source.args, input)], audited=False)
    return math.inf if usage.stopped else None if usage.status else usage.cpu


def _one_by_one(
    built: BuiltProblem, offered: list[tuple[bytes, ReferenceRun]], allowance: Allowance
) -> Iterator[Answered | ProblemError]:
    for input, run in offered:
        try:
            answer, made = ask(built, Test("stress", input, verbatim=True), allowance)
            yield answer, made._replace(size=run.size)
        except ProblemError as error:
            yield error


def _in_bulk(
    built: BuiltProblem, offered: list[tuple[bytes, ReferenceRun]], allowance: Allowance
) -> Iterator[Answered | ProblemError]:
    code = _code(built)
    seconds = allowance.seconds_for(max(run.size for _, run in offered))
    limits = built.program_limits._replace(time=seconds)
    spec = RunSpec(code, limits, _hidden(built), cold=code.key in built.distrusted)
    calls = [(code.request.source.args, input) for input, _ in offered]
    for (input, run), execution in zip(offered, runner.run_many(spec, calls)):
        if verdict.fault(execution.usage, limits):
            yield _failed_run(built, input, seconds, run, execution)
        else:
            yield execution.output, ReferenceRun(run.fingerprint, run.size, execution.usage.cpu)


def _failed_run(
    built: BuiltProblem, input: bytes, seconds: float, run: ReferenceRun, execution: Execution
) -> Answered | ProblemError:
    """A time-out blames nobody, and nor does the filter's assertion. A crash is confirmed."""
    test, code = Test("stress", input, verbatim=True), _code(built)
    try:
        return _run(built, test, seconds, run, execution)
    except ProblemError as error:
        if isinstance(error, FailedAssertion) and built.filter == built.reference:
            return error
    try:
        answer, run = _run(built.distrusting([code.key]), test, seconds, run)
    except ProblemError as error:
        return error
    if answer is not None:
        runner.distrust(code)
    return answer, run


def confirm_answer(built: BuiltProblem, input: bytes, answer: bytes, allowance: Allowance) -> None:
    """For an answer on which a solution has failed, and which a quick start may have given."""
    code = _code(built)
    if code.key not in built.distrusted and runner.is_quick(RunSpec(code, built.limits), input):
        patient = allowance._replace(seconds=allowance.seconds + 2)
        cold, _ = ask(built, Test("stress", input, verbatim=True), patient, cold=True)
        if cold not in (None, answer):
            runner.distrust(code)


def require_agreement(built: BuiltProblem, input: bytes, answers: Sequence[bytes]) -> None:
    """Raises ProblemError if one of the reference's answers to an input would fail another."""
    for checker in (c for c in built.checkers if isinstance(c, Comparison)):
        for other in answers[1:]:
            first = Test("", b"", answers[0], verbatim=True)
            may_differ = doubts.about_output(built, first, other)
            if compare(*checker, other, answers[0]) and not may_differ:
                raise ProblemError(
                    f"{built.reference} gives both {quote(answers[0].strip())} and "
                    f"{quote(other.strip())} for the input {quote(input, 200)}"
                )


def _code(built: BuiltProblem) -> Executable:
    assert built.reference and isinstance(built.reference.code, Executable)
    return built.reference.code


def _hidden(built: BuiltProblem) -> Hidden | None:
    """A solution that stands in for the reference stays confined."""
    return built.hidden if built.reference and built.reference.role == "solution" else None


def _case_by_case(built: BuiltProblem, input: bytes, allowance: Allowance) -> bytes | None:
    cases, answers = spec(built).cases(input) or [], []
    if not 1 < len(cases) <= _MOST_CASES:
        return None
    for number, reply in enumerate(
        ask_many(built._replace(case_by_case=False), cases, allowance), 1
    ):
        if isinstance(reply, ProblemError):
            raise reply
        if (output := reply[0]) is None:
            return None
        answers.append(re.sub(_CASE_LABEL, rb"\g<1>%d" % number, output.rstrip()) + b"\n")
    return b"".join(answers)


def _run(
    built: BuiltProblem,
    test: Test,
    seconds: float,
    run: ReferenceRun,
    finished: Execution | None = None,
) -> Answered:
    input, program = test.read_input(), built.reference
    limits, built = (
        built.program_limits._replace(time=seconds),
        built._replace(hidden=_hidden(built)),
    )
    runs = LiveRuns(built, _code(built), test, limits, quick=True, finished=finished, as_jury=True)
    runs.may_print = True
    ruling = referee(runs, input, None, checks=False)
    if isinstance(ruling, Decision) and ruling.accepted:
        if runs.unwritten and not runs.output:
            raise ProblemError(f"{program} printed nothing; it did not write {runs.unwritten}")
        return runs.output, run._replace(cpu=max(usage.cpu for usage in runs.usages))
    if not isinstance(ruling, Decision) and ruling.verdict in (*TIMEOUTS, Verdict.MLE):
        return None, run._replace(
            gave_up_after=limits.time, out_of_memory=ruling.verdict == Verdict.MLE
        )
    from judge.programs import crashes

    stderr = runs.usages[-1].stderr if runs.usages else b""
    message = f"{program} failed: {ruling.message}{last_lines(stderr)}"
    crashed = not isinstance(ruling, Decision) and ruling.verdict == Verdict.RE
    if assertion := crashed and crashes.failed_assertion(stderr):
        advice = "\nIf it asserts a promise of the statement, --filter reference drops such inputs."
        error = FailedAssertion(message + ("" if built.filter else advice))
        error.assertion = f"{program} fails an assertion: {assertion}"
        raise error
    raise ProblemError(message)


def answer(built: BuiltProblem, test: Test) -> bytes | None:
    """For one test, with all the time that the problem allows."""
    return ask(built, test, Allowance(built.program_time))[0]
