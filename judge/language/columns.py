"""Evaluates a formula in every row at once. A plain int stands for the same value in each row."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, reduce
from itertools import repeat
from typing import Union, cast

from judge.language.algebra import FUNCTIONS, Factor, Poly, linear_parts

Column = Union[int, list[int]]  # noqa: UP007
Ends = tuple[Column, Column]  # the least and the greatest value that each row may take
View = Callable[[int], Column]  # from a variable to its values
Formula = Callable[[View], Column]

_MANY = 100


def each(column: Column) -> Iterable[int]:
    return repeat(column) if isinstance(column, int) else column


def listed(column: Column, rows: int) -> list[int]:
    return [column] * rows if isinstance(column, int) else column


def picked(column: Column, rows: list[int]) -> Column:
    return column if isinstance(column, int) else [column[row] for row in rows]


def extent(column: Column, start: int, end: int) -> tuple[int, int]:
    if isinstance(column, int):
        return column, column
    part = column[start:end]
    return min(part), max(part)


def apply(function: Callable[..., int], *args: Column) -> Column:
    for arg in args:
        if isinstance(arg, list):
            return list(map(function, *map(each, args)))
    return function(*args)


def lesser(first: Column, second: Column) -> Column:
    if isinstance(first, int) and isinstance(second, int):
        return first if first < second else second
    return [a if a < b else b for a, b in zip(each(first), each(second))]


def greater(first: Column, second: Column) -> Column:
    if isinstance(first, int) and isinstance(second, int):
        return first if first > second else second
    return [a if a > b else b for a, b in zip(each(first), each(second))]


def crossed(low: Column, high: Column) -> bool:
    """Whether the range of some row is empty."""
    if isinstance(low, int) and isinstance(high, int):
        return low > high
    return any(map(operator.gt, each(low), each(high)))


def clamped(values: list[int], low: Column, high: Column) -> list[int]:
    if isinstance(low, int) and isinstance(high, int):
        return [low if v < low else high if v > high else v for v in values]
    return [a if v < a else b if v > b else v for v, a, b in zip(values, each(low), each(high))]


@lru_cache(maxsize=4096)
def compiled(poly: Poly) -> Formula:
    offset = poly.offset
    terms = [
        (reduce(_product, map(_factor, monomial)), c) for monomial, c in poly.terms if monomial
    ]
    if not terms:
        return lambda view: offset
    if len(terms) == 1 and terms[0][1] == 1 and not offset:
        return terms[0][0]
    return _sum(terms, offset)


def _factor(factor: Factor) -> Formula:
    if isinstance(factor, int):
        return lambda view: view(factor)
    function, args = FUNCTIONS[factor.name], [compiled(arg) for arg in factor.args]
    return lambda view: apply(function, *[arg(view) for arg in args])


def _product(first: Formula, second: Formula) -> Formula:
    return lambda view: apply(operator.mul, first(view), second(view))


def _sum(terms: list[tuple[Formula, int]], offset: int) -> Formula:
    def formula(view: View) -> Column:
        common = offset
        varying: list[int] | None = None
        for term, scale in terms:
            values = term(view)
            if isinstance(values, int):
                common += scale * values
            elif varying is None:
                varying = values if scale == 1 else [scale * v for v in values]
            elif abs(scale) == 1:
                varying = list(map(operator.add if scale > 0 else operator.sub, varying, values))
            else:
                varying = [total + scale * v for total, v in zip(varying, values)]
        if varying is None:
            return common
        return [v + common for v in varying] if common else varying

    return formula


def evaluate(poly: Poly, view: View) -> Column:
    return compiled(poly)(view)


def value_at(poly: Poly, values: dict[int, int]) -> int:
    return cast(int, evaluate(poly, values.__getitem__))


def given(view: View, values: Mapping[int, Column]) -> View:
    return lambda x: values[x] if x in values else view(x)


def only(view: View, rows: list[int]) -> View:
    known: dict[int, Column] = {}

    def narrower(x: int) -> Column:
        if x not in known:
            known[x] = picked(view(x), rows)
        return known[x]

    return narrower


def _holds_at_ends(poly: Poly, view: View) -> bool:
    """A quick proof of `poly >= 0` for a bound on one column, from its min or max alone."""
    varying = {x: values for x in poly.variables if isinstance(values := view(x), list)}
    if len(varying) != 1 or not (parts := linear_parts(poly, min(varying))):
        return False
    (column,) = varying.values()
    slope, rest = (cast(int, evaluate(part, view)) for part in parts)
    return slope * (min(column) if slope > 0 else max(column)) + rest >= 0


def failing(options: tuple[Poly, ...], view: View, count: int) -> list[int]:
    """The rows in which every option is negative."""
    rows: list[int] | None = None
    for option in options:
        if count > _MANY and rows is None and _holds_at_ends(option, view):
            return []
        values = evaluate(option, view if rows is None else only(view, rows))
        if isinstance(values, int):
            if values >= 0:
                return []
        elif not values or min(values) >= 0:
            return []
        else:
            rows = [row for row, v in zip(range(count) if rows is None else rows, values) if v < 0]
    return list(range(count)) if rows is None else rows
