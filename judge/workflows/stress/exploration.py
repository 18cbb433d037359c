"""The job that follows feedback: it varies inputs, and keeps those that do something new."""

from __future__ import annotations

import contextlib
import itertools
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from judge.engine import feedback
from judge.engine.built_problem import BuiltProblem
from judge.engine.feedback import Trace
from judge.engine.jury.generator import regenerate
from judge.engine.problem_programs import spec
from judge.inputs.draws.request import GeneratedInput, Record, Request, Streams
from judge.inputs.edits import variations
from judge.inputs.edits.variations import Hints
from judge.model.errors import ProblemError
from judge.programs.executable import Executable
from judge.workflows.stress.batch import BatchJudge, BatchResult, BatchSetting
from judge.workflows.stress.candidate import Candidate
from judge.workflows.stress.holding import Holding

_EFFORT = 80  # of one job, in small tests
_GROUP = 16  # inputs that go through each program in a row, which is much quicker
_BYTES_A_TEST, _SECONDS_A_TEST = 1000, 0.001
_LONGEST = 6000  # bytes
_COMPARISONS = 60  # that are kept with an input
_LEADS, _SUBSTITUTIONS = 6, 16  # of one input
_REWARD = 20  # of effort, for a substitution that does something new
_NO_TRACE = Trace([], [], 0)


class Traced(NamedTuple):
    """The programs in forms that can be traced, where there are any."""

    solution: Executable | None = None
    reference: Executable | None = None


class KeptInput(NamedTuple):
    """An input that did something new."""

    text: bytes
    record: Record
    features: frozenset[int]  # that were new: the solution's are positive, and the others negative
    comparisons: list[tuple[int, int]]
    leads: Sequence[tuple[int, int]] = ()  # of those, the ones to try to make equal first


class _Lead(NamedTuple):
    """In the order of promise."""

    is_old: bool
    times: int  # that the trace has its right side
    pair: tuple[int, int]


class Assignment(NamedTuple):
    request: Request  # gives the seed, and what all requests share
    fresh: list[Request]  # to try before any is varied
    parents: list[KeptInput]
    known: frozenset[int]  # features
    traced: Traced
    hints: Hints
    holding: Holding | None


class Explored(NamedTuple):
    entries: list[KeptInput]
    tried: int
    traces: int  # of the solution


def explore(setting: BatchSetting, assignment: Assignment) -> tuple[BatchResult, Explored]:
    """What it does depends only on the assignment, unless a program runs out of time."""
    batch = BatchJudge(setting)
    explorer = _Explorer(setting.built, batch, assignment)
    fresh, failed = assignment.fresh, None
    while explorer.has_time(_EFFORT) and not failed and (fresh or explorer.parents):
        group, fresh = fresh[:_GROUP], fresh[_GROUP:]
        if group or not explorer.pending:
            failed = explorer.attempt(group or (explorer.variation() for _ in range(_GROUP)))
        else:
            failed = explorer.follow_leads()
    entries = [
        one if one in explorer.pending else one._replace(leads=()) for one in explorer.entries
    ]
    return batch.result(failed), Explored(entries, len(explorer.seen), explorer.traces)


def replaying(built: BuiltProblem, request: Request, text: bytes) -> Request | None:
    """A request for an input that is known only as text, if the description makes the tests."""
    if built.generator or len(text) > _LONGEST:
        return None
    generated = spec(built, built.subtask(request.subtask)).record(text)
    return (
        request._replace(replay=generated.record.values) if generated and generated.record else None
    )


class _Explorer:
    def __init__(self, built: BuiltProblem, batch: BatchJudge, assignment: Assignment) -> None:
        self.built, self.batch, self.assignment = built, batch, assignment
        self.maker = built._replace(program_time=2)
        self.source = random.Random(assignment.request.seed)
        self.parents, self.known = list(assignment.parents), set(assignment.known)
        self.entries: list[KeptInput] = []
        self.pending = [parent for parent in reversed(self.parents) if parent.leads]
        self.rewards = 0
        self.seen: set[bytes] = set()
        self.effort, self.traces = 0.0, 0
        generator = self.maker.generator
        self.generating_effort = 1 if generator and isinstance(generator.code, Executable) else 0.25

    def has_time(self, effort: float) -> bool:
        return self.effort < effort and not self.batch.is_late

    def variation(self) -> Request:
        source = self.source
        newest = self.entries[-3:] if source.random() < 0.5 else []
        parent, other = source.choice(newest or self.parents), source.choice(self.parents)
        hints = self.assignment.hints
        replay = variations.varied(parent.record, parent.comparisons, other.record, hints, source)
        return self._replaying(replay)

    def follow_leads(self) -> Candidate | None:
        """Of the newest input that has any, so that nested comparisons are met one by one."""
        parent, hints, before = self.pending.pop(), self.assignment.hints, len(self.entries)
        edits = variations.substitutions(parent.record, parent.leads, hints, self.source)
        failed = self.attempt(map(self._replaying, itertools.islice(edits, _SUBSTITUTIONS)))
        if len(self.entries) > before and self.rewards < _EFFORT * 2:
            self.rewards += _REWARD
            self.effort -= _REWARD
        return failed

    def _replaying(self, replay: Streams) -> Request:
        seed, size = self.source.randrange(1, 1 << 31), self.source.choice((3, 8, 30))
        # With small draws, an input is not taken for the generator's own.
        edited = self.maker.generator is not None
        return self.assignment.request._replace(
            seed=seed, size=size, small_draws=edited, replay=replay
        )

    def attempt(self, requests: Iterable[Request]) -> Candidate | None:
        varied, records = {}, {}
        for request in requests:
            if self.has_time(2 * _EFFORT) and (generated := self._new_input(request)):
                assert generated.record
                varied[generated.text], records[generated.text] = request, generated.record
        failed, passed = self.batch.judge_varied(varied)
        if failed:
            return failed
        texts = list(passed)
        solution, reference = self.assignment.traced
        own, other = self._traces(solution, texts, True), self._traces(reference, texts, False)
        self.traces += len(own)
        for text in texts:
            ours, theirs = own.get(text, _NO_TRACE), other.get(text, _NO_TRACE)
            features = {*ours.with_sides(), *(-feature for feature in theirs.with_sides())}
            if new := features - self.known:
                self.known |= new
                compared = {(a, b) for _, a, b in (*ours.comparisons, *theirs.comparisons)}
                leads = [*self._leads(ours, new, 1), *self._leads(theirs, new, -1)]
                entry = KeptInput(
                    text,
                    records[text],
                    frozenset(new),
                    self._telling(sorted(compared)),
                    list(dict.fromkeys(lead.pair for lead in sorted(leads)))[:_LEADS],
                )
                self.entries.append(entry)
                self.parents.append(entry)
                self.pending += [entry] if leads else []
        if not self.parents:  # nothing is traced, so one input is as good as another
            self.parents = [KeptInput(text, records[text], frozenset(), []) for text in texts]
        return None

    def _new_input(self, request: Request) -> GeneratedInput | None:
        generated = regenerate(self.maker, request._replace(record=True))
        text = generated.text if generated else b""
        self.effort += self.generating_effort + len(text) / _BYTES_A_TEST
        if not generated or not generated.record or not generated.record.order:
            return None
        if text in self.seen or len(text) > _LONGEST:
            return None
        self.seen.add(text)
        if holding := self.assignment.holding:
            seconds = holding.seconds_for(generated.record)
            if seconds is None:
                return None
            self.effort += seconds / _SECONDS_A_TEST
        self.effort += 0.75
        return generated

    def _traces(
        self, code: Executable | None, texts: list[bytes], confined: bool
    ) -> dict[bytes, Trace]:
        found: dict[bytes, Trace] = {}
        if not code or not self.has_time(2 * _EFFORT):
            return found
        with contextlib.suppress(ProblemError):
            for text, trace in zip(texts, feedback.traces(self.built, code, texts, confined)):
                self.effort += trace.effort if trace else _EFFORT / 4
                if trace:
                    found[text] = trace
                if not self.has_time(2 * _EFFORT):
                    break
        return found

    def _leads(self, trace: Trace, new: set[int], sign: int) -> Iterator[_Lead]:
        """Comparisons that came nearer and have yet to be met; and those of letters, as one site
        may have a whole word to meet."""
        new = {sign * feature for feature in new if sign * feature > 0}
        sites, of_letters = set(map(feedback.site_of, new)), trace.letter_sites
        times = Counter(b for _, _, b in trace.comparisons)
        for site, a, b in trace.comparisons:
            if site in of_letters:
                yield _Lead(new.isdisjoint(feedback.sides(site, a, b)), times[b], (a, b))
            elif site in sites and sign * feedback.equality(site) not in self.known:
                yield _Lead(False, times[b], (a, b))

    def _telling(self, comparisons: list[tuple[int, int]]) -> list[tuple[int, int]]:
        """Those with large operands come first, as chance finds small ones anyway."""
        self.source.shuffle(comparisons)
        comparisons.sort(key=lambda pair: max(map(abs, pair)) < 10)
        return comparisons[:_COMPARISONS]
