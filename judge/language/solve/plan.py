"""Decides the order in which variables are drawn, and what limits each when its turn comes."""

from __future__ import annotations

from math import prod
from typing import Literal, NamedTuple

from judge.language.algebra import LIMIT, Poly, TooComplex, variable
from judge.language.columns import value_at
from judge.language.intervals import ANY, Box, Range, span, trend
from judge.language.model import Level, Model, RowRule, Structure, Total, Variable
from judge.language.solve.covering import bound_by_cases
from judge.language.solve.elimination import Eliminator
from judge.language.solve.propagation import narrow
from judge.model import caps
from judge.model.errors import ConfigError

# A size makes the input longer. A scale does not, but makes a brute force slower: the n of
# `1 <= l <= r <= n` with no array, or any number where there are no sizes.
Role = Literal["cases", "size", "scale", "value"]


class Cut(NamedTuple):
    """A rule that cuts one end off a variable's range."""

    poly: Poly
    unless: tuple[Poly, ...]
    parts: tuple[Poly, Poly] | None  # slope and rest, if it is linear
    trend: int
    rule: RowRule


class DrawStep(NamedTuple):
    variable: Variable
    role: Role
    range: Range
    rules: list[RowRule]
    cuts: list[Cut]
    holes: list[RowRule]  # the other rules, which are met by moving to a value nearby
    totals: list[tuple[Total, int]]  # each with its term's trend
    drawn_by: Structure | None
    structures: list[Structure]  # those whose last column this is, in the order of mending
    dimensions: int  # for a size: 1 if it is the length of an array, 2 if a side of a grid
    rival: bool  # a size that leaves less room for a later one as it grows


class DrawPlan(NamedTuple):
    model: Model
    box: Box
    steps: dict[int, DrawStep]  # by variable, in the order of drawing


def add_implied_rules(model: Model) -> Box:
    """Makes the model ready to validate with, even if it lacks bounds. Gives the stated ranges."""
    box = _stated_ranges(model)
    for structure in model.structures:
        model.rules += list(structure.implied_rules(model.rules, box))
    return box


def make_plan(model: Model) -> DrawPlan:
    try:
        box = add_implied_rules(model)
        narrow(model, model.rules, box)
        for v in model.variables:
            if v.kind != "index" and max(map(abs, box[v.id])) > LIMIT:
                bound_by_cases(model, v, box)
                narrow(model, model.rules, box)
        roles = _roles(model, box)
        order = sorted(model.variables, key=lambda v: _turn(model, v, roles[v.id]))
        eliminator = Eliminator(model, order, box)
        eliminator.run()
        narrow(model, [r for rules in eliminator.rules.values() for r in rules.values()], box)
    except TooComplex:
        raise model.root.place.unsupported("formulas that are too complex") from None
    for v in model.variables:
        _require_bounds(v, box[v.id])
    plan = DrawPlan(model, box, {v.id: _step(v, roles, eliminator) for v in order})
    _require_within_cap(plan)
    return plan


def _stated_ranges(model: Model) -> Box:
    box = [ANY] * len(model.variables)
    for v in model.variables:
        if v.words or v.kind == "places":
            box[v.id] = (0, len(v.words) - 1) if v.words else (v.digits, v.places)
        elif v.kind == "index":
            box[v.id] = (1, ANY[1])
    narrow(model, model.rules, box)
    for v in model.variables:
        if v.kind == "string":
            least = 0 if v.alone and box[v.id][0] >= -LIMIT else 1
            model.rules.append(RowRule((variable(v.id) - least,), v.place, "a string is missing"))
    return box


class Unbounded(ConfigError):
    name: str
    below: bool
    above: bool


class TooLarge(ConfigError):
    """An input could have too many values."""


def _require_bounds(v: Variable, bounds: Range) -> None:
    missing = [side for side, end in zip(("lower", "upper"), bounds) if abs(end) > LIMIT]
    if missing and v.kind != "index":
        what = "bounds" if len(missing) == 2 else f"{missing[0]} bound"
        remedy = f"add a constraint such as `1 <= {v.title} <= 100`"
        error = Unbounded(*v.place.error(f"{v.title} has no {what}; {remedy}").args)
        error.name, error.below, error.above = v.name, "lower" in missing, "upper" in missing
        raise error


def _roles(model: Model, box: Box) -> list[Role]:
    counted = [level for level in model.levels if level.kind in ("list", "letters")]
    sizes = {x for level in counted for x in level.count.variables}
    sizes.update(x for structure in model.structures for x in structure.sizes)
    single = [rule.options[0] for rule in model.rules if len(rule.options) == 1]
    stated = set(single)
    for poly in single:
        if -poly in stated and not sizes.isdisjoint(poly.variables):
            sizes |= poly.variables
    scalars = {v.id for v in model.variables if v.level.kind in ("root", "cases")}
    scales = set() if sizes else set(scalars)
    for poly in single:
        for x in poly.variables & scalars:
            bounded = (y for y in poly.variables if y in sizes or y not in scalars)
            if trend(poly, x, box) > 0 and any(trend(poly, y, box) < 0 for y in bounded):
                scales.add(x)
    cases = {x for level in model.levels if level.kind == "cases" for x in level.count.variables}
    found: dict[Role, set[int]] = {"size": sizes, "cases": cases, "scale": scales}
    return [
        next((r for r in found if v.id in found[r] and v.kind in ("integer", "string")), "value")
        for v in model.variables
    ]


def _turn(model: Model, v: Variable, role: Role) -> tuple[int, ...]:
    """Outer levels first; within one, whatever is hardest to fit around the others."""
    priorities = {structure.priority for structure in model.structures if v in structure.columns}
    return (
        len(v.level.above),
        v.kind != "index",
        -sum(priorities),
        not priorities,
        not any(v.id in structure.sizes for structure in model.structures),
        ("cases", "size", "scale", "value").index(role),
        v.id,
    )


def _step(v: Variable, roles: list[Role], eliminator: Eliminator) -> DrawStep:
    model, box, rank, x = eliminator.model, eliminator.box, eliminator.rank, v.id
    rules = list(eliminator.rules[x].values())
    cuts, holes = [], []
    for rule in rules:
        if any(span(option, box)[0] >= 0 for option in rule.options):
            continue
        own = [option for option in rule.options if x in option.variables]
        parts, side = own[0].linear(x), trend(own[0], x, box)
        if len(own) == 1 and (parts or side):
            unless = tuple(option for option in rule.options if option is not own[0])
            cuts.append(Cut(own[0], unless, parts, side, rule))
        else:
            holes.append(rule)
    drawing = [s for s in model.structures if s.priority and v in s.columns]
    structures = [s for s in model.structures if max(s.columns, key=lambda c: rank[c.id]) is v]
    structures += [s for s in model.structures if v.kind == "letter" and s.columns[0].detail is v]
    formulas = [o for rule in model.rules for o in rule.options] + [-t.term for t in model.totals]
    rival = any(
        c < 0 and x in m and any(isinstance(y, int) and rank[y] > rank[x] for y in m)
        for formula in formulas
        for m, c in formula.terms
    )
    return DrawStep(
        variable=v,
        role=roles[x],
        range=box[x],
        rules=rules,
        cuts=cuts,
        holes=holes,
        totals=[(total, trend(total.term, x, box)) for total in eliminator.totals[x]],
        drawn_by=max(drawing, key=lambda structure: structure.priority, default=None),
        structures=sorted(structures, key=lambda structure: structure.mending_turn),
        dimensions=_dimensions(model, x, box) if roles[x] == "size" else 1,
        rival=rival,
    )


def _dimensions(model: Model, x: int, box: Box) -> int:
    stated = {rule.options for rule in model.rules}
    alike = {x}
    for options in stated:
        if x in options[0].variables and (-options[0],) in stated:
            alike |= options[0].variables
    most = 1
    for level in model.levels:
        counts = [outer.count for outer in level.path if outer.kind in ("list", "letters")]
        if any(not alike.isdisjoint(count.variables) for count in counts):
            most = max(most, len([c for c in counts if c.variables and span(c, box)[1] > 3]))
    return most


def too_large(level: Level, values: int) -> ConfigError:
    error = level.place.error(
        f"the input can have {values:,} values, and the most allowed is {caps.INPUT_VALUES:,}; "
        "lower a bound, or add the statement's limit on a total, such as `sum(n) <= 2*10^5`"
    )
    return TooLarge(*error.args)


def _require_within_cap(plan: DrawPlan) -> None:
    """Refuses a list that has too many values when nothing stops all its counts being largest."""
    model = plan.model
    highs = {x: high for x, (_, high) in enumerate(plan.box)}
    for level in model.levels:
        counts = [outer.count for outer in level.path if outer.kind != "form"]
        values = prod(max(value_at(count, highs), 0) for count in counts) * model.width(level)
        if values <= caps.INPUT_VALUES:
            continue
        outer = [step for step in plan.steps.values() if step.variable.level in level.above]
        rules = [rule for step in outer for rule in step.rules]
        linked = {x for count in counts for x in count.variables}
        for _ in outer:
            linked.update(*(r.variables for r in rules if not linked.isdisjoint(r.variables)))
        free = all(
            any(value_at(option, highs) >= 0 for option in rule.options)
            for rule in rules
            if rule.variables <= linked
        )
        steps = [plan.steps[x] for x in linked]
        if free and not any(s.totals or s.structures or s.variable.kind == "index" for s in steps):
            raise too_large(level, values)
