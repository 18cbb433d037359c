"""The state of one try at an input."""

from __future__ import annotations

from collections.abc import Mapping

from judge.inputs.draws.request import Request
from judge.inputs.draws.shapes import Shapes
from judge.language.columns import Ends
from judge.language.model import Aim, Level, Step, Structure, Table, Variable
from judge.language.solve.plan import DrawPlan


class Attempt:
    """The `Draft` that structures are given. `size` and `exact` are as in `Request`."""

    def __init__(
        self, plan: DrawPlan, request: Request, seed: int, size: int | None, exact: bool, aim: Aim
    ) -> None:
        self.seed, self.size, self.exact = seed, size, exact
        self.replay, self.aim = request.replay or {}, aim
        self.ceilings, self.reach = request.ceilings, request.reach
        self.steps: Mapping[int, Step] = plan.steps
        self.table = Table(plan.model)
        self.ends: dict[int, Ends] = {}
        self.drawn: dict[Structure, list[list[int]]] = {}
        self.size_styles: dict[Level, tuple[float, int]] = {}  # shared by the sizes of one case
        self.value_count = 0
        self._shapes: Shapes | None = None

    @property
    def shapes(self) -> Shapes:
        # Seeding would be a large part of the time of a replay, which draws nothing.
        if self._shapes is None:
            self._shapes = Shapes(self.seed, self.size, self.exact)
        return self._shapes

    def replayed(self, v: Variable) -> list[int] | None:
        stream, rows = self.replay.get(v.stream), self.table.rows[v.level]
        return None if stream is None else stream[:rows] + [0] * (rows - len(stream))

    def fresh_shapes(self, v: Variable) -> Shapes | None:
        return None if v.stream in self.replay else self.shapes
