"""Brings a column within its rules and totals, leaving valid values as they are."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate, chain, islice

from judge.language import columns
from judge.language.algebra import HUGE, Poly, call, constant, linear_parts, variable
from judge.language.columns import Column, Ends, View, each, given, listed, only, picked
from judge.language.model import Table, Total, Unmet, breaking
from judge.language.solve.plan import DrawStep

SAMPLE_ROWS = 16  # enough to tell whether a search is hopeless
_STEPS = [constant(sign * distance) for distance in range(1, 30) for sign in (-1, 1)]
_TO_ENDS = [constant(-HUGE), constant(HUGE)]


def bisected(
    cost: Poly, allowed: list[int], x: int, view: View, good: list[int], far: list[int]
) -> list[int]:
    """In each row, the x from `good` to `far` that is nearest to `far` at an allowed cost."""
    trial = far
    while good != far:
        fits = list(map(int.__ge__, allowed, each(columns.evaluate(cost, given(view, {x: trial})))))
        rows = zip(good, far, trial, fits)
        far = [f if ok or g == f else t + (1 if g > f else -1) for g, f, t, ok in rows]
        good = [t if ok else g for g, t, ok in zip(good, trial, fits)]
        trial = [(g + f + 1) // 2 if f > g else (g + f) // 2 for g, f in zip(good, far)]
    return good


@lru_cache(maxsize=1024)
def _moves(x: int, options: tuple[Poly, ...]) -> tuple[Poly, ...]:
    """What to add to a value so that one of these formulas reaches 0, the likeliest first."""
    moves = []
    for option in options:
        if not option.atoms() and not option.linear(x):
            # Outside a circle, the way in is toward zero.
            moves += [-call("div", variable(x), constant(part)) for part in (4, 2, 1)]
        # Where the slope is 1 or -1, the shortfall is the distance to go.
        moves += [option, -option]
        for atom in option.atoms():
            if atom.name == "mod":
                moves += [option + atom.args[1], -option - atom.args[1]]
    return tuple(moves)


def avoid_holes(
    step: DrawStep, view: View, values: list[int], low: Column, high: Column
) -> list[int]:
    """Moves each value that breaks a rule such as `x % 2 == 0` to a valid one nearby."""
    x = step.variable.id
    bad = sorted(breaking(step.holes, given(view, {x: values}), len(values)))
    if not bad:
        return values
    values = list(values)

    def relocate(bad: list[int]) -> None:
        start = given(only(view, bad), {x: [values[row] for row in bad]})
        broken = [rule for rule in step.holes if columns.failing(rule.options, start, len(bad))]
        options = tuple(option for rule in broken for option in rule.options)
        for move in chain(_moves(x, options), _STEPS, _TO_ENDS):
            rest, current = only(view, bad), [values[row] for row in bad]
            shifts = each(columns.evaluate(move, given(rest, {x: current})))
            moved = [value + shift for value, shift in zip(current, shifts)]
            trial = columns.clamped(moved, picked(low, bad), picked(high, bad))
            if trial == current:
                continue
            still = breaking(step.holes, given(rest, {x: trial}), len(bad))
            for at, row in enumerate(bad):
                if at not in still:
                    values[row] = trial[at]
            if not (bad := [bad[at] for at in sorted(still)]):
                return
        raise Unmet(broken[-1].place)

    # Batches double, so that a search that cannot succeed fails after a few rows.
    done = 0
    while done < len(bad):
        relocate(bad[done : 2 * done + SAMPLE_ROWS])
        done = 2 * done + SAMPLE_ROWS
    return values


def fit_total(
    table: Table, x: int, total: Total, trend: int, values: list[int], ends: Ends, greedy: bool
) -> list[int]:
    """Shares out each group's limit in proportion to what its rows take above their least.
    With `greedy`, earlier rows take all that they ask for instead."""
    view, rows = table.view(total.level), len(values)

    def costs(column: Column) -> list[int]:
        return listed(columns.evaluate(total.term, given(view, {x: column})), rows)

    allowed = list(costs(values))
    running = [0, *accumulate(allowed)]
    groups = zip(table.groups(total.level, total.group), table.values(total.limit, total.group))
    over = [(a, b, limit) for (a, b), limit in groups if running[b] - running[a] > limit]
    if not over:
        return values
    if total.tests:
        cheapest = _nearest_cheapest(x, total, view, values, ends, costs)
    elif trend:
        cheapest = listed(ends[0] if trend > 0 else ends[1], rows)
    else:
        options = [values, *(listed(end, rows) for end in ends), columns.clamped([0] * rows, *ends)]
        cheapest = [min(row)[1] for row in zip(*(zip(costs(o), o) for o in options))]
    floors = costs(cheapest)
    for start, end, limit in over:
        spare = limit - sum(floors[start:end])
        if spare < 0:
            raise Unmet(total.place)
        asked = list(accumulate(map(int.__sub__, allowed[start:end], floors[start:end])))
        # Rounding the running total, not each share, uses up the limit exactly.
        marks = [min(a, spare) if greedy else a * spare // asked[-1] for a in asked]
        allowed[start:end] = [f + b - a for f, a, b in zip(floors[start:end], [0, *marks], marks)]
    if parts := linear_parts(total.term, x):
        slopes = each(columns.evaluate(parts[0], view))
        return [
            base + (most - floor) // abs(slope) * (1 if slope > 0 else -1) if slope else value
            for value, base, most, floor, slope in zip(values, cheapest, allowed, floors, slopes)
        ]
    if total.tests:
        choices = zip(values, cheapest, costs(values), allowed)
        return [value if cost <= most else cheap for value, cheap, cost, most in choices]
    return bisected(total.term, allowed, x, view, cheapest, values)


def pinned(table: Table, x: int, total: Total, values: list[int], ends: Ends) -> Ends:
    """Ranges that keep the rows which a count needs, so that meeting the next leaves it met."""
    rows = len(values)
    terms = listed(columns.evaluate(total.term, given(table.view(total.level), {x: values})), rows)
    low, high = (list(listed(end, rows)) for end in ends)
    groups = zip(table.groups(total.level, total.group), table.values(total.limit, total.group))
    for (start, end), limit in groups:
        for row in islice((row for row in range(start, end) if terms[row] < 0), max(-limit, 0)):
            low[row] = high[row] = values[row]
    return low, high


def _nearest_cheapest(
    x: int,
    total: Total,
    view: View,
    values: list[int],
    ends: Ends,
    costs: Callable[[Column], list[int]],
) -> list[int]:
    """For a count: in each row, a value nearby that passes its test, or fails it, as is needed."""
    best, least = values, costs(values)
    for move in dict.fromkeys(chain(_moves(x, total.tests), _STEPS[:2])):
        shifts = each(columns.evaluate(move, given(view, {x: values})))
        trial = columns.clamped([value + shift for value, shift in zip(values, shifts)], *ends)
        prices = costs(trial)
        best = [t if price < low else b for t, price, b, low in zip(trial, prices, best, least)]
        least = list(map(min, least, prices))
        if max(least) == min(total.sign, 0):
            break
    return best
