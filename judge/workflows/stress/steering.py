"""Steers a search to the rare answers, when nearly all are the same.

A small edit of an input with a rare answer often has one too. So jobs walk from such inputs, and
keep one for each answer and each degree of intricacy. Like the schedule, it plans a round from the
results of the earlier ones.
"""

from __future__ import annotations

import random
import zlib
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from judge.engine.built_problem import BuiltProblem
from judge.engine.jury.generator import regenerate
from judge.engine.problem_programs import spec
from judge.inputs.draws.request import GeneratedInput, Record, Request
from judge.inputs.edits import neighbours, variations
from judge.inputs.edits.variations import Hints
from judge.workflows.stress.answers import Answers, Spread
from judge.workflows.stress.batch import BatchJudge, BatchResult, BatchSetting, TestSummary
from judge.workflows.stress.holding import Holding

_TESTS_A_JOB = 800  # random ones
_EFFORT, _GROUP = 300, 12  # inputs of a job, and of each of its steps
_SECONDS_AN_INPUT = 0.001
_LONGEST = 600  # bytes
_STARTS, _MOST_KEPT, _KEPT_A_JOB = 24, 600, 60
_SURVEY = 3000  # answers of random tests, after which it is settled which are common
_EARLY = 600  # tests whose answers are remembered, as it is not yet known which are rare


class _Niche(NamedTuple):
    intricacy: int  # the input's length once compressed, so that a run of one value has little
    draws: int
    answer: bytes


class Walked(NamedTuple):
    kept: dict[_Niche, Record]


class Walk(NamedTuple):
    request: Request  # gives the seed, and what all requests share
    starts: list[Request]  # random tests that had a rare answer
    kept: dict[_Niche, Record]
    common: frozenset[bytes]
    holding: Holding | None


class Steering:
    def __init__(self, plain: Request) -> None:
        self.plain, self.common = plain, frozenset[bytes]()
        self._spread, self._source = Spread(), random.Random(plain.seed)
        self._requests: dict[int, Request] = {}  # of this round, by seed
        self._early: list[tuple[Request, Answers]] = []
        self._starts = deque[Request](maxlen=4 * _STARTS)
        self._kept: dict[_Niche, Record] = {}
        self._credit = 1.0  # jobs

    @property
    def _is_idle(self) -> bool:
        return self._spread.total >= _SURVEY and not self.common

    def add(self, tests: list[TestSummary]) -> None:
        """Random ones."""
        for test in () if self._is_idle else tests:
            run, answers = test.reference, test.answers
            is_new = self._spread.total >= _SURVEY or self._spread.add(run.fingerprint, answers)
            request = self._requests.get(test.seed)
            if not (is_new and request and answers) or run.size.length > _LONGEST:
                continue
            if self.common and not self.common.issuperset(answers):
                self._starts.append(request)
            elif not self.common and len(self._early) < _EARLY:
                self._early.append((request, answers))

    def keep(self, walked: Walked) -> None:
        for niche, record in walked.kept.items():
            if niche in self._kept or len(self._kept) < _MOST_KEPT:
                self._kept[niche] = record

    def walks(self, requests: list[Request], holding: Holding | None) -> list[Walk]:
        """For the round of these random tests."""
        self.common, source = self._spread.common, self._source
        self._requests = {} if self._is_idle else {one.seed: one for one in requests}
        if not self.common:
            return []
        self._starts += (one for one, answers in self._early if not self.common.issuperset(answers))
        self._early.clear()
        self._credit += len(requests) / _TESTS_A_JOB
        count, self._credit = int(self._credit), self._credit % 1
        walks: list[Walk] = []
        while len(walks) < count and (self._starts or self._kept):
            starts = [self._starts.pop() for _ in range(min(_STARTS, len(self._starts)))]
            niches = sorted(self._kept)
            if len(niches) > _KEPT_A_JOB:
                niches = [_chosen(niches, source) for _ in range(_KEPT_A_JOB)]
            kept = {niche: self._kept[niche] for niche in niches}
            request = self.plain._replace(seed=source.randrange(1, 1 << 31))
            walks.append(Walk(request, starts, kept, self.common, holding))
        return walks


def _chosen(niches: list[_Niche], source: random.Random) -> _Niche:
    """The intricate ones are what random tests lack."""
    return max(source.choices(niches, k=source.choice((1, 3, 10))))


def walk(setting: BatchSetting, plan: Walk) -> tuple[BatchResult, Walked]:
    """It needs every answer, so inputs that have passed before are run again."""
    batch, walker = BatchJudge(setting._replace(search=b"")), _Walker(setting.built, plan)
    failed, requests = None, list(walker.starts())
    while not failed and not batch.is_late and walker.effort < _EFFORT:
        made = {one.text: (request, one) for request in requests if (one := walker.made(request))}
        failed, passed = batch.judge_varied({text: request for text, (request, _) in made.items()})
        for text, answers in passed.items():
            walker.note(made[text][1], answers)
        if not walker.kept:
            break
        requests = [walker.step() for _ in range(_GROUP)]
    return batch.result(failed), Walked(walker.found)


class _Walker:
    def __init__(self, built: BuiltProblem, plan: Walk) -> None:
        self.built, self.plan = built._replace(program_time=2), plan
        self.spec = None if built.generator else spec(built, built.subtask(plan.request.subtask))
        self.hints = Hints((), (), self.spec.streams if self.spec else {})
        self.source = random.Random(plan.request.seed)
        self.kept, self.found = dict(plan.kept), dict[_Niche, Record]()
        self.seen: set[bytes] = set()
        self.effort = 0.0

    def starts(self) -> Iterator[Request]:
        return (request._replace(record=True, unheld=False) for request in self.plan.starts)

    def made(self, request: Request) -> GeneratedInput | None:
        self.effort += 1
        made, holding = regenerate(self.built, request), self.plan.holding
        if not made or not made.record or not made.record.order:
            return None
        seconds = holding.seconds_for(made.record) if holding else 0.0
        if made.text in self.seen or len(made.text) > _LONGEST or seconds is None:
            return None
        self.seen.add(made.text)
        self.effort += seconds / _SECONDS_AN_INPUT
        return made

    def note(self, made: GeneratedInput, answers: Answers) -> None:
        """Of several cases, each with a rare answer is kept alone where they can be parted."""
        rare = [at for at, answer in enumerate(answers) if answer not in self.plan.common]
        cases = self.spec.cases(made.text) if self.spec and rare and len(answers) > 1 else None
        for at in rare if cases else rare[:1]:
            one = self.spec.record(cases[at]) if self.spec and cases else made
            if one and one.record and one.record.order:
                share = 1 if cases else len(answers)
                intricacy = len(zlib.compress(one.text, 1)) // share // 3
                niche = _Niche(intricacy, len(one.record.order) // share, answers[at])
                self.kept[niche] = self.found[niche] = one.record

    def step(self) -> Request:
        source, niches = self.source, list(self.kept)
        # Half of the steps go on from the newest, which is how an input grows far.
        niche = source.choice(niches[-4:]) if source.random() < 0.4 else _chosen(niches, source)
        record, kind = self.kept[niche], source.random()
        sizes = [site for site in neighbours.raisable(record) if self._is_size(site)]
        if kind < 0.4 and sizes:
            replay = neighbours.longer(record, source.choice(sizes), source)
        elif kind < 0.6:
            replay = neighbours.changed(record, source)
        else:
            other = self.kept[source.choice(niches)]
            replay = variations.varied(record, (), other, self.hints, source)
        seed, edited = source.randrange(1, 1 << 31), self.spec is None
        return self.plan.request._replace(seed=seed, size=8, small_draws=edited, replay=replay)

    def _is_size(self, site: str) -> bool:
        known = self.spec.dimensions.get(site) if self.spec else None
        return not self.spec or bool(known and known.role == "size")
