"""Evaluates a formula in every row at once. A plain int stands for the same value in each row."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import repeat
from typing import Union, cast

from judge.language.algebra import FUNCTIONS, Poly

Column = Union[int, list[int]]  # noqa: UP007
Ends = tuple[Column, Column]  # the least and the greatest value that each row may take
View = Callable[[int], Column]  # from a variable to its values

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
    if all(isinstance(arg, int) for arg in args):
        return function(*args)
    return list(map(function, *map(each, args)))


def clamped(values: list[int], low: Column, high: Column) -> list[int]:
    if isinstance(low, int) and isinstance(high, int) and low <= min(values) <= max(values) <= high:
        return values
    return [a if v < a else b if v > b else v for v, a, b in zip(values, each(low), each(high))]


def evaluate(poly: Poly, view: View) -> Column:
    common = 0
    varying: list[int] | None = None
    for monomial, scale in poly.terms:
        term: list[int] | None = None
        for factor in monomial:
            if isinstance(factor, int):
                value = view(factor)
            else:
                value = apply(FUNCTIONS[factor.name], *(evaluate(a, view) for a in factor.args))
            if isinstance(value, int):
                scale *= value
            else:
                term = value if term is None else list(map(operator.mul, term, value))
        if term is None:
            common += scale
        elif varying is None:
            varying = term if scale == 1 else [scale * v for v in term]
        elif abs(scale) == 1:
            varying = list(map(operator.add if scale > 0 else operator.sub, varying, term))
        else:
            varying = [total + scale * v for total, v in zip(varying, term)]
    if varying is None:
        return common
    return [v + common for v in varying] if common else varying


def value_at(poly: Poly, values: dict[int, int]) -> int:
    return cast(int, evaluate(poly, values.__getitem__))


def given(view: View, values: Mapping[int, Column]) -> View:
    return lambda x: values[x] if x in values else view(x)


def only(view: View, rows: list[int]) -> View:
    return cache(lambda x: picked(view(x), rows))


def _holds_at_ends(poly: Poly, view: View) -> bool:
    """A quick proof of `poly >= 0` for a bound on one column, from its min or max alone."""
    varying = {x: values for x in poly.variables if isinstance(values := view(x), list)}
    if len(varying) != 1 or not (parts := poly.linear(min(varying))):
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
        if min(listed(values, 1), default=0) >= 0:
            return []
        if isinstance(values, list):
            rows = [row for row, v in zip(range(count) if rows is None else rows, values) if v < 0]
    return list(range(count)) if rows is None else rows
