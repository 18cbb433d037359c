"""From a failing input to the smallest one that fails in the same way."""

import contextlib
import functools
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from judge.engine.built_problem import BuiltProblem
from judge.engine.jury.generator import regenerate
from judge.engine.jury.reference import Allowance
from judge.engine.problem_programs import spec
from judge.inputs.draws.request import GeneratedInput, Request, Streams
from judge.inputs.shrink import choices, tails
from judge.inputs.shrink.choices import Render, weight
from judge.inputs.shrink.text import reduce
from judge.model.errors import ConfigError, ProblemError
from judge.model.results import TestResult
from judge.model.units import show_size
from judge.model.verdict import Verdict
from judge.programs import crashes
from judge.programs.executable import Executable
from judge.workflows.context import Context
from judge.workflows.stress.batch import BatchSetting, judge_batch
from judge.workflows.stress.candidate import Candidate, judge_edited

if TYPE_CHECKING:
    from judge.language import Spec

_QUICK_LIMIT = 0.1
_GRADUAL = 0.15  # of the limit: a quadratic program takes a quarter on an input half as long
_SMALL_INPUT, _LONG_INPUT = 1000, 10_000  # bytes
_TRACEABLE = 20  # tokens that a person can follow by hand
_ROUND, _BATCH = 100, 5  # of further seeds


class _TimeUp(Exception):
    pass


class _Broken(Exception):
    """One of the problem's own programs failed on a valid input."""

    def __init__(self, candidate: Candidate) -> None:
        self.candidate = candidate


def same_failure(solution: Executable, first: TestResult, second: TestResult) -> bool:
    """The same verdict, and for a crash the same ending at the same place."""
    if first.verdict != second.verdict:
        return False
    if first.verdict != Verdict.RE:
        return True
    family = solution.language.family
    places = {crashes.identity(family, r.evidence.stderr) for r in (first, second) if r.evidence}
    return first.message == second.message and len(places) < 2


class Minimizer:
    def __init__(
        self,
        context: Context,
        built: BuiltProblem,
        solution: Executable,
        found: Candidate,
        reference_seconds: float,
        requests: Callable[[int], Request] | None,
    ) -> None:
        """`requests` gives further seeds by number, if there is a generator."""
        self.context, self.built, self.solution = context, built, solution
        self.found = self.start = found
        self.allowance, self.requests = Allowance(reference_seconds), requests
        self.subtask = requests(0).subtask if requests else None
        self.history = [found.input]  # and then the best so far
        self.weight = weight(found.input)
        # The smallest failure that is known not to be edited.
        self.unedited = None if found.edited else found
        # A script that made a long input would spend the time on making more of them.
        self.only_small_draws = len(found.input) >= _LONG_INPUT
        self.broken: Candidate | None = None
        self.interrupted = False
        self.began = self.deadline = time.monotonic()
        self.attempts = self.seeds = 0
        self.proven = 1  # how much of the history is kept, whatever comes after it
        self.slowest_pass = 0.0  # seconds

    def shrink(self, seconds: float) -> None:
        self.deadline = time.monotonic() + seconds
        try:
            self._report()
            if not (self.found.result.verdict == Verdict.TLE and self._shrink_a_timeout()):
                self._shrink(self.built)
        except _TimeUp:
            if seconds:
                self.context.note(
                    f"shrinking stopped after {seconds:g} s; --shrink-for gives it longer"
                )
        except _Broken as error:
            self.broken = error.candidate
        except KeyboardInterrupt:
            self.interrupted = True

    def _shrink_a_timeout(self) -> bool:
        """Each step would take the whole limit. But a program that is only slow needs a long input
        anyway, and one that hangs shows it long before the limit."""
        limits = self.built.limits
        if len(self.history[-1]) > _SMALL_INPUT:
            self._try_seeds(self.built)
            is_cut = self._cut_tail(self.built)
            if self.slowest_pass > limits.time * _GRADUAL:
                self.context.note("it is slow and not stuck, so a short input would pass")
                return True
            if not is_cut and len(self.history[-1]) > _SMALL_INPUT:
                return False
        quick = _QUICK_LIMIT * (4 if self.solution.language.family in ("java", "kotlin") else 1)
        if limits.time < 3 * quick:
            return False
        before, self.proven = (self.start, self.weight, self.unedited), len(self.history)
        self._shrink(self.built.with_time(quick))
        if len(self.history) == self.proven or self._fails(self.built, self.history[-1]):
            return True
        del self.history[self.proven :]
        self.start, self.weight, self.unedited = before
        return False

    def _shrink(self, built: BuiltProblem) -> None:
        def fails(text: bytes) -> bool:
            return self._fails(built, text)

        given = self.found.request is None
        if self.found.sample:  # a generated input shrinks further, as its choices are known
            self._try_seeds(built)
            given = self.start is self.found
        elif given:
            self._cut_tail(built)
        elif self.weight[0] + self.weight[1] // 10 > _TRACEABLE:
            self._try_seeds(built)
            if not self._cut_tail(built):
                for _ in range(5):
                    if len(self.history[-1]) > _SMALL_INPUT:
                        self._try_seeds(built)
        recorded = self._recorded()
        if recorded:
            choices.shrink(*recorded, fails, self._improved)
            return
        if not given:
            for _ in range(2 if built.can_validate else 30):
                self._try_seeds(built)
        if built.can_validate:
            reduce(self.history[-1], fails, self._improved)
        if given and self.requests and (not built.can_validate or self.weight[0] > _TRACEABLE):
            for _ in range(5):
                self._try_seeds(built)
            if self.start is not self.found:
                self.context.note(
                    "the generator made a smaller input with the same verdict, so that one is shown"
                )
                if recorded := self._recorded():
                    choices.shrink(*recorded, fails, self._improved)
        if not built.can_validate and not recorded:
            self.context.note(
                "no input is made up without a way to tell that it is valid: to shrink further, "
                "give --input and --constraints, a --validator, or a Python generator that uses "
                "'random'"
            )

    def _cut_tail(self, built: BuiltProblem) -> bool:
        text, request = self.history[-1], self.start.request
        if len(text) < _LONG_INPUT:
            return False
        fails, short = functools.partial(self._fails, built), None
        if request and built.generator and built.takes_size:
            render = functools.partial(self._regenerate, request)
            short = tails.cut(text, request.replay or {}, render, fails)
            if short and short.record:
                request = request._replace(replay=short.record.values)
                self.start = self.start._replace(input=short.text, request=request, edited=True)
        elif built.description and (whole := self._language().record(text)) and whole.record:
            short = tails.cut(text, whole.record.values, self._describe, fails)
        if short:
            self._improved(short.text)
        return short is not None

    def _recorded(self) -> tuple[GeneratedInput, Render] | None:
        """The best input as recorded choices, and how to generate from edited ones."""
        built, text, request = self.built, self.history[-1], self.start.request
        if request and text == self.start.input and built.takes_size:
            render = functools.partial(self._regenerate, request)
            generated = render(request.replay, 0)
            if generated and generated.text == text and generated.record and generated.record.order:
                again = render(generated.record.values, 1)
                # With another seed, a source of chance that is not recorded would change the text.
                if again and again.text == text:
                    return generated, render
        if built.description and (generated := self._language().record(text)):
            return generated, self._describe
        return None

    def _regenerate(
        self, request: Request, streams: Streams | None, seed: int
    ) -> GeneratedInput | None:
        self._check_time()
        edited = request._replace(record=True, replay=streams)
        if seed:
            small_draws = self.only_small_draws or seed % 2 == 1
            edited = edited._replace(seed=seed, size=8, small_draws=small_draws)
        with contextlib.suppress(ProblemError):  # it hung
            built = self.built._replace(program_time=2)
            return self.context.executor.call(regenerate, built, edited)
        return None

    def _language(self) -> "Spec":
        return spec(self.built, self.built.subtask(self.subtask))

    def _describe(self, streams: Streams, seed: int) -> GeneratedInput | None:
        self._check_time()
        with contextlib.suppress(ConfigError):
            return self._language().generate(Request(seed, 8, replay=streams))
        return None

    def _try_seeds(self, built: BuiltProblem) -> None:
        """Small tests from further seeds, of which only those below the best are judged."""
        requests = self.requests
        if requests is None:
            return
        stop = (self.began + self.deadline) / 2
        first_seed, self.seeds = self.seeds, self.seeds + _ROUND

        def small(number: int) -> Request:
            small_draws = self.only_small_draws or number % 3 > 0
            return requests(number)._replace(size=2 + number % 9, small_draws=small_draws)

        def batches() -> Iterator[tuple[object, ...]]:
            # The bound stays as it is, so that the result does not depend on -j.
            below = self.weight
            for first in range(first_seed, first_seed + _ROUND, _BATCH):
                if time.monotonic() < stop:
                    wanted = [small(number) for number in range(first, first + _BATCH)]
                    end = time.time() + 1
                    yield (
                        BatchSetting(built, self.solution, self.allowance, end, below=below),
                        wanted,
                    )

        results = self.context.executor.map(judge_batch, batches())
        with contextlib.suppress(ProblemError), contextlib.closing(results):
            for batch in results:
                self.attempts += len(batch.tests)
                candidate = batch.failed
                if (
                    candidate
                    and self._alike(built, candidate)
                    and weight(candidate.input) < self.weight
                ):
                    self.start = candidate
                    self.unedited = self.unedited if candidate.edited else candidate
                    self._improved(candidate.input)

    def _alike(self, built: BuiltProblem, candidate: Candidate) -> bool:
        """The same failure, no less sure, and for a limit by a margin, so that it fails again."""
        result, limits = candidate.result, self.solution.limits(built.limits)
        if result.verdict == Verdict.JE:
            raise _Broken(candidate)
        if not same_failure(self.solution, result, self.found.result):
            return False
        if result.doubt and not self.found.result.doubt:
            return False
        if result.verdict == Verdict.TLE:
            return result.cpu > limits.time * 1.25
        return (
            result.verdict != Verdict.MLE
            or not limits.memory < result.memory < limits.memory * 1.01
        )

    def _fails(self, built: BuiltProblem, text: bytes) -> bool:
        self._check_time()
        self.attempts += 1
        self._report()
        try:
            candidate = self.context.executor.call(
                judge_edited, built, self.solution, text, self.allowance, self.subtask
            )
        except ProblemError:
            return False
        if candidate and candidate.result.verdict == Verdict.AC:
            self.slowest_pass = max(self.slowest_pass, candidate.result.cpu)
        return candidate is not None and self._alike(built, candidate)

    def _improved(self, text: bytes) -> None:
        self.history[self.proven :], self.weight = [text], weight(text)
        self._report()

    def _check_time(self) -> None:
        if time.monotonic() > self.deadline:
            raise _TimeUp

    def _report(self) -> None:
        detail = (
            f"{show_size(len(self.found.input))} to {show_size(len(self.history[-1]))}, "
            f"{self.attempts:,} tries"
        )
        self.context.progress(f"Shrinking a {self.found.result.verdict}", detail=detail)
