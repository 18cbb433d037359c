"""Gives a parsed formula its meaning, once each name is bound to a variable."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from functools import partial, reduce
from math import gcd, lcm
from typing import NamedTuple

from judge.language.algebra import (
    DIGITS,
    FUNCTIONS,
    LIMIT,
    Poly,
    call,
    clauses,
    constant,
    either,
    variable,
)
from judge.language.expression import SUMS, Comparison, Expression
from judge.language.model import Level, Model, Place, Variable

Binding = Mapping[str, Variable]


class Ratio(NamedTuple):
    """Decimals and `/` are exact, so that n(n-1)/2 and 0.5 <= x mean what they say."""

    top: Poly
    bottom: int = 1

    def minus(self, other: Ratio) -> Ratio:
        bottom = lcm(self.bottom, other.bottom)
        return Ratio(self.over(bottom) - other.over(bottom), bottom)

    def over(self, bottom: int) -> Poly:
        return self.top * (bottom // self.bottom)

    def floor(self) -> Poly:
        return self.top if self.bottom == 1 else call("div", self.top, constant(self.bottom))


class Arguments(NamedTuple):
    """A call of a structure, such as `tree(n, u, v)`, for one use of its names in the input."""

    name: str
    formulas: list[Expression]
    text: str  # what follows the first argument, for a structure that takes text
    binding: Binding
    place: Place

    def value(self, at: int) -> Ratio:
        return meaning(self.formulas[at], self.binding, self.place)

    def columns(self, skip: int = 0) -> tuple[Variable, ...]:
        names = plain_names(self.formulas[skip:], self.binding, self.place)
        if len(set(names)) < len(names):
            raise self.place.error("a name is given twice; give each once")
        return tuple(self.binding[name] for name in names)

    def group(self, columns: tuple[Variable, ...]) -> Level:
        """The level that has one list of these columns in each row."""
        level, name = columns[0].level, columns[0].name
        if any(column.level is not level for column in columns):
            raise self.place.unsupported("the columns belong to different lists")
        if not level.repeat.above:
            raise self.place.error(f"{name} is a single value; name an array or a column")
        return level.repeat.parent

    def integer_group(self, columns: tuple[Variable, ...]) -> Level:
        """Likewise, for lists of integers whose length is known before they are drawn."""
        group = self.group(columns)
        if any(column.kind != "integer" or column.level.kind == "form" for column in columns):
            raise self.place.unsupported("this needs integers, in every row of a list,")
        return group


def plain_names(nodes: list[Expression], known: Collection[str], place: Place) -> list[str]:
    if any(node.op != "name" or node.text not in known for node in nodes):
        raise place.unsupported("a formula where a name belongs")
    return [node.text for node in nodes]


def has_sum(poly: Poly) -> bool:
    return any(atom.name in SUMS for atom in poly.atoms())


def with_indexes(
    model: Model, names: list[str], bound: Binding, level: Level, place: Place
) -> Binding:
    """Binds `i` and `j` to the row numbers of the outermost two lists around `level`."""
    lists = [outer for outer in level.path if outer.kind == "list"]
    lists = lists or [outer for outer in level.path if outer.kind == "cases"]
    binding = dict(bound)
    for name in names:
        if name not in binding:
            if "ij".index(name) >= len(lists):
                raise place.error(
                    f"'{name}' is a row number, but nothing here has such rows; "
                    "use it with an array or a column, as in `1 <= p <= i`"
                )
            binding[name] = model.index(lists["ij".index(name)])
    return binding


def compared(comparison: Comparison, binding: Binding, place: Place) -> list[tuple[Poly, ...]]:
    """It holds if each clause has a member that is >= 0."""
    left, relation, right = comparison
    if left.op == right.op == "tuple" and len(left.args) == len(right.args):
        pairs = [compared((a, relation, b), binding, place) for a, b in zip(left.args, right.args)]
        if relation == "!=":
            return reduce(either, pairs)
        if relation == "==":
            return [clause for pair in pairs for clause in pair]
    gap = _word_gap(comparison, binding, place)
    if gap is None:
        gap = meaning(right, binding, place).minus(meaning(left, binding, place)).top
    if relation == "==":
        return clauses(gap) + clauses(-gap)
    if relation == "!=":
        return either(clauses(gap - 1), clauses(-gap - 1))
    gap = gap if relation in ("<", "<=") else -gap
    return clauses(gap - 1 if relation in ("<", ">") else gap)


def _word_gap(comparison: Comparison, binding: Binding, place: Place) -> Poly | None:
    """Where a word or a letter is compared: a formula that is 0 if the two sides are the same."""
    left, relation, right = comparison
    for own, other in ((left, right), (right, left)):
        if own.op != "name" or not (named := binding[own.text]).words or relation[0] in "<>":
            continue
        if other.op == "name" and binding[other.text].words == named.words:
            return variable(named.id) - variable(binding[other.text].id)
        if other.op in ("quoted", "number"):
            if other.text not in named.words:
                raise place.error(f"{named.name} is never '{other.text}'; correct one of the lines")
            return variable(named.id) - named.words.index(other.text)
    return None


def _counted(tests: Expression, binding: Binding, place: Place) -> Poly:
    """A sum of 1 for each row that passes. The atom's other arguments are what it tests."""
    found = [c for t in tests.args for c in compared((t.args[0], t.op, t.args[1]), binding, place)]
    margins = [reduce(partial(call, "max"), clause) for clause in found]
    passes = call("max", reduce(partial(call, "min"), margins, Poly()) + 1, Poly())
    return call("count", passes, *(option for clause in found for option in clause))


def meaning(node: Expression, binding: Binding, place: Place) -> Ratio:
    top, bottom = _unreduced(node, binding, place)
    if bottom > LIMIT or any(abs(c) > LIMIT for _, c in top.terms):
        raise _too_large(place)
    common = gcd(bottom, *(c for _, c in top.terms))
    return Ratio(Poly((monomial, c // common) for monomial, c in top.terms), bottom // common)


def _too_large(place: Place) -> Exception:
    return place.error(
        f"a number here has over {DIGITS} digits; describe it as a string, as in `s in [0-9]`"
    )


def _unreduced(node: Expression, binding: Binding, place: Place) -> Ratio:
    if node.op == "number":
        return _number(node.text, place)
    if node.op == "formula":
        return Ratio(node.poly)
    if node.op in ("name", "index"):
        if node.text not in binding:
            raise place.unsupported(f"'{node.text}' is a row number where none belongs")
        return _value(binding[node.text], place)
    if node.op == "count":
        return Ratio(_counted(node.args[0], binding, place))
    if node.op == "quoted":
        raise place.unsupported(f"'{node.text}' is compared with no word or letter")
    if node.op == "tuple":
        raise place.unsupported("a pair that is not compared with another by = or !=")
    named = binding[node.args[0].text] if node.args[0].op == "name" else None
    if node.op in ("len", "abs") and named and named.kind == "string":
        return Ratio(variable(named.id))
    if node.op == "len":
        raise place.error("len needs a string; give its alphabet, as in `s in [a-z]`")
    args = [meaning(arg, binding, place) for arg in node.args]
    a, b = args[0], args[-1]
    if node.op in ("+", "-"):
        return a.minus(b if node.op == "-" else Ratio(-b.top, b.bottom))
    if node.op == "*":
        return Ratio(a.top * b.top, a.bottom * b.bottom)
    if node.op == "^":
        return _raised(a, b, place)
    if node.op == "floor":
        return Ratio(a.floor())
    if node.op == "ceil":
        if any(atom.name == "div" for atom in a.top.atoms()):
            raise place.unsupported("ceil of a division by a name")
        return Ratio(Ratio(a.top + (a.bottom - 1), a.bottom).floor())
    if node.op in ("abs", *SUMS):
        return Ratio(call(node.op, a.top), a.bottom)
    bottom = lcm(*(arg.bottom for arg in args))
    tops = [arg.over(bottom) for arg in args]
    if node.op in ("min", "max", "gcd"):
        return Ratio(reduce(lambda p, q: call(node.op, p, q), tops), bottom)
    if not b.top.terms:
        raise place.error("division by zero; correct the formula")
    if node.op == "%":
        return Ratio(call("mod", *tops), bottom)
    if node.op == "/" and all(not monomial for monomial, _ in b.top.terms):
        divisor = tops[1].offset
        return Ratio(tops[0] if divisor > 0 else -tops[0], abs(divisor))
    return Ratio(call("div", *tops))


def _number(text: str, place: Place) -> Ratio:
    digits, *exponent = re.split("[eE]", text)
    whole, _, decimals = digits.partition(".")
    shift = (int(exponent[0]) if exponent else 0) - len(decimals)
    if abs(shift) > DIGITS or len(digits) > DIGITS + 1:
        raise _too_large(place)
    return Ratio(constant(int(whole + decimals) * 10 ** max(shift, 0)), 10 ** max(-shift, 0))


def _value(named: Variable, place: Place) -> Ratio:
    if named.kind == "string":
        raise place.unsupported(f"{named.name} is a string, and only len({named.name}) compares")
    if named.words:
        example = f"{named.name}{'_1' if named.kind == 'letter' else ''} != '{named.words[0]}'"
        raise place.unsupported(f"{named.name} is text, and compares only as in `{example}`,")
    return Ratio(variable(named.id), 10**named.places)


def _raised(base: Ratio, exponent: Ratio, place: Place) -> Ratio:
    if exponent.bottom > 1 or (exponent.top.variables and base.bottom > 1):
        raise place.unsupported("a fractional power")
    if exponent.top.variables:
        return Ratio(call("pow", base.top, exponent.top))
    times = exponent.top.offset
    if base.top.variables:
        if not 0 <= times <= 8:
            raise place.unsupported("a power of a name that is not from 0 to 8")
        return Ratio(reduce(Poly.__mul__, [base.top] * times, constant(1)), base.bottom**times)
    top, bottom = (FUNCTIONS["pow"](part, abs(times)) for part in (base.top.offset, base.bottom))
    if max(abs(top), bottom) > LIMIT:
        raise _too_large(place)
    if times >= 0:
        return Ratio(constant(top), bottom)
    if not top:
        raise place.error("division by zero; correct the formula")
    return Ratio(constant(bottom if top > 0 else -bottom), abs(top))
