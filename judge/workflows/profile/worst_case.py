"""The search for the input that a solution is slowest on.

Inputs of full size take turns with scouts. They are the edits that slowed a scout down, the
generator's shapes, and edits and crosses of the slowest so far.
"""

import contextlib
import itertools
import random
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from judge.engine.problem_programs import spec
from judge.inputs.draws.request import Record, Request, test_seed
from judge.inputs.edits import patterns
from judge.inputs.edits.patterns import Edit
from judge.model.errors import ProblemError
from judge.model.units import show_time
from judge.model.verdict import Verdict
from judge.workflows.profile import proposals
from judge.workflows.profile.jobs import Timed, candidate
from judge.workflows.profile.proposals import StreamRoles
from judge.workflows.profile.result import Worst
from judge.workflows.profile.scouts import Edits, Lead, Scouts
from judge.workflows.profile.sizes import SizeSeries, Subject

_EDITED = "an edited input"
_KEPT = 4
_FIRST_SHAPES = 8
_SCOUT_BYTES = 400_000
_SCOUT_RATIO = 5  # a scout is at least this many times shorter than the largest input
_LEAST_SCOUT = 64  # the size below which no edit shows in a time
_FULL_SHARE = 1.5  # seconds at full size for each one that the scouts get
_STRONG = 4  # a lead with this gain goes before all else


@dataclass
class _Turn:
    """The time that one kind of input has had."""

    scouts: Scouts | None  # None: full size
    share: float
    cost: float  # of one job, lately
    spent: float = 0.0


class _Plan(NamedTuple):
    request: Request
    origin: str
    parent: Record | None = None
    edits: Edits = ()


class _Member(NamedTuple):
    cpu: float
    request: Request
    record: Record


class Search:
    def __init__(self, subject: Subject, series: SizeSeries) -> None:
        self.subject, self.source = subject, random.Random(subject.seed)
        self.tried = 0
        self.worst: Worst | None = None
        self.kept: list[_Member] = []
        self.turns = [_Turn(None, _FULL_SHARE, 0.0)]
        self.leads: list[Lead] = []
        self.followed: set[Edits] = set()
        self.shapes = self._shapes()
        self.drawn = 0
        self.full: _Plan | None = None
        self.opening: Iterator[list[Edit]] = iter(())  # of the edits that no scout can try
        if series.passed:
            self._start(series.passed)

    def _start(self, passed: dict[int, Timed]) -> None:
        scale, largest = self.subject.scale, passed[max(passed)]
        size = max(passed, key=lambda size: passed[size].result.cpu)
        slowest, origin = passed[size], f"a random input with n = {size:,}"
        self.worst = Worst(slowest.result, slowest.input, origin, basis=slowest.basis)
        self.full = _Plan(self._request(max(passed)), _EDITED, largest.record)
        self.turns[0].cost = largest.seconds
        self._keep(self.full, largest)
        if scale.single:
            self.leads.append(Lead(_STRONG, tuple(Edit(n, "greatest") for n in scale.single)))
        roles = self._roles(largest.record)
        # A scout has as many edges as vertices, which is too few for a grid.
        opening = list(proposals.grids(largest.record, roles))
        room = min(_SCOUT_BYTES, len(largest.input) / _SCOUT_RATIO)
        size = max((n for n, timed in passed.items() if len(timed.input) <= room), default=0)
        if scale.by == "seed" or size < _LEAST_SCOUT:
            opening += proposals.opening(largest.record, roles)
        else:
            uniform = passed[size]
            scouts = Scouts(self._request(size), uniform, self._roles(uniform.record))
            self.turns.append(_Turn(scouts, 1.0, uniform.seconds))
            # On a scout these take less time than starting Python.
            if self.subject.solution.language.family == "python":
                opening += proposals.attacks(largest.record, roles, patterns.AGAINST_PYTHON)
        self.opening = iter(opening)

    def _request(self, size: int) -> Request:
        return self.subject.scale.request(test_seed(self.subject.seed, 0), size)

    def _roles(self, record: Record) -> StreamRoles:
        return StreamRoles.of(record, self.subject.scale.counts)

    def _shapes(self) -> Iterator[_Plan]:
        _, built, _, scale, seed = self.subject
        edges = []
        if not built.generator:
            described = spec(built, built.subtask(scale.base.subtask))
            edges = [(goal, described.goals[goal]) for goal in described.largest_goals]
        for index in itertools.count(1):
            request = scale.request(test_seed(seed, 100 + index), None)
            yield _Plan(request, "a generated input")
            if edges:
                goal, name = edges.pop()
                yield _Plan(request._replace(goal=goal), f"the edge case '{name}'")

    def _full_edits(self) -> Edits | None:
        """The best lead, or the next of the opening, if it is their turn."""
        self.leads = sorted(lead for lead in self.leads if lead.edits not in self.followed)
        # Leads are often variants of one idea, so they leave turns for other inputs.
        strong = self.leads and self.leads[-1].gain >= _STRONG
        if self.leads and self.source.random() < (0.8 if strong else 0.3):
            self.followed.add(self.leads[-1].edits)
            return self.leads[-1].edits
        if self.source.random() < 0.6 and (edits := next(self.opening, None)):
            return tuple(edits)
        return None

    def _full(self) -> _Plan:
        source = self.source
        if self.full and (chosen := self._full_edits()):
            return self.full._replace(edits=chosen)
        self.drawn += 1
        if not self.kept or source.random() < (0.8 if self.drawn <= _FIRST_SHAPES else 0.3):
            return next(self.shapes)
        parent = self.kept[0] if source.random() < 0.6 else source.choice(self.kept)
        record, other = parent.record, source.choice(self.kept).record
        edits = proposals.random_edits(self._roles(record), source, may_grow=True)
        if not edits:
            return next(self.shapes)
        if other is not record and source.random() < 0.3:
            record = record.with_streams(other, [s for s in other.sites if source.random() < 0.5])
            edits = []
        request = parent.request._replace(goal=None)
        return _Plan(request, _EDITED, record, tuple(edits))

    def _plans(self, deadline: float) -> Iterator[tuple[_Turn, _Plan, float]]:
        """Each with the cost that it must beat."""
        full = self.turns[0]
        while (left := deadline - time.monotonic()) > full.cost / 2 or (
            left > 0 and not self.tried
        ):
            turn = min(self.turns, key=lambda turn: turn.spent / turn.share)
            turn.spent += turn.cost
            if scouts := turn.scouts:
                edits, bar = scouts.propose(self.source)
                yield turn, _Plan(scouts.request, _EDITED, scouts.record, edits), bar
            else:
                yield turn, self._full(), self.worst.result.cpu if self.worst else 0.0

    def _keep(self, plan: _Plan, timed: Timed) -> None:
        member = _Member(timed.result.cpu, plan.request, timed.record)
        self.kept = sorted([*self.kept, member], key=lambda member: -member.cpu)[:_KEPT]

    def run(self, deadline: float) -> None:
        """Until an input fails, or the time is up."""
        context, built, solution, _, _ = self.subject
        began = time.monotonic()
        waiting: deque[tuple[_Turn, _Plan, float]] = deque()

        def arguments() -> Iterator[tuple[object, ...]]:
            for turn, plan, bar in self._plans(deadline):
                waiting.append((turn, plan, bar))
                yield built, solution, plan.request, plan.parent, plan.edits, bar

        while True:
            waiting.clear()
            try:
                with contextlib.closing(context.executor.map(candidate, arguments())) as results:
                    for timed in results:
                        turn, plan, bar = waiting.popleft()
                        if timed and self._take_result(turn, plan, timed, bar):
                            return
                        slowest = show_time(self.worst.result.cpu if self.worst else 0)
                        detail = f"{self.tried:,} inputs, slowest {slowest}"
                        done = time.monotonic() - began
                        context.progress("Worst case", done, deadline - began, detail)
                return
            except ProblemError:
                # A generator may loop for ever on edited choices, which is not its fault.
                if waiting[0][1].parent is None:
                    raise

    def _take_result(self, turn: _Turn, plan: _Plan, timed: Timed, bar: float) -> bool:
        """Whether it failed."""
        self.tried += 1
        turn.cost = (timed.seconds + (turn.cost or timed.seconds)) / 2
        result, worst = timed.result, self.worst
        failed = result.verdict != Verdict.AC
        if timed.vetted and (failed or worst is None or result.cpu > worst.result.cpu):
            self.worst = Worst(result, timed.input, _origin(plan), basis=timed.basis)
        if not turn.scouts:
            self._keep(plan, timed)
        elif lead := turn.scouts.take(plan.edits, result.cpu, bar):
            self.leads.append(lead)
        return failed


def _origin(plan: _Plan) -> str:
    attack = plan.parent and patterns.attack_among(plan.parent, plan.edits)
    return f"an input with {attack}" if attack else plan.origin
