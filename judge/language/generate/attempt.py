"""Fills a table variable by variable: propose values, then bring them within the constraints."""

from __future__ import annotations

from collections.abc import Mapping

from judge.inputs.draws.request import Record, Request, Streams
from judge.inputs.draws.shapes import Shapes
from judge.language.columns import Ends, clamped, listed
from judge.language.generate import render, repair
from judge.language.generate.random_values import Drawer
from judge.language.model import USE_GENERATOR, Aim, Level, Step, Structure, Table, Unmet, Variable
from judge.language.solve.plan import DrawPlan, DrawStep, too_large
from judge.language.validate.violations import rule_violations, total_violations
from judge.model import caps

_ATTEMPTS = 150
_MOST_EFFORT = 3_000_000  # values drawn in attempts that came to nothing


def generate(plan: DrawPlan, request: Request, aim: Aim | None) -> Attempt:
    size, effort, aim = request.size, 0, aim or Aim({})
    size = size if size is None else max(size, 0)
    drawn = [step.variable for step in plan.steps.values() if step.variable.kind != "index"]
    fixed = request.replay is not None and all(v.stream in request.replay for v in drawn)
    for number in range(1 if fixed else _ATTEMPTS):
        seed = request.seed * _ATTEMPTS + number
        if number and request.goal is not None:
            # An edge case retries with fixed seeds, so that the bounds it reaches when
            # `Spec.bounds` tries it do not depend on the seed of the request.
            seed = number - 1
        shapes = Shapes(seed, size, request.exact and number < 40)
        attempt = Attempt(plan, shapes, request.replay or {}, aim)
        try:
            attempt.run()
            return attempt
        except Unmet as unmet:
            place = unmet.place
        effort += attempt.size
        if effort > _MOST_EFFORT:
            break
        if number % 4 == 3 or attempt.size > 20_000:
            # What elimination misses is usually easier to meet in a shorter input.
            longest = max((max(c) for c in attempt.table.counts.values() if c), default=0)
            size = longest // 2 if longest > 12 else shapes.between(0, 12)
            if longest > 12 or number > 40:
                kept = {x: t for x, t in aim.targets.items() if plan.steps[x].role == "value"}
                aim = Aim(kept if number < 20 else {})
    raise place.error(
        f"found no input that satisfies {place.quoted} together with the other constraints; "
        f"correct one of them, or, {USE_GENERATOR}"
    )


class Attempt:
    def __init__(self, plan: DrawPlan, shapes: Shapes, replay: Streams, aim: Aim) -> None:
        self.plan, self.shapes, self.replay, self.aim = plan, shapes, replay, aim
        self.steps: Mapping[int, Step] = plan.steps
        self.table = Table(plan.model)
        self.drawer = Drawer(self.table, shapes)
        self.ends: dict[int, Ends] = {}
        self.drawn: dict[Structure, list[list[int]]] = {}  # valid columns, as `draw` gave them
        self.size = 0

    def run(self) -> None:
        for step in self.plan.steps.values():
            v = step.variable
            self.open(v.level)
            if v.kind == "index":
                self.verify(step, [])
            elif self.table.rows[v.level]:
                self.fill(step)
            else:
                self.table.put(v, [])
                self.ends[v.id] = step.range
                self.verify(step, step.structures if v.kind == "letter" else [])
        for level in self.plan.model.levels:
            self.open(level)

    def open(self, level: Level) -> None:
        if level in self.table.rows:
            return
        self.open(level.parent)
        counts = self.table.counted(level)
        if min(counts, default=0) < 0:
            raise Unmet(level.place)
        self.size += sum(counts) * self.plan.model.width(level)
        if self.size > caps.INPUT_VALUES:
            raise too_large(level, self.size)
        self.table.open(level, counts)

    def replayed(self, v: Variable) -> list[int] | None:
        """The values to replay, padded with zeros; None if they are to be drawn afresh."""
        stream, rows = self.replay.get(v.stream), self.table.rows[v.level]
        return None if stream is None else stream[:rows] + [0] * (rows - len(stream))

    def fresh_shapes(self, v: Variable) -> Shapes | None:
        """None for a replayed variable, which must be mended without chance."""
        return None if v.stream in self.replay else self.shapes

    def fill(self, step: DrawStep) -> None:
        v, table = step.variable, self.table
        view = table.view(v.level)
        ends = self.ends[v.id] = repair.ranges(step, view, table.rows[v.level])
        values = clamped(self.proposal(step, ends), *ends)
        if step.holes and step.totals:
            values = repair.avoid_holes(step, view, values, *ends)
        for total, trend in step.totals:
            values = repair.fit_total(table, v.id, total, trend, values, ends, bool(self.aim.focus))
            if total.tests and total.sign < 0 and len(step.totals) > 1:
                ends = repair.pinned(table, v.id, total, values, ends)
        if step.holes:
            values = repair.avoid_holes(step, view, values, *ends)
        table.put(v, values)
        for structure in step.structures:
            structure.mend(self, v)
        # One repair may undo another, so check all but the structures that are still as drawn.
        doubtful = [
            structure
            for structure in step.structures
            if self.drawn.get(structure) != [table.columns[c.id] for c in structure.columns]
        ]
        if doubtful or len(step.totals) > 1 or (step.totals and step.holes):
            for x in sorted({c.id for structure in doubtful for c in structure.columns} - {v.id}):
                self.verify(self.plan.steps[x], self.plan.steps[x].structures)
            self.verify(step, doubtful)

    def proposal(self, step: DrawStep, ends: Ends) -> list[int]:
        v, rows = step.variable, self.table.rows[step.variable.level]
        if structure := step.drawn_by:
            if structure not in self.drawn:
                self.drawn[structure] = structure.draw(self)
            return self.drawn[structure][structure.columns.index(v)]
        if (values := self.replayed(v)) is not None:
            return values
        if v.id in self.aim.targets:
            return [self.aim.targets[v.id]] * rows
        if v.kind == "form" and self.aim.targets:
            return [row % len(v.words) for row in range(rows)]
        return self.drawer.column(step, *ends)

    def verify(self, step: DrawStep, structures: list[Structure]) -> None:
        table, totals = self.table, [total for total, _ in step.totals]
        found = [*rule_violations(table, step.rules), *total_violations(table, totals)]
        if not found and step.variable.kind != "string":  # whose letters are not drawn yet
            found = [violation for structure in structures for violation in structure.check(table)]
        if found:
            raise Unmet(found[0].place)

    def record(self) -> Record:
        record = Record({}, {}, {}, render.order(self.table))
        for x, (low, high) in self.ends.items():
            stream, values = self.plan.model.variables[x].stream, self.table.columns[x]
            record.values[stream] = list(values)
            record.lows[stream] = list(listed(low, len(values)))
            record.highs[stream] = list(listed(high, len(values)))
        return record
