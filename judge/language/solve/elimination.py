"""Derives what earlier variables must satisfy so that later ones have a value to take.

This is Fourier-Motzkin elimination, from the last variable to the first. Whatever it derives is
a consequence of the constraints, so leaving a rule out costs a retry at worst.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from itertools import islice, product
from typing import NamedTuple

from judge.language.algebra import LIMIT, Poly, TooComplex, call, constant, variable
from judge.language.intervals import Box, span, trend
from judge.language.model import Level, Model, RowRule, Total, Variable
from judge.language.solve.propagation import impossible, narrow

_MOST_DERIVED = 80  # by one variable
_MOST_OPTIONS = 6
_ONE = constant(1)


class Bound(NamedTuple):
    """sign * (scale * x - value) >= 0, unless one of `unless` is >= 0."""

    sign: int
    value: Poly
    scale: Poly
    unless: tuple[Poly, ...] = ()

    @property
    def is_plain(self) -> bool:
        return not self.unless and self.scale == _ONE


class Eliminator:
    """Files each rule and total under the last of its variables to be drawn."""

    def __init__(self, model: Model, order: list[Variable], box: Box) -> None:
        self.model, self.order, self.box = model, order, box
        self.rank = {v.id: at for at, v in enumerate(order)}
        self.rules: dict[int, dict[tuple[Poly, ...], RowRule]] = {v.id: {} for v in order}
        self.totals: dict[int, list[Total]] = {v.id: [] for v in order}
        self.bounds: dict[int, list[Bound]] = {}

    def run(self) -> None:
        for rule in self.model.rules:
            self.add(rule, self.model.deepest(rule.variables))
        for total in self.model.totals:
            self.add_total(total)
        for x in reversed(self.order):
            rules = list(self.rules[x.id].values())
            narrow(self.model, rules, self.box)
            self.bounds[x.id] = self.bounds_of(x.id, rules)
            derived = (new for rule in rules for new in self.without(x, rule))
            for rule in islice(derived, _MOST_DERIVED):
                self.add(rule, x.level)
            for total in self.totals[x.id]:
                with suppress(TooComplex):
                    self.add_total(total._replace(term=self.least(total.term, x), tests=()))
            for structure in self.model.structures:
                if min(structure.columns, key=lambda column: self.rank[column.id]) is x:
                    with suppress(TooComplex):
                        for rule in islice(structure.room_rules(self.widths), _MOST_DERIVED):
                            self.add(rule, structure.level)

    def add(self, rule: RowRule, level: Level) -> None:
        """Files a rule for the rows of `level`. Moved to an outer level, it gains "or no rows"."""
        while True:
            spans = [span(option, self.box) for option in rule.options]
            if any(low >= 0 for low, _ in spans):
                return
            live = {option for option, (_, high) in zip(rule.options, spans) if high >= 0}
            rule = rule._replace(options=tuple(sorted(live, key=repr)))
            if rule.variables and self.model.deepest(rule.variables) is level:
                break
            if not level.above:
                raise impossible(rule.place, rule.note)
            rule, level = rule._replace(options=(*rule.options, -level.count)), level.parent
        last = max(rule.variables, key=self.rank.__getitem__)
        self.rules[last].setdefault(rule.options, rule)

    def add_total(self, total: Total) -> None:
        term, level = total.term, total.level
        while level is not total.group and self.model.deepest(term.variables) is not level:
            term, level = term * level.count, level.parent
        if level is total.group:
            self.add(RowRule((total.limit - term,), total.place), level)
            return
        last = max(term.variables, key=self.rank.__getitem__)
        self.totals[last].append(total._replace(term=term, level=level))
        if total.tests:  # a count limits no row by itself
            return
        least = span(term, self.box)[0]
        if level.parent is total.group and abs(least) <= LIMIT:
            others = (level.count - 1) * least
            self.add(RowRule((total.limit - term - others,), total.place), level)
        elif least >= 0:
            self.add(RowRule((total.limit - term,), total.place), level)

    def bounds_of(self, x: int, rules: list[RowRule]) -> list[Bound]:
        found = []
        for rule in rules:
            own = [option for option in rule.options if x in option.variables]
            if len(own) == 1 and len(rule.variables) > 1 and (parts := own[0].linear(x)):
                low, high = span(parts[0], self.box)
                if low > 0 or high < 0:
                    sign = 1 if low > 0 else -1
                    unless = tuple(option for option in rule.options if option not in own)
                    found.append(Bound(sign, parts[1] * -sign, parts[0] * sign, unless))
        for sign, end in zip((1, -1), self.box[x]):
            plain = [bound.value for bound in found if bound.sign == sign and bound.is_plain]
            covered = any(span((value - end) * sign, self.box)[0] >= 0 for value in plain)
            if abs(end) <= LIMIT and not covered:
                found.append(Bound(sign, constant(end), _ONE))
        return found

    def without(self, x: Variable, rule: RowRule) -> Iterator[RowRule]:
        """Rules that follow from this one and lack x: it is replaced by its most helpful bound."""
        with suppress(TooComplex):
            if x.kind == "index":
                for end in (_ONE, x.level.count):
                    yield rule._replace(options=tuple(o.replace(x.id, end) for o in rule.options))
                return
            own = {o: trend(o, x.id, self.box) for o in rule.options if x.id in o.variables}
            if not all(own.values()):
                yield rule._replace(options=tuple(self.at_most(o, x.id) for o in rule.options))
                return
            sides = sorted(set(own.values()))
            choices = ([b for b in self.bounds[x.id] if b.sign == -side] for side in sides)
            for bounds in product(*choices):
                options = [option for option in rule.options if option not in own]
                for option, side in own.items():
                    bound = bounds[sides.index(side)]
                    if bound.scale == _ONE:
                        options += [option.replace(x.id, bound.value), *bound.unless]
                    elif parts := option.linear(x.id):
                        options += [parts[0] * bound.value + parts[1] * bound.scale, *bound.unless]
                    else:
                        break
                else:
                    if len(set(options)) <= _MOST_OPTIONS:
                        yield rule._replace(options=tuple(options))

    def at_most(self, poly: Poly, x: int) -> Poly:
        """An upper bound on `poly` in which x does not occur."""
        own = Poly(term for term in poly.terms if x in Poly([term]).variables)
        return poly - own + span(own, self.box)[1]

    def least(self, term: Poly, x: Variable) -> Poly:
        side = trend(term, x.id, self.box) if x.kind != "index" else 0
        ends = [b.value for b in self.bounds[x.id] if b.sign == side and b.is_plain]
        if not ends:
            return constant(span(term, self.box)[0])
        name = "max" if side > 0 else "min"
        return term.replace(x.id, reduce(lambda a, b: call(name, a, b), ends))

    def widths(self, column: Variable) -> list[Poly]:
        """Upper bounds on how many different values the rows of one list can take."""
        low, high = self.box[column.id]
        ends: dict[int, list[Poly]] = {1: [constant(low)], -1: [constant(high)]}
        for bound in self.bounds[column.id]:
            if bound.is_plain and self.model.deepest(bound.value.variables) is not column.level:
                ends[bound.sign].append(bound.value)
        if column.kind == "string" and column.detail:
            letters = len(column.detail.words)
            lengths = range(low, min(high, low + 64) + 1)
            most = sum(letters ** min(length, 64) for length in lengths) + max(high - low - 64, 0)
            fixed = [length for length in ends[1] if length in ends[-1]]
            return [constant(most), *(call("pow", constant(letters), n) for n in fixed)]
        found = [top - bottom + 1 for bottom, top in product(ends[1], ends[-1])]
        if column.members:
            found.append(constant(len(column.members)))
        x = variable(column.id)
        for rule in self.rules[column.id].values():
            for atom in rule.options[0].atoms():
                step = atom.args[-1]
                one_residue = rule.options == (-call("mod", x, step),) or (
                    step == constant(2) and rule.options == (call("mod", x, step) - 1,)
                )
                if one_residue and not step.variables and step.offset > 0:
                    found += [call("div", width - 1, step) + 1 for width in found]
        return list(dict.fromkeys(found))
