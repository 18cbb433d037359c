"""Draws fresh values for each variable, with the sizes and shapes that expose bugs."""

from __future__ import annotations

from collections.abc import Callable
from math import isqrt

from judge.inputs.draws.shapes import Shapes, uniform_each
from judge.inputs.draws.tape import held_range, reaching, simplest
from judge.language.columns import Column, Ends, clamped, each, extent, listed
from judge.language.generate.attempt import Attempt
from judge.language.model import Level, Variable
from judge.language.solve.plan import DrawStep

# From a number of rows and their least and greatest values, to a value within range for each.
Draw = Callable[[Attempt, int, Column, Column], list[int]]

_FEW_GROUPS = 40  # up to here, each case gets a style of its own
_SMALL = 12  # up to this size, a brute force must cope with the numbers too


def compile_draw(step: DrawStep) -> Draw:
    v = step.variable
    if v.kind == "letter":
        return _letters(step)
    if v.kind == "places":
        return _places(v)
    if step.role == "cases":
        return _cases(step)
    if step.role == "size":
        return _sizes(step)
    draw = _options(v) if v.members or v.words else _numbers(v.level)
    if step.role == "scale":
        return _scales(draw)
    return _decimals(v, draw) if v.kind == "real" else draw


def held_ends(ends: Ends, rows: int, ceiling: int) -> Ends:
    low, high = ends
    if isinstance(low, int) and isinstance(high, int):
        return held_range(low, high, ceiling)
    lows, highs = zip(*map(held_range, each(low), each(high), [ceiling] * rows))
    return list(lows), list(highs)


def reaching_values(
    attempt: Attempt, step: DrawStep, rows: int, low: Column, high: Column
) -> list[int]:
    """For a request with `reach`. Lists are as long as they may be, and their values uniform."""
    lows, highs = listed(low, rows), listed(high, rows)
    if step.role in ("cases", "size"):
        return highs
    if step.variable.level.kind in ("root", "cases"):
        return [reaching(a, b, attempt.reach) for a, b in zip(lows, highs)]
    return uniform_each(attempt.shapes.source, lows, highs)


def _styled_parts(level: Level) -> Callable[[Attempt], list[tuple[int, int]]]:
    """The runs of rows that get a shape each: lists or cases if they are few, or else all."""
    groups = [group for group in reversed(level.repeat.above) if group.kind != "root"]

    def parts(attempt: Attempt) -> list[tuple[int, int]]:
        table = attempt.table
        for group in groups:
            few = table.rows[group] <= _FEW_GROUPS
            if few and (group.kind != "list" or attempt.shapes.chance(0.5)):
                return [(a, b) for a, b in table.groups(level, group) if a < b]
        return [(0, table.rows[level])]

    return parts


def _numbers(level: Level) -> Draw:
    parts, one_list = _styled_parts(level), len(level.repeat.above) <= 1

    def draw(attempt: Attempt, rows: int, low: Column, high: Column) -> list[int]:
        shapes, values = attempt.shapes, []
        if isinstance(low, int) and isinstance(high, int):
            if one_list:
                return shapes.values(rows, low, high)
            for start, end in parts(attempt):
                values += shapes.values(end - start, low, high)
            return values
        lows, highs = listed(low, rows), listed(high, rows)
        for start, end in parts(attempt):
            bottoms, tops = extent(low, start, end), extent(high, start, end)
            if bottoms[0] == bottoms[1] and tops[0] == tops[1]:  # one range for all these rows
                values += shapes.values(end - start, bottoms[0], tops[0])
            else:
                values += shapes.spread(lows[start:end], highs[start:end])
        return values

    return draw


def _options(v: Variable) -> Draw:
    options = v.members or range(len(v.words))

    def draw(attempt: Attempt, rows: int, low: Column, high: Column) -> list[int]:
        shapes = attempt.shapes
        positions = shapes.uniform if shapes.chance(0.7) else shapes.values
        return clamped([options[at] for at in positions(rows, 0, len(options) - 1)], low, high)

    return draw


def _decimals(v: Variable, numbers: Draw) -> Draw:
    """Sometimes whole, or with one place."""

    def draw(attempt: Attempt, rows: int, low: Column, high: Column) -> list[int]:
        values = numbers(attempt, rows, low, high)
        if not attempt.shapes.chance(0.3):
            return values
        unit = 10 ** attempt.shapes.between(v.places - 1, v.places)
        rounded = [(value if abs(value) > 9 else value * unit) // unit * unit for value in values]
        return clamped(rounded, low, high)

    return draw


def _places(v: Variable) -> Draw:
    def draw(attempt: Attempt, rows: int, low: Column, high: Column) -> list[int]:
        return clamped([v.places if attempt.shapes.chance(0.7) else 0] * rows, low, high)

    return draw


def _letters(step: DrawStep) -> Draw:
    v, parts = step.variable, _styled_parts(step.variable.level)
    special = {letter for structure in step.structures for letter in structure.reserved}
    common = [at for at in range(len(v.words)) if at not in special]
    alphabet = (0, len(v.words) - 1)

    def draw(attempt: Attempt, rows: int, low: Column, high: Column) -> list[int]:
        text = []
        for start, end in parts(attempt):
            text += attempt.shapes.text(end - start, len(common))
        if special:
            text = [common[at] for at in text]
        return text if (low, high) == alphabet else clamped(text, low, high)

    return draw


def _magnitude(shapes: Shapes, low: int, high: int) -> int:
    """A number that is as likely to have few digits as many."""
    shift = shapes.between(0, (high - low).bit_length())
    return low + shapes.between(0, (high - low) >> shift)


def _cases(step: DrawStep) -> Draw:
    most = step.range[1]
    least = min(max(step.range[0], 1), most)

    def count(shapes: Shapes) -> int:
        if shapes.exact or shapes.chance(0.5):
            return least
        if shapes.size is not None:
            return shapes.count(least, most)
        few, some = least + shapes.between(1, 9), _magnitude(shapes, least, most)
        return shapes.choice((most, most, few, some))

    return lambda attempt, rows, low, high: clamped([count(attempt.shapes)] * rows, low, high)


def _sizes(step: DrawStep) -> Draw:
    dimensions = step.dimensions

    def draw(attempt: Attempt, rows: int, low: Column, high: Column) -> list[int]:
        size = attempt.size
        if size is None:
            sizes = _largest_sizes(attempt, step, listed(low, rows), listed(high, rows))
            return clamped(sizes, low, high)
        if attempt.exact:
            return clamped([size] * rows, low, high)
        if dimensions > 1:
            size = min(size, int((2 * size) ** (1 / dimensions)))
        elif rows * size > 10 * _SMALL**2:
            size = max(3, 4 * size // rows)
        shapes = attempt.shapes
        if rows == 1 and isinstance(low, int) and isinstance(high, int):
            return [shapes.near_least(low, high, size)]
        return list(map(shapes.near_least, each(low), each(high), [size] * rows))

    return draw


def _largest_sizes(
    attempt: Attempt, step: DrawStep, lows: list[int], highs: list[int]
) -> list[int]:
    shapes, rows, level = attempt.shapes, len(lows), step.variable.level
    if level not in attempt.size_styles:
        attempt.size_styles[level] = shapes.source.random(), shapes.between(0, rows - 1)
    style, giant = attempt.size_styles[level]
    if step.rival:
        share = max(highs) // (1 if style < 0.4 else rows)
        top = shapes.choice((share, 0, isqrt(abs(share)), _magnitude(shapes, 0, abs(share))))
        highs = [max(low, min(high, top)) for low, high in zip(lows, highs)]
    if rows == 1 or style > 0.6:
        return highs
    if style > 0.4:
        return uniform_each(shapes.source, lows, highs)
    sizes = [low + extra for low, extra in zip(lows, shapes.uniform(rows, 0, 2))]
    sizes[giant] = highs[giant]
    return sizes


def _scales(any_values: Draw) -> Draw:
    """Mostly numbers that a brute force can loop up to."""

    def draw(attempt: Attempt, rows: int, low: Column, high: Column) -> list[int]:
        shapes, size = attempt.shapes, attempt.size
        lows, highs = listed(low, rows), listed(high, rows)
        if size is None:
            return highs if shapes.chance(0.6) else list(map(shapes.between, lows, highs))
        if attempt.exact:
            return clamped([size] * rows, low, high)
        if size > _SMALL and shapes.chance(0.5):
            if shapes.chance(0.5):
                return any_values(attempt, rows, low, high)
            return [_magnitude(shapes, a, b) for a, b in zip(lows, highs)]
        reach = size if size <= _SMALL else size * size
        return [
            shapes.between(max(a, simplest(a, b) - reach), min(b, simplest(a, b) + reach))
            for a, b in zip(lows, highs)
        ]

    return draw
