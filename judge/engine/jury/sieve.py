"""Finds inputs that pass the filter: fresh ones, or else ones grown from an input that passed."""

from __future__ import annotations

import math
import random
import time
from collections.abc import Iterator
from typing import NamedTuple

from judge.engine import cases
from judge.engine.built_problem import BuiltProblem
from judge.engine.jury import tables
from judge.engine.jury.admission import ALLOWANCE, Admission, admit, origin_of
from judge.engine.jury.generator import generate, regenerate
from judge.engine.jury.reference import Allowance, ReferenceRun
from judge.engine.problem_programs import spec
from judge.engine.workers.watchdog import working_on
from judge.inputs.draws.request import GeneratedInput, Request, test_seed
from judge.inputs.edits import neighbours
from judge.inputs.edits.counts import Effect
from judge.model.errors import ProblemError
from judge.model.results import FilterCounts

_FRESH_TRIES = 3
_SMALLER_SIZES = (4, 2, 1, 0)  # of further tries, for an input to grow from
_LARGE = 5000  # bytes, above which one try is all that an input gets
_LONGEST_GROWTH = 40  # steps that lengthen the input
_JOINED = 3  # of the last steps of a growth
_PERSISTENCE = 12  # requests for one small test of a set
_TIMEOUTS = 3  # of the reference as the filter, after which a test of a set is given up


class Passed(NamedTuple):
    request: Request
    input: bytes
    admission: Admission


class Sieve:
    """What it gives for a request depends on nothing else, so any -j gives the same tests."""

    def __init__(
        self,
        built: BuiltProblem,
        allowance: Allowance = ALLOWANCE,
        deadline: float = math.inf,
    ) -> None:
        self.built, self.allowance, self.deadline = built, allowance, deadline
        self.counts = FilterCounts()
        self.unanswered: list[ReferenceRun] = []
        self.on_trial = b""  # the input to show if the filter crashes

    def inputs(self, wanted: Request) -> Iterator[Passed]:
        """One fresh input, or each step of a growth, or nothing."""
        undecided = self.counts.undecided
        for number in range(_FRESH_TRIES):
            request = wanted._replace(seed=test_seed(wanted.seed, number)) if number else wanted
            if passed := self._fresh(request):
                yield passed
                return
            if len(self.on_trial) > _LARGE or self.counts.undecided > undecided:
                break
        if passed := self._with_a_table(wanted, self.on_trial):
            yield passed
        elif wanted.goal is None:  # what has grown is not the edge case that was asked for
            grown = []
            for passed in self._from_smaller(wanted):
                grown.append(passed)
                yield passed
            yield from self._together(grown[-_JOINED:])

    def _with_a_table(self, wanted: Request, refused: bytes) -> Passed | None:
        if not self.built.can_validate or (self.counts.undecided and len(refused) > _LARGE):
            return None
        for input in tables.structured(refused, random.Random(wanted.seed)):
            admission = admit(self.built, input, "rewritten", wanted.subtask, self.allowance)
            if admission.basis:
                largest = int(wanted.size is None and wanted.goal is None)
                self.counts = self.counts.plus(FilterCounts(grown=1, largest_passed=largest))
                return Passed(wanted, input, admission)
            if admission.undecided:
                break
            if passed := self._rewritten(wanted, admission.valid_cases):
                return passed
        return None

    def _together(self, grown: list[Passed]) -> Iterator[Passed]:
        """Some bugs need several cases, which a rare promise would hardly ever allow at once."""
        built = self.built
        if len(grown) > 1 and built.filter and built.filter.of_one_case and spec(built).has_cases:
            found = [cases.of(built, passed.input) for passed in reversed(grown)]
            joined = found[0].joined([case for one in found for case in one.cases])
            yield from filter(None, [self._rewritten(grown[-1].request, joined)])

    def _rewritten(self, request: Request, input: bytes | None) -> Passed | None:
        if input is None:
            return None
        admission = admit(self.built, input, "rewritten", request.subtask, self.allowance)
        return Passed(request, input, admission) if admission.basis else None

    def one(self, wanted: Request) -> bytes | None:
        source = random.Random(f"again {wanted.seed}")
        for number in range(1 if wanted.goal is not None else _PERSISTENCE):
            request = wanted._replace(seed=source.randrange(1, 1 << 31)) if number else wanted
            if found := list(self.inputs(request)):
                return found[-1].input
            if self.counts.undecided >= _TIMEOUTS:
                break
            if wanted.size is None:  # more tries at the largest size would take too long
                wanted = wanted._replace(size=_LONGEST_GROWTH)
        return None

    def _fresh(self, request: Request) -> Passed | None:
        self.on_trial = b""
        try:
            with working_on(request.origin):
                input = generate(self.built, request).text
        except ProblemError:
            if not request.small_draws:
                raise
            return None  # a generator may count on its large ranges
        admission = self._admitted(request, input)
        if admission.refused_by == "validator":
            return None
        passed = Passed(request, input, admission) if admission.basis else None
        passed = passed or self._rewritten(request, admission.valid_cases)
        counts = FilterCounts(drawn=1, passed=int(passed is not None))
        if request.size is None and request.goal is None:
            counts = counts._replace(largest_drawn=1, largest_passed=counts.passed)
        self.counts = self.counts.plus(counts)
        return passed

    def _admitted(self, request: Request, input: bytes) -> Admission:
        self.on_trial = input
        with working_on(request.origin):
            origin = origin_of(request)
            admission = admit(self.built, input, origin, request.subtask, self.allowance)
        if run := admission.undecided:
            self.unanswered.append(run)
            self.allowance = self.allowance.after(run)
            self.counts = self.counts.plus(FilterCounts(undecided=1))
        return admission

    def _from_smaller(self, wanted: Request) -> Iterator[Passed]:
        built, source = self.built, random.Random(wanted.seed)
        # Without a validator, edited choices may be used only where the request edits them anyway.
        if not (built.can_validate or wanted.small_draws):
            return
        described = built._replace(generator=None)
        samples = built.samples if built.description else ()
        sizes = [size for size in _SMALLER_SIZES if wanted.size is None or size < wanted.size]
        if samples and source.random() < 0.5:
            sizes = []
        for size in sizes:
            request = wanted._replace(seed=source.randrange(1, 1 << 31), size=size)
            if passed := self._fresh(request):
                yield passed
                start = built.takes_size and regenerate(built, request._replace(record=True))
                if start and start.text == passed.input:
                    yield from self._grown(built, wanted, start)
                return
        if samples:
            start = spec(built, built.subtask(wanted.subtask)).record(source.choice(samples))
            yield from self._grown(described, wanted, start) if start else ()

    def _grown(
        self, maker: BuiltProblem, wanted: Request, generated: GeneratedInput
    ) -> Iterator[Passed]:
        source = random.Random(wanted.seed)
        size = _LONGEST_GROWTH if wanted.size is None else min(wanted.size, _LONGEST_GROWTH)
        seen, lengthened = {generated.text}, 0
        not_counts: set[str] = set()
        may_widen = source.random() < 0.5  # some bugs need many vertices, and some a dense graph
        undecided = self.counts.undecided
        for step in range(10 + 10 * size):
            # What is longer than an input that timed out would time out too.
            if self.counts.undecided > undecided or time.time() > self.deadline:
                return
            record = generated.record
            if not record or not record.order or (lengthened >= size and step > 10):
                return
            counts = [site for site in neighbours.raisable(record) if site not in not_counts]
            if counts and lengthened < size and source.random() < 0.7:
                count = source.choice(counts)
                replay = neighbours.longer(record, count, source)
            else:
                count, replay = None, neighbours.changed(record, source)
            request = wanted._replace(seed=source.randrange(1, 1 << 31), size=size, replay=replay)
            made = regenerate(maker, request)
            if not made or not made.record or made.text in seen or len(made.text) > _LARGE:
                continue
            effect = Effect(record, made.record, len(made.text))
            gained = effect.draws > 0
            if count is not None and not (gained or (may_widen and effect.widened)):
                not_counts.add(count)
                continue
            admission = self._admitted(request, made.text)
            if admission.refused_by == "validator":
                continue
            seen.add(made.text)
            self.counts = self.counts.plus(FilterCounts(edits=1))
            if admission.basis:
                generated, lengthened = made, lengthened + int(gained)
                self.counts = self.counts.plus(FilterCounts(grown=1))
                yield Passed(request, made.text, admission)


def passing_input(built: BuiltProblem, request: Request) -> tuple[bytes | None, FilterCounts]:
    """A valid input for the request; None if the problem has a filter and nothing passed it."""
    if not built.filter:
        with working_on(request.origin):
            input = generate(built, request).text
            admit(built, input, "generated", request.subtask)
        return input, FilterCounts()
    sieve = Sieve(built)
    return sieve.one(request), sieve.counts
