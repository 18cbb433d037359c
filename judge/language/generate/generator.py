"""Turns a request into an input: makes attempts until one meets every constraint."""

from __future__ import annotations

from judge.inputs.draws.request import GeneratedInput, Record, Request
from judge.language.generate import render
from judge.language.generate.attempt import Attempt
from judge.language.generate.stages import compile_stages
from judge.language.model import USE_GENERATOR, Aim, Unmet
from judge.language.solve.plan import DrawPlan

_ATTEMPTS = 150  # for what construction cannot meet, such as `distinct(a)` with an exact `sum(a)`
_HELD_ATTEMPTS = 12  # the constraints may leave no input under the ceilings
_MOST_EFFORT = 3_000_000  # values drawn in attempts that came to nothing
_NO_AIM = Aim({})


class Generator:
    """Whatever depends only on the description is worked out once, when this is made."""

    def __init__(self, plan: DrawPlan) -> None:
        self._plan = plan
        self._stages = compile_stages(plan)
        self._text = render.compile_text(plan.model)
        self._order = render.compile_order(plan.model)
        self._streams = {v.stream for v in plan.model.variables if v.kind != "index"}

    def generate(self, request: Request, aim: Aim | None) -> GeneratedInput:
        attempt = self.solve(request, aim or _NO_AIM)
        recorded = request.record or request.replay is not None
        return GeneratedInput(
            self._text(attempt.table), self._record(attempt) if recorded else None
        )

    def solve(self, request: Request, aim: Aim) -> Attempt:
        """The first attempt that succeeds, or ConfigError."""
        plan, size, replay, effort = self._plan, request.size, request.replay, 0
        if size is not None and size < 0:
            size = 0
        fixed = replay is not None and replay.keys() >= self._streams
        for number in range(1 if fixed else _ATTEMPTS):
            seed = request.seed * _ATTEMPTS + number
            if number and request.goal is not None:
                # An edge case retries with fixed seeds, so that the bounds it reaches when
                # `Spec.bounds` tries it do not depend on the seed of the request.
                seed = number - 1
            attempt = Attempt(plan, request, seed, size, request.exact and number < 40, aim)
            if number >= _HELD_ATTEMPTS and not request.reach:
                attempt.ceilings = None
            try:
                for stage in self._stages:
                    stage(attempt)
                return attempt
            except Unmet as unmet:
                place = unmet.place
            effort += attempt.value_count
            if effort > _MOST_EFFORT:
                break
            if number % 4 == 3 or attempt.value_count > 20_000:
                # What elimination misses is usually easier to meet in a shorter input.
                longest = max((max(c) for c in attempt.table.counts.values() if c), default=0)
                size = longest // 2 if longest > 12 else attempt.shapes.between(0, 12)
                if longest > 12 or number > 40:
                    kept = {x: t for x, t in aim.targets.items() if plan.steps[x].role == "value"}
                    aim = Aim(kept if number < 20 else {})
        raise place.error(
            f"found no input that satisfies {place.quoted} together with the other constraints; "
            f"correct one of them, or, {USE_GENERATOR}"
        )

    def _record(self, attempt: Attempt) -> Record:
        table, variables = attempt.table, self._plan.model.variables
        values, lows, highs = {}, {}, {}
        for x, (low, high) in attempt.ends.items():
            stream, column = variables[x].stream, table.columns[x]
            values[stream] = column.copy()
            lows[stream] = [low] * len(column) if isinstance(low, int) else low.copy()
            highs[stream] = [high] * len(column) if isinstance(high, int) else high.copy()
        return Record(values, lows, highs, self._order(table))
