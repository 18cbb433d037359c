"""Small inputs on which edits are tried first, since one of full size takes up to a second."""

import random
from typing import NamedTuple

from judge.inputs.draws.request import Request
from judge.inputs.edits.patterns import Edit
from judge.workflows.profile import proposals
from judge.workflows.profile.jobs import Timed
from judge.workflows.profile.proposals import StreamRoles

Edits = tuple[Edit, ...]

_KEPT = 4
_MOST_EDITS = 24
_CLEARLY = 1.25  # times the slowest so far, for edits to be worth making at full size
_UNUSUAL = 2.0  # or, for those of the opening, times the cost of a uniform input


class Lead(NamedTuple):
    """Edits that slowed a scout down."""

    gain: float  # over a uniform input
    edits: Edits


class Scouts:
    """Edits of one uniform input."""

    def __init__(self, request: Request, uniform: Timed, roles: StreamRoles) -> None:
        self.request, self.record, self.roles = request, uniform.record, roles
        self.opening = proposals.opening(uniform.record, roles)
        self.usual = self.slowest = max(uniform.result.cpu, 1e-4)
        self.kept: dict[float, Edits] = {self.usual: ()}

    def propose(self, source: random.Random) -> tuple[Edits, float]:
        """The next edits, and the cost that they must beat."""
        bar = self.slowest * _CLEARLY
        if (edits := next(self.opening, None)) is not None:
            # What is worst on a small input need not be on a large one, so these only have to
            # stand out from a uniform input.
            return tuple(edits), min(bar, self.usual * _UNUSUAL)
        edits = list(self._parent(source)) if source.random() < 0.7 else []
        if source.random() < 0.15:
            edits += (edit for edit in self._parent(source) if source.random() < 0.5)
        edits += proposals.random_edits(self.roles, source, may_grow=False)
        return tuple(edits[-_MOST_EDITS:]), bar

    def _parent(self, source: random.Random) -> Edits:
        costs = list(self.kept)
        return self.kept[max(costs) if source.random() < 0.6 else source.choice(costs)]

    def take(self, edits: Edits, cost: float, bar: float) -> Lead | None:
        self.kept[cost] = edits
        if len(self.kept) > _KEPT:
            del self.kept[min(self.kept)]
        if cost <= bar:
            return None
        self.slowest = max(self.slowest, cost)
        return Lead(cost / self.usual, edits)
