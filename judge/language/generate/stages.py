"""Compiles a plan into stages, each of which counts a level's rows or fills a column."""

from __future__ import annotations

from collections.abc import Callable

from judge.language.columns import Ends, clamped, listed
from judge.language.generate import repair
from judge.language.generate.attempt import Attempt
from judge.language.generate.random_values import compile_draw, held_ends, reaching_values
from judge.language.generate.ranges import compile_ranges
from judge.language.model import Level, Model, Structure, Table, Unmet, compile_values
from judge.language.solve.plan import DrawPlan, DrawStep, too_large
from judge.language.validate.violations import RuleCheck, total_violations
from judge.model import caps

Stage = Callable[[Attempt], None]  # may raise Unmet


def compile_stages(plan: DrawPlan) -> list[Stage]:
    model = plan.model
    stages: list[Stage] = []
    opened = {model.root}
    fillers: dict[int, _Filler] = {}

    def reach(inner: Level) -> None:
        for level in inner.path:
            if level not in opened:
                opened.add(level)
                stages.append(_opener(model, level))

    for x, step in plan.steps.items():
        reach(step.variable.level)
        filler = fillers[x] = _Filler(model, step, fillers)
        stages.append(filler.verify_index if step.variable.kind == "index" else filler.fill)
    for level in model.levels:
        reach(level)
    return stages


def _opener(model: Model, level: Level) -> Stage:
    counted, width = compile_values(model, level.count, level.parent), model.width(level)

    def open_level(attempt: Attempt) -> None:
        table = attempt.table
        counts = counted(table)
        if counts and min(counts) < 0:
            raise Unmet(level.place)
        table.open(level, counts)
        attempt.value_count += table.rows[level] * width
        if attempt.value_count > caps.INPUT_VALUES:
            raise too_large(level, attempt.value_count)

    return open_level


class _Filler:
    """Fills one column: proposes values, then brings them within the constraints."""

    def __init__(self, model: Model, step: DrawStep, fillers: dict[int, _Filler]) -> None:
        self.step, self.variable, self.fillers = step, step.variable, fillers
        self.ranges = compile_ranges(step) if step.cuts else None
        self.draw = compile_draw(step)
        self.drawn_by = step.drawn_by
        self.needs_repair = bool(step.holes or step.totals)
        self.repairs_may_clash = len(step.totals) > 1 or bool(step.totals and step.holes)
        self.needs_check = self.repairs_may_clash or bool(step.structures)
        self.rule_checks = [RuleCheck(model, rule) for rule in step.rules]
        self.totals = [total for total, _ in step.totals]

    def fill(self, attempt: Attempt) -> None:
        v, step, table = self.variable, self.step, attempt.table
        rows = table.rows[v.level]
        if not rows:
            table.put(v, [])
            attempt.ends[v.id] = step.range
            self.verify(table, step.structures if v.kind == "letter" else [])
            return
        ends = self.ranges(table.view(v.level), rows) if self.ranges else step.range
        attempt.ends[v.id] = ends
        low, high = ends
        if attempt.ceilings and v.stream in attempt.ceilings and v.stream not in attempt.replay:
            low, high = held_ends(ends, rows, attempt.ceilings[v.stream])
        may_be_given = self.drawn_by or attempt.replay or attempt.aim.targets
        if may_be_given and (given := self.given(attempt, rows)) is not None:
            values = clamped(given, low, high)
        elif low == high:
            values = listed(low, rows)
        elif attempt.reach and v.stream in (attempt.ceilings or ()):
            values = reaching_values(attempt, step, rows, low, high)
        else:
            values = self.draw(attempt, rows, low, high)
        if self.needs_repair:
            values = self.repaired(attempt, values, ends)
        table.put(v, values)
        if self.needs_check:
            self.mend_and_check(attempt)

    def given(self, attempt: Attempt, rows: int) -> list[int] | None:
        """The values that a structure, a replay or an edge case asks for, if any."""
        v, targets = self.variable, attempt.aim.targets
        if structure := self.drawn_by:
            if structure not in attempt.drawn:
                attempt.drawn[structure] = structure.draw(attempt)
            return attempt.drawn[structure][structure.columns.index(v)]
        if (replayed := attempt.replayed(v)) is not None:
            return replayed
        if v.id in targets:
            return [targets[v.id]] * rows
        if targets and v.kind == "form":
            return [row % len(v.words) for row in range(rows)]
        return None

    def repaired(self, attempt: Attempt, values: list[int], ends: Ends) -> list[int]:
        step, x, table = self.step, self.variable.id, attempt.table
        view, greedy = table.view(self.variable.level), attempt.aim.focus is not None
        if step.holes and step.totals:
            values = repair.avoid_holes(step, view, values, *ends)
        for total, trend in step.totals:
            values = repair.fit_total(table, x, total, trend, values, ends, greedy)
            if total.tests and total.sign < 0 and len(step.totals) > 1:
                ends = repair.pinned(table, x, total, values, ends)
        if step.holes:
            values = repair.avoid_holes(step, view, values, *ends)
        return values

    def mend_and_check(self, attempt: Attempt) -> None:
        v, structures, table = self.variable, self.step.structures, attempt.table
        for structure in structures:
            structure.mend(attempt, v)
        # One repair may undo another, so check all but the structures that are still as drawn.
        doubtful = [
            structure
            for structure in structures
            if attempt.drawn.get(structure) != [table.columns[c.id] for c in structure.columns]
        ]
        if doubtful or self.repairs_may_clash:
            for x in sorted({c.id for structure in doubtful for c in structure.columns} - {v.id}):
                other = self.fillers[x]
                other.verify(table, other.step.structures)
            self.verify(table, doubtful)

    def verify_index(self, attempt: Attempt) -> None:
        self.verify(attempt.table, [])

    def verify(self, table: Table, structures: list[Structure]) -> None:
        for check in self.rule_checks:
            if check.broken_rows(table):
                raise Unmet(check.rule.place)
        for violation in total_violations(table, self.totals):
            raise Unmet(violation.place)
        if self.variable.kind != "string":  # whose letters are not drawn yet
            for structure in structures:
                for violation in structure.check(table):
                    raise Unmet(violation.place)
