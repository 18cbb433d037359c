"""The job of a stress test: many inputs are generated, then answered, then judged."""

import itertools
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from judge.engine import conditions, runner, verdict
from judge.engine.built_problem import BuiltProblem
from judge.engine.evaluate import EXCERPT
from judge.engine.jury import reference
from judge.engine.jury.admission import Admission, admit, origin_of
from judge.engine.jury.generator import generate_many, regenerate
from judge.engine.jury.reference import Allowance, Answered, ReferenceRun
from judge.engine.jury.sieve import Sieve
from judge.engine.problem_programs import spec
from judge.engine.screen import TEST_NAME, screen_many
from judge.engine.workers.watchdog import working_on
from judge.inputs.draws.request import Request
from judge.inputs.shrink.choices import weight
from judge.model.errors import ProblemError
from judge.model.results import Fallback, FilterCounts, Queries, TestResult
from judge.model.verdict import Verdict
from judge.programs.executable import Executable
from judge.workflows.stress.answers import Answers, by_case
from judge.workflows.stress.candidate import Candidate
from judge.workflows.stress.passed_inputs import PassedInputs

Item = TypeVar("Item")

# One step goes on for this long before the next has its turn, so that an easy bug is not kept
# waiting and long inputs do not pile up.
_STEP_SECONDS = 0.03


class BatchSetting(NamedTuple):
    """What the batches of a search have in common."""

    built: BuiltProblem
    solution: Executable
    allowance: Allowance
    deadline: float  # by the clock that machines share
    search: bytes = b""  # an input that has passed in the same search is not run again
    below: tuple[int, int] | None = None  # a shrinker's: only inputs of a lower weight are judged
    collects: bool = False  # the inputs that pass are wanted too


class Collected(NamedTuple):
    """An input that is as good as any of the problem's generated tests."""

    input: bytes
    answer: bytes | None
    cpu: float  # the solution's


class TestSummary(NamedTuple):
    """The few numbers that are kept of a test."""

    reference: ReferenceRun
    checked: bool
    cpu: float
    memory: int
    small_draws: bool = False
    size: int | None = None  # as in its request
    seed: int = 0
    answers: Answers = ()
    queries: Queries | None = None


class BatchResult(NamedTuple):
    tests: list[TestSummary]
    failed: Candidate | None  # the last of them
    seconds: float
    requested: int  # how many of its requests it got to
    dropped: int  # inputs that may not be valid, on which the reference or the checker failed
    filtered: FilterCounts = FilterCounts()
    unanswered: tuple[ReferenceRun, ...] = ()  # by the reference as the filter
    fallbacks: tuple[Fallback, ...] = ()
    collected: tuple[Collected, ...] = ()


class _Input(NamedTuple):
    request: Request
    text: bytes
    admission: Admission | ProblemError


_Judged = tuple[Answered, TestResult]


def judge_batch(setting: BatchSetting, requests: list[Request]) -> BatchResult:
    """Stops at the first failure."""
    batch = BatchJudge(setting)
    if not setting.built.filter:
        return batch.result(batch.judge_requests(requests))
    sieve = Sieve(setting.built, setting.allowance, setting.deadline)
    result = batch.result(batch.judge_sifted(sieve, requests))
    return result._replace(filtered=sieve.counts, unanswered=tuple(sieve.unanswered))


class BatchJudge:
    def __init__(self, setting: BatchSetting) -> None:
        self.built, self.solution, self.allowance, self.deadline, search, self.below = setting[:6]
        self._collects, self._collected = setting.collects, list[Collected]()
        self.tests: list[TestSummary] = []
        self.requested = self.dropped = 0
        self._passed = PassedInputs(search) if search else None
        self._has_cases = spec(self.built).has_cases if self.built.description else None
        self._began = time.monotonic()

    def result(self, failed: Candidate | None) -> BatchResult:
        jury = (program.code for program in (self.built.generator, self.built.reference) if program)
        fallbacks = runner.fallbacks(self.solution, *(c for c in jury if isinstance(c, Executable)))
        seconds = time.monotonic() - self._began
        result = BatchResult(self.tests, failed, seconds, self.requested, self.dropped)
        return result._replace(fallbacks=fallbacks, collected=tuple(self._collected))

    @property
    def is_late(self) -> bool:
        return time.time() > self.deadline

    def judge_requests(self, requests: Sequence[Request]) -> Candidate | None:
        for inputs in _in_steps(self._generated(requests)):
            for failed in self._judge_each(inputs):
                self.requested += 1
                if failed or self.is_late:
                    return failed
        return None

    def judge_sifted(self, sieve: Sieve, requests: Sequence[Request]) -> Candidate | None:
        """With a filter, a request gives any number of inputs."""
        for wanted in requests:
            self.requested += 1
            try:
                for passed in sieve.inputs(wanted):
                    if failed := next(self._judge_each([_Input(*passed)])):
                        return failed
            except ProblemError as error:
                return _judge_error(sieve.on_trial, wanted, error)
            if self.is_late:
                break
        return None

    def judge_varied(
        self, varied: dict[bytes, Request]
    ) -> tuple[Candidate | None, dict[bytes, Answers]]:
        """For inputs that no seed gave. Also gives those that passed, with an answer if there is
        a reference."""
        timely = itertools.takewhile(lambda _: not self.is_late, varied.items())
        inputs = (self._admitted(request, text) for text, request in timely)
        usable = [one for one in inputs if not _is_refused(one)]
        passed, count = {}, len(self.tests)
        for one, failed in zip(usable, self._judge_each(usable)):
            if failed or self.is_late:
                return failed, {}
            if len(self.tests) > count and (self.tests[-1].checked or not self.built.reference):
                passed[one.text] = self.tests[-1].answers
            count = len(self.tests)
        return None, passed

    def _generated(self, requests: Sequence[Request]) -> Iterator[_Input]:
        made = generate_many(self.built, requests)
        for request in requests:
            with working_on(request.origin):
                generated = next(made)
            if isinstance(generated, ProblemError):
                one = _Input(request, b"", generated)
            else:
                one = self._admitted(request, generated.text)
            # A generator may count on its large ranges, and is not at fault for small draws.
            if request.small_draws and (
                isinstance(one.admission, ProblemError) or _is_refused(one)
            ):
                (one,) = self._generated([request._replace(small_draws=False)])
            yield one

    def _admitted(self, request: Request, text: bytes) -> _Input:
        try:
            with working_on(request.origin):
                origin = origin_of(request)
                admission = admit(self.built, text, origin, request.subtask, self.allowance)
        except ProblemError as error:
            return _Input(request, text, error)
        if run := admission.undecided:
            self.allowance = self.allowance.after(run)
        return _Input(request, text, admission)

    def _judge_each(self, inputs: list[_Input]) -> Iterator[Candidate | None]:
        """The failure on each, if there is one. Nothing may be asked for after the first."""
        known: dict[bytes, tuple[bool, Answers]] = {}  # as `PassedInputs` has them
        new: dict[bytes, _Input] = {}
        for one in inputs:
            if isinstance(one.admission, ProblemError):
                break
            if self._passed and (entry := self._passed.look_up(one.text)):
                known[one.text] = entry
            elif not self.below or weight(one.text) < self.below:
                new.setdefault(one.text, one)
        results, judged = self._results(list(new.values())), dict[bytes, _Judged]()
        for one in inputs:
            request, text, admission = one
            if isinstance(admission, ProblemError):
                yield _judge_error(text, request, admission)
            elif text in known:
                self._note(request, ReferenceRun.of(text), *known[text], 0.0, 0)
                yield None
            elif text in new:
                judged[text] = judged.get(text) or next(results)
                yield self._conclude(one, admission, judged[text])
            else:
                yield None

    def _results(self, inputs: list[_Input]) -> Iterator[_Judged]:
        built, keep = self.built, 0 if self.built.interactor else EXCERPT
        confirms = not self.below  # of a shrinker's failures, only the last is confirmed
        for step in _in_steps(zip(inputs, self._answers(inputs))):
            answered = [(one.text, reply[0]) for one, reply in step if isinstance(reply, tuple)]
            results = screen_many(built, self.solution, answered, keep, confirms)
            if self._collects and built.reference and built.reference.code.key == self.solution.key:
                results = (_as_answered(*reply) for _, reply in step if isinstance(reply, tuple))
            for one, reply in step:
                if isinstance(reply, ProblemError):
                    yield (None, ReferenceRun.of(one.text)), verdict.of_error(TEST_NAME, reply)
                    continue
                with working_on(one.request.origin):
                    result = next(results)
                    counts = result.verdict != Verdict.AC and not (result.doubt and built.sure_only)
                    if counts and reply[0] is not None and confirms:
                        reference.confirm_answer(built, one.text, reply[0], self.allowance)
                yield reply, result

    def _answers(self, inputs: list[_Input]) -> Iterator[Answered | ProblemError]:
        if self.built.filter and self.built.filter == self.built.reference:
            admissions = (one.admission for one in inputs if isinstance(one.admission, Admission))
            return ((a.answer, a.reference_run) for a in admissions if a.reference_run)
        texts, unheld = [one.text for one in inputs], [one.request.unheld for one in inputs]
        return reference.ask_many(self.built, texts, self.allowance, unheld)

    def _conclude(self, one: _Input, admission: Admission, judged: _Judged) -> Candidate | None:
        (request, text, _), ((answer, run), result) = one, judged
        if result.verdict == Verdict.JE:
            if admission.basis != "edited" and not conditions.first_open(self.built, text):
                return _judge_error(text, request, ProblemError(result.message))
            self.dropped += 1
            is_redrawn = admission.basis == "edited" and request.replay is None
            return self._judge_unedited(request) if is_redrawn else None
        failed, checked = None, result.checked
        if result.verdict != Verdict.AC:
            edited = admission.basis == "edited" and not self._is_own(request, text)
            failed = Candidate(text, answer, result, request, edited)
            if self.built.sure_only and failed.is_doubtful:
                failed, checked = None, False
        elif self._collects and admission.basis != "edited":
            self._collected.append(Collected(text, answer, result.cpu))
        answers = by_case(text, answer, self._has_cases)
        self._note(request, run, checked, answers, result.cpu, result.memory, result.queries)
        if run.gave_up_after:
            self.allowance = self.allowance.after(run)
        if self._passed and not failed and (checked or not request.unheld):
            self._passed.add(text, checked, answers)
        return failed

    def _judge_unedited(self, request: Request) -> Candidate | None:
        inputs = self._generated([request._replace(small_draws=False)])
        return next(self._judge_each([one for one in inputs if not _is_refused(one)]), None)

    def _note(
        self,
        request: Request,
        run: ReferenceRun,
        checked: bool,
        answers: Answers,
        cpu: float,
        memory: int,
        queries: Queries | None = None,
    ) -> None:
        drawn = request.small_draws, request.size, request.seed
        self.tests.append(TestSummary(run, checked, cpu, memory, *drawn, answers, queries))

    def _is_own(self, request: Request, text: bytes) -> bool:
        """Whether the generator makes the same input when it is left to itself."""
        own = regenerate(self.built, request._replace(small_draws=False, replay=None))
        return own is not None and own.text == text


def _as_answered(answer: bytes | None, run: ReferenceRun) -> TestResult:
    """Stands for a second run of the reference, where only its inputs are wanted."""
    cpu = run.gave_up_after if run.cpu is None else run.cpu
    return TestResult(TEST_NAME, Verdict.AC, cpu=cpu, checked=answer is not None)


def _is_refused(one: _Input) -> bool:
    return isinstance(one.admission, Admission) and not one.admission.basis


def _judge_error(text: bytes, request: Request, error: ProblemError) -> Candidate:
    return Candidate(text, None, verdict.of_error(TEST_NAME, error.during(request.origin)), request)


def _in_steps(items: Iterable[Item]) -> Iterator[list[Item]]:
    step, end = [], time.monotonic() + _STEP_SECONDS
    for item in items:
        step.append(item)
        if time.monotonic() > end:
            yield step
            step, end = [], time.monotonic() + _STEP_SECONDS
    if step:
        yield step
