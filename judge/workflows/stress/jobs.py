"""The jobs of a stress test: generate, answer and judge many inputs in a row."""

import time
from collections.abc import Iterable
from typing import NamedTuple

from judge.engine import screen, verdict
from judge.engine.built_problem import BuiltProblem
from judge.engine.evaluate import EXCERPT, evaluate, evaluate_screened, run_ahead
from judge.engine.jury import filtering, reference
from judge.engine.jury.generator import ensure_valid, generate, misshapen, regenerate
from judge.engine.jury.reference import Allowance, ReferenceRun
from judge.engine.jury.sieve import Passed, Sieve
from judge.engine.jury.validator import invalid
from judge.engine.workers.watchdog import working_on
from judge.inputs.draws.request import Request
from judge.inputs.shrink.choices import weight
from judge.model.errors import ProblemError
from judge.model.problem import Test
from judge.model.results import FilterCounts, TestResult
from judge.model.verdict import Verdict
from judge.process.command import Start
from judge.programs.executable import Executable
from judge.workflows.stress.passed_inputs import PassedInputs

WHOLE = 1 << 26  # bytes of evidence
_CHUNK = 32  # requests that go through each step together
_AHEAD_SECONDS, _AHEAD_BYTES = 0.03, 2000  # to make their inputs; of an input that is run ahead


class TestSummary(NamedTuple):
    """The few numbers that are kept of a test that passed."""

    reference: ReferenceRun
    checked: bool
    cpu: float
    memory: int
    small_draws: bool = False
    size: int | None = None  # as in its request


class Candidate(NamedTuple):
    """An input that may be a counterexample, with what the solution got on it."""

    input: bytes
    answer: bytes | None
    result: TestResult
    request: Request | None = None
    edited: bool = False  # it is not what the generator would make, and nothing has validated it
    sample: bool = False


class BatchResult(NamedTuple):
    tests: list[TestSummary]
    failed: Candidate | None  # the last of them
    seconds: float
    requested: int  # how many of its requests it got to
    dropped: int  # edited inputs on which the reference or the checker failed
    filtered: FilterCounts = FilterCounts()
    unanswered: tuple[ReferenceRun, ...] = ()  # by the reference as the filter
    fallbacks: tuple[screen.Fallback, ...] = ()


def judge_input(
    built: BuiltProblem,
    solution: Executable,
    input: bytes,
    allowance: Allowance,
    keep: int,
    answered: tuple[bytes, ReferenceRun] | None = None,
    confirms: bool = True,
) -> tuple[TestSummary, Candidate]:
    """Unless it `confirms`, a failure may come from a quick start."""
    test = Test("stress", input, verbatim=True)
    answer, run = answered or reference.ask(built, test, allowance)
    test = Test("stress", input, answer, verbatim=True, trusted=True)
    if confirms:
        result = evaluate_screened(built, solution, test, keep)
        if result.verdict != Verdict.AC and answer is not None and built.start == Start.RERUN:
            _confirm_the_answer(built, test, allowance)
    else:
        start = screen.quickest(built, solution, test)
        result = evaluate(built.started(start), solution, test, keep)
    summary = TestSummary(run, result.checked, result.cpu, result.memory)
    return summary, Candidate(input, answer, result)


def _confirm_the_answer(built: BuiltProblem, test: Test, allowance: Allowance) -> None:
    code = built.reference.code if built.reference else None
    assert isinstance(code, Executable)
    if screen.quickest(built, code, test) > Start.COLD:
        cold, _ = reference.ask(
            built.all_cold(), test, allowance._replace(seconds=allowance.seconds + 2)
        )
        if cold not in (None, test.answer):
            screen.note_difference(code)


def judge_batch(
    built: BuiltProblem,
    solution: Executable,
    requests: list[Request],
    allowance: Allowance,
    deadline: float,
    below: tuple[int, int] | None = None,
    search: bytes = b"",
) -> BatchResult:
    """Stops at the first failure. With `below`, only inputs of a lower weight are judged. An input
    that has passed in the same `search` is not run again."""
    batch = BatchJudge(built, solution, allowance, deadline, search, below)
    sieve = Sieve(built, allowance, deadline) if built.filter else None
    failed, requested = None, 0
    for request in requests:
        if not sieve and not below and requested % _CHUNK == 0:
            batch.make_ahead(requests[requested : requested + _CHUNK])
        failed = batch.judge_filtered(sieve, request) if sieve else batch.judge(request)
        requested += 1
        if failed or time.time() > deadline:
            break
    result = batch.result(failed, requested)
    if sieve:
        return result._replace(filtered=sieve.counts, unanswered=tuple(sieve.unanswered))
    return result


class BatchJudge:
    def __init__(
        self,
        built: BuiltProblem,
        solution: Executable,
        allowance: Allowance,
        deadline: float,
        search: bytes,
        below: tuple[int, int] | None = None,
    ) -> None:
        self.built, self.solution, self.allowance, self.below = built, solution, allowance, below
        self.deadline, self.known = deadline, PassedInputs(search) if search else None
        self.tests: list[TestSummary] = []
        self.dropped = 0
        self.varied: dict[bytes, TestSummary] = {}  # the last varied inputs that passed
        self._began = time.monotonic()
        self._made: dict[int, bytes | None] = {}  # ahead, by seed

    def result(self, failed: Candidate | None, requested: int = 0) -> BatchResult:
        codes = (
            program.code for program in (self.built.generator, self.built.reference) if program
        )
        fallbacks = screen.fallbacks(
            self.solution, *(c for c in codes if isinstance(c, Executable))
        )
        seconds = time.monotonic() - self._began
        return BatchResult(
            self.tests, failed, seconds, requested, self.dropped, fallbacks=fallbacks
        )

    def make_ahead(self, requests: list[Request]) -> None:
        deadline = time.monotonic() + _AHEAD_SECONDS
        self._made.clear()
        for request in requests:
            if request.size is None or request.size > _AHEAD_BYTES or time.monotonic() > deadline:
                continue
            try:
                with working_on(request.origin):
                    self._made[request.seed] = _fit_input(self.built, request)
            except ProblemError:  # it fails again in its turn
                break
        self._run_ahead(self._made.values())

    def _run_ahead(self, texts: Iterable[bytes | None]) -> None:
        """Runs each program on the short ones that are new."""
        short, known = (text for text in texts if text and len(text) <= _AHEAD_BYTES), self.known
        inputs = [text for text in dict.fromkeys(short) if not known or known.look_up(text) is None]
        reference.run_ahead(self.built, inputs, self.allowance)
        run_ahead(self.built, self.solution, inputs)

    def _input(self, request: Request) -> bytes | None:
        if request.seed in self._made:
            return self._made.pop(request.seed)
        return _fit_input(self.built, request)

    def judge_varied(self, varied: dict[bytes, Request]) -> Candidate | None:
        """Inputs that no seed gave. One is left out unless it is valid and passes the filter."""
        valid = [text for text, request in varied.items() if _is_valid(self.built, request, text)]
        if not self.built.filter:
            self._run_ahead(valid)
        self.varied = {}
        for input in valid:
            if time.time() > self.deadline:
                break
            before = len(self.tests)
            if failed := self._judge_if_it_passes(varied[input], input):
                return failed
            if len(self.tests) > before:
                self.varied[input] = self.tests[-1]
        return None

    def _judge_if_it_passes(self, request: Request, input: bytes) -> Candidate | None:
        built = self.built
        try:
            ruling = filtering.ruling(built, input, self.allowance)
        except ProblemError as error:
            broken = Candidate(input, None, verdict.of_error("stress", error), request)
            return broken if built.can_validate else None
        if ruling.unanswered:
            self.allowance = self.allowance.after(ruling.unanswered)
        if not ruling.passes:
            return None
        return self._judge_one(request, Passed(request, input, ruling.answered))[1]

    def judge_filtered(self, sieve: Sieve, wanted: Request) -> Candidate | None:
        try:
            for passed in sieve.inputs(wanted):
                if failed := self._judge_one(passed.request, passed)[1]:
                    return failed
        except ProblemError as error:
            return Candidate(sieve.on_trial, None, verdict.of_error("stress", error), wanted)
        return None

    def judge(self, request: Request) -> Candidate | None:
        usable, failed = self._judge_one(request)
        if usable:
            return failed
        # A generator may count on its large ranges, and is not at fault for small draws.
        return self._judge_one(request._replace(small_draws=False))[1]

    def _judge_one(
        self, request: Request, passed: Passed | None = None
    ) -> tuple[bool, Candidate | None]:
        """Whether the input was of any use, and the failure if there is one."""
        built, input = self.built, None
        try:
            with working_on(request.origin):
                input = passed.input if passed else self._input(request)
                if input is None or (self.below and weight(input) >= self.below):
                    return input is not None, None
                failed = self._failure(request, input, passed.answered if passed else None)
        except ProblemError as error:
            if request.small_draws and not built.can_validate:
                self.dropped += 1
                return False, None
            failed = Candidate(input or b"", None, verdict.of_error("stress", error))
        if failed is None:
            return True, None
        return True, failed._replace(
            request=request, edited=_is_edited(built, request, failed.input)
        )

    def _failure(
        self, request: Request, input: bytes, answered: tuple[bytes, ReferenceRun] | None
    ) -> Candidate | None:
        if self.known and (checked := self.known.look_up(input)) is not None:
            repeat = TestSummary(
                ReferenceRun.of(input), checked, 0.0, 0, request.small_draws, request.size
            )
            self.tests.append(repeat)
            return None
        confirms = not self.below  # of a shrinker's failures, only the last is confirmed
        summary, candidate = _judged(
            self.built, self.solution, input, self.allowance, answered, confirms
        )
        self.tests.append(TestSummary(*summary[:4], request.small_draws, request.size))
        self.allowance = self.allowance.after(summary.reference)
        if candidate.result.verdict != Verdict.AC:
            return candidate
        if self.known:
            self.known.add(summary.checked)
        return None


def _is_valid(built: BuiltProblem, request: Request, input: bytes) -> bool:
    if misshapen(built, input):
        return False
    if not built.validators and not built.generator:
        return True
    try:
        return not invalid(built, input, built.subtask(request.subtask))
    except ProblemError:  # a validator need not cope with every kind of nonsense
        return False


def _fit_input(built: BuiltProblem, request: Request) -> bytes | None:
    """None if small draws broke the generator, or made something that is not valid."""
    try:
        input = generate(built, request).text
        # What a description makes meets it by construction.
        if built.validators or (built.description and built.generator):
            ensure_valid(built, request, input)
    except ProblemError:
        if request.small_draws:
            return None
        raise
    return None if request.small_draws and misshapen(built, input) else input


def _judged(
    built: BuiltProblem,
    solution: Executable,
    input: bytes,
    allowance: Allowance,
    answered: tuple[bytes, ReferenceRun] | None,
    confirms: bool = True,
) -> tuple[TestSummary, Candidate]:
    keep = 0 if built.interactor else EXCERPT
    summary, candidate = judge_input(built, solution, input, allowance, keep, answered, confirms)
    if candidate.result.verdict == Verdict.JE:
        raise ProblemError(candidate.result.message)
    return summary, candidate


def _is_edited(built: BuiltProblem, request: Request, input: bytes) -> bool:
    if not request.small_draws or built.can_validate:
        return False
    own = regenerate(built, request._replace(small_draws=False, replay=None))
    return own is None or own.text != input


def judge_edited(
    built: BuiltProblem,
    solution: Executable,
    input: bytes,
    allowance: Allowance,
    subtask: str | None,
) -> Candidate | None:
    """None if it is not a valid input. If the reference fails on one that is, that is JE.
    A failure is not confirmed cold: only the last of a shrinker's is worth that."""
    try:
        if misshapen(built, input) or invalid(built, input, built.subtask(subtask)):
            return None
    except ProblemError:  # a validator need not cope with every kind of nonsense
        return None
    try:
        ruling = filtering.ruling(built, input, allowance)
        if not ruling.passes:
            return None
        return _judged(built, solution, input, allowance, ruling.answered, confirms=False)[1]
    except ProblemError as error:
        broken = Candidate(input, None, verdict.of_error("stress", error))
        return broken if built.can_validate else None
