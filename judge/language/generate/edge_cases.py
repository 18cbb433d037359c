"""The edge cases of a description, and the bounds that they reach."""

from __future__ import annotations

from functools import cache
from math import isqrt
from typing import NamedTuple

from judge.inputs.draws.tape import simplest
from judge.language.algebra import Poly, variable
from judge.language.intervals import Box, span
from judge.language.model import Aim, Level, RowRule, Table, Total, Variable
from judge.language.solve.plan import DrawPlan
from judge.language.solve.propagation import Network

_MODEST = 5  # for the sizes that an edge case is not about
_LARGE = 1000


class Extreme(NamedTuple):
    """A bound that tests should reach, and the goals that are expected to."""

    label: str
    subject: Variable | Total
    value: int
    aims: list[Aim]

    def reached(self, table: Table) -> bool:
        if isinstance(self.subject, Total):
            total = self.subject
            terms = table.values(total.term, total.level)
            groups = table.groups(total.level, total.group)
            return any(sum(terms[a:b]) == self.value for a, b in groups)
        uses = table.format.names[self.subject.name]
        return any(self.value in table.columns.get(use.id, ()) for use in uses)


class EdgeCases:
    def __init__(self, plan: DrawPlan) -> None:
        self.plan = plan
        self.aims: dict[str, Aim] = {}
        self.extremes: list[Extreme] = []
        self.network = cache(self._network)
        self.modest = {
            x: 1 if step.role == "cases" else _MODEST
            for x, step in plan.steps.items()
            if step.role != "value"
        }
        full = self.add_overall()
        for uses in plan.model.names.values():
            if uses[0].kind in ("integer", "real", "string"):
                for sign in (-1, 1):
                    self.add_extreme(uses, sign)
        for total in plan.model.totals:
            if total.title and total.sign > 0 and not total.limit.variables:
                value = total.limit.offset
                self.extremes.append(Extreme(f"{total.title} = {value}", total, value, full))

    def add(self, name: str, aim: Aim) -> Aim:
        """Adds an edge case and returns its aim, or returns the equal aim of an earlier one."""
        for known in self.aims.values():
            if known == aim:
                return known
        # Some file systems would take n-max and N-max for one name.
        while name.lower() in map(str.lower, self.aims):
            name += "-2"
        self.aims[name] = aim
        return aim

    def add_overall(self) -> list[Aim]:
        """Adds the smallest input and the largest ones; returns those that should fill a sum."""
        skipped = ("form", "index")
        steps = {x: s for x, s in self.plan.steps.items() if s.variable.kind not in skipped}
        lows = {x: step.range[0] for x, step in steps.items()}
        highs = {x: step.range[1] for x, step in steps.items()}
        one = {x: 1 for x, step in steps.items() if step.role == "cases"}
        sizes = {x: highs[x] for x, step in steps.items() if step.role != "value"}
        self.smallest = self.add("min", Aim(lows))
        self.largest = self.add("max", Aim({**highs, **one}))
        full = [self.largest]
        self.add("max-low", Aim({**lows, **sizes, **one}))
        if one:
            summed = {x for total in self.plan.model.totals for x in total.term.variables}
            targets = {**sizes, **{x: highs[x] for x in summed if x in highs}}
            full.append(self.add("max-cases", Aim(targets)))
        if square := {x: isqrt(abs(highs[x])) for x in sizes if steps[x].rival}:
            self.add("max-square", Aim({**sizes, **one, **square}))
        for structure in self.plan.model.structures:
            for name, lowered in structure.largest_cases(self.plan.box).items():
                if any(size < highs.get(x, 0) for x, size in lowered.items()):
                    self.add(name, Aim({**sizes, **one, **lowered}))
        self.largest_goals = tuple(range(1, len(self.aims)))  # all so far but the smallest
        return full

    def add_extreme(self, uses: list[Variable], sign: int) -> None:
        found = [(use, *best) for use in uses if (best := self.furthest(use, sign))]
        if not found:
            return
        v, value, box = max(found, key=lambda entry: entry[1] * sign)
        targets = {**self.modest, **self.settled(v, box), v.id: value}
        steps = self.plan.steps
        large = any(steps[x].role == "size" and target > _LARGE for x, target in targets.items())
        if len(set(self.plan.box[v.id])) == 1 and v.level is self.plan.model.root:
            aim = self.smallest
        elif large and steps[v.id].role != "size" and self.largest_reaches(v, value):
            aim = self.largest
        else:
            name = f"len-{v.name}" if v.kind == "string" else v.name
            aim = self.add(f"{name}-{'max' if sign > 0 else 'min'}", Aim(targets, v))
        self.extremes.append(Extreme(f"{v.title} = {v.show(value)}", v, value, [aim]))

    def _network(self, level: Level) -> Network:
        """The rules for one row of a level, and the rows around it."""
        steps = self.plan.steps.values()
        rules = [rule for s in steps if s.variable.level in level.path for rule in s.rules]
        for outer in level.path[1:]:
            last: Poly | int = variable(outer.index.id) if outer.index else 1
            rules.append(RowRule((outer.count - last,), outer.place))
        return Network([(rule, sorted(rule.variables)) for rule in rules])

    def within(self, level: Level, box: Box, x: int, low: int, high: int) -> Box | None:
        box = [*box[:x], (low, high), *box[x + 1 :]]
        return None if self.network(level).propagate(box, x) else box

    def furthest(self, v: Variable, sign: int) -> tuple[int, Box] | None:
        """The greatest value (the least, for sign -1) that propagation allows, and its ranges."""
        box = list(self.plan.box)
        if self.network(v.level).propagate(box):
            return None
        near, far = box[v.id] if sign > 0 else reversed(box[v.id])
        end, trial, best = far, far, None
        while (far - near) * sign >= 0:
            if found := self.within(v.level, box, v.id, *sorted((trial, end))):
                best, near = (trial, found), trial + sign
            else:
                far = trial - sign
            trial = (near + far) // 2
        return best

    def settled(self, v: Variable, box: Box) -> dict[int, int]:
        """Values for what is drawn before `v` that leave it the range it has in `box`."""
        network, targets = self.network(v.level), {}
        for x, step in self.plan.steps.items():
            if x == v.id:
                break
            rules = [network.rules[at][0] for at in network.users.get(x, ())]
            loose = [r for r in rules if all(span(option, box)[0] < 0 for option in r.options)]
            free = box[x] == step.range and not any(len(r.variables) > 1 for r in loose)
            if step.variable.kind == "index" or free:
                continue
            low, high = box[x]
            summed = self.plan.steps[v.id].totals and step.role == "size"
            wish = 1 if summed else self.modest.get(x, simplest(low, high))
            for value in (min(max(wish, low), high), low, high):
                if found := self.within(v.level, box, x, value, value):
                    targets[x], box = value, found
                    break
        return targets

    def largest_reaches(self, v: Variable, value: int) -> bool:
        steps = [s for s in self.plan.steps.values() if s.variable.level in v.level.path]
        if any(v in s.columns and not s.reaches_bounds for s in self.plan.model.structures):
            return False
        box = list(self.plan.box)
        for step in steps:
            if (target := self.largest.targets.get(step.variable.id)) is not None:
                nearest = min(max(target, step.range[0]), step.range[1])
                box[step.variable.id] = (nearest, nearest)
        summed = any(step.totals and step.variable.level.kind != "cases" for step in steps)
        return box[v.id][0] == value and not summed and not self.network(v.level).propagate(box)
