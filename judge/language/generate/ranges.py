"""The range that a variable has in each row, given the variables drawn before it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from judge.language import columns
from judge.language.algebra import Poly
from judge.language.columns import (
    Column,
    Ends,
    View,
    compiled,
    each,
    given,
    greater,
    lesser,
    listed,
    only,
    picked,
)
from judge.language.generate.repair import SAMPLE_ROWS, bisected
from judge.language.model import Unmet
from judge.language.solve.plan import Cut, DrawStep

Narrowing = Callable[[View, Column, Column], Ends]


def compile_ranges(step: DrawStep) -> Callable[[View, int], Ends]:
    """The result takes a view and its number of rows, and raises Unmet if a range is empty."""
    cuts = [(cut, _narrowing(cut, step.variable.id)) for cut in step.cuts]
    bisects = any(cut.parts is None for cut in step.cuts)
    widest: Ends = step.range

    def ranges(view: View, rows: int) -> Ends:
        if bisects and rows > 10 * SAMPLE_ROWS:
            # Bisecting in every row is slow, and a few rows tell whether it is hopeless.
            ranges(only(view, list(range(SAMPLE_ROWS))), SAMPLE_ROWS)
        low, high = widest
        for cut, narrow in cuts:
            if not cut.unless:
                low, high = narrow(view, low, high)
            elif bound := columns.failing(cut.unless, view, rows):
                parts = narrow(only(view, bound), picked(low, bound), picked(high, bound))
                low, high = list(listed(low, rows)), list(listed(high, rows))
                for row, a, b in zip(bound, each(parts[0]), each(parts[1])):
                    low[row], high[row] = a, b
            if columns.crossed(low, high):
                raise Unmet(cut.rule.place)
        return low, high

    return ranges


def _narrowing(cut: Cut, x: int) -> Narrowing:
    """Gives the part of each range where the cut's formula is >= 0."""
    if cut.parts is None:
        return partial(_by_bisection, cut, x, -cut.poly)
    slope, rest = cut.parts
    if not slope.variables and slope.offset == 1:
        least = compiled(-rest)
        return lambda view, low, high: (greater(low, least(view)), high)
    if not slope.variables and slope.offset == -1:
        most = compiled(rest)
        return lambda view, low, high: (low, lesser(high, most(view)))
    slopes, rests = compiled(slope), compiled(rest)
    return lambda view, low, high: _by_division(cut, slopes(view), rests(view), low, high)


def _by_division(cut: Cut, slope: Column, rest: Column, low: Column, high: Column) -> Ends:
    """Where `slope * x + rest >= 0`."""
    if isinstance(slope, int) and slope > 0:
        least = -(rest // slope) if isinstance(rest, int) else [-(r // slope) for r in rest]
        return greater(low, least), high
    if isinstance(slope, int) and slope < 0:
        most = rest // -slope if isinstance(rest, int) else [r // -slope for r in rest]
        return low, lesser(high, most)
    # The slope differs from row to row. Where it is 0, either every value will do or none.
    if min(listed(columns.apply(lambda s, r: 0 if s else r, slope, rest), 1)) < 0:
        raise Unmet(cut.rule.place)
    least = columns.apply(lambda s, r, a: max(a, -(r // s)) if s > 0 else a, slope, rest, low)
    return least, columns.apply(lambda s, r, b: min(b, r // -s) if s < 0 else b, slope, rest, high)


def _by_bisection(cut: Cut, x: int, cost: Poly, view: View, low: Column, high: Column) -> Ends:
    used = [low, high, *(view(y) for y in cut.poly.variables if y != x)]
    rows = next((len(column) for column in used if isinstance(column, list)), 1)
    good, far = (listed(end, rows) for end in ((high, low) if cut.trend > 0 else (low, high)))
    if columns.failing((cut.poly,), given(view, {x: good}), rows):
        raise Unmet(cut.rule.place)
    found = bisected(cost, [0] * rows, x, view, good, far)
    end = found[0] if rows == 1 else found
    return (end, high) if cut.trend > 0 else (low, end)
