"""Proposes fresh values for each variable, with the sizes and shapes that expose bugs."""

from __future__ import annotations

from math import isqrt

from judge.inputs.draws.shapes import Shapes, uniform_each
from judge.inputs.draws.tape import simplest
from judge.language.columns import Column, extent, listed
from judge.language.model import Level, Table
from judge.language.solve.plan import DrawStep

_FEW_GROUPS = 40  # up to here, each case gets a style of its own
_SMALL = 12  # up to this size, a brute force must cope with the numbers too


class Drawer:
    def __init__(self, table: Table, shapes: Shapes) -> None:
        self.table, self.shapes = table, shapes
        self.styles: dict[Level, tuple[float, int]] = {}

    def column(self, step: DrawStep, low: Column, high: Column) -> list[int]:
        """Fresh values, which the caller must still bring within range."""
        v, shapes = step.variable, self.shapes
        rows = self.table.rows[v.level]
        if low == high:
            return listed(low, rows)
        if v.kind == "letter":
            return self.letters(step)
        if v.kind == "places":
            return [v.places if shapes.chance(0.7) else 0] * rows
        if step.role == "cases":
            return [self.cases(*step.range)] * rows
        if step.role != "value" and shapes.exact and shapes.size is not None:
            return [shapes.size] * rows
        lows, highs = listed(low, rows), listed(high, rows)
        if step.role == "size":
            return self.sizes(step, lows, highs)
        if step.role == "scale" and (scales := self.scales(lows, highs)):
            return scales
        if v.members or v.words:
            options = v.members or range(len(v.words))
            draw = shapes.uniform if shapes.chance(0.7) else shapes.values
            return [options[at] for at in draw(rows, 0, len(options) - 1)]
        values = []
        for start, end in self.styled_parts(v.level):
            bottoms, tops = extent(low, start, end), extent(high, start, end)
            if bottoms[0] == bottoms[1] and tops[0] == tops[1]:  # one range for all these rows
                values += shapes.values(end - start, bottoms[0], tops[0])
            else:
                values += shapes.spread(lows[start:end], highs[start:end])
        if v.kind == "real" and shapes.chance(0.3):
            unit = 10 ** shapes.between(v.places - 1, v.places)
            return [(value if abs(value) > 9 else value * unit) // unit * unit for value in values]
        return values

    def styled_parts(self, level: Level) -> list[tuple[int, int]]:
        """The runs of rows that get a shape each: lists or cases if they are few, or else all."""
        for group in reversed(level.repeat.above):
            few = self.table.rows[group] <= _FEW_GROUPS
            if few and (group.kind != "list" or self.shapes.chance(0.5)):
                return [(a, b) for a, b in self.table.groups(level, group) if a < b]
        return [(0, self.table.rows[level])]

    def magnitude(self, low: int, high: int) -> int:
        """A number that is as likely to have few digits as many."""
        shift = self.shapes.between(0, (high - low).bit_length())
        return low + self.shapes.between(0, (high - low) >> shift)

    def cases(self, low: int, high: int) -> int:
        shapes, low = self.shapes, min(max(low, 1), high)
        if shapes.exact or shapes.chance(0.5):
            return low
        if shapes.size is not None:
            return shapes.count(low, high)
        few, some = low + shapes.between(1, 9), self.magnitude(low, high)
        return shapes.source.choice((high, high, few, some))

    def sizes(self, step: DrawStep, lows: list[int], highs: list[int]) -> list[int]:
        shapes, rows, size = self.shapes, len(lows), self.shapes.size
        if size is None:
            return self.largest_sizes(step, lows, highs)
        if step.dimensions > 1:
            size = min(size, int((2 * size) ** (1 / step.dimensions)))
        if rows * size > 10 * _SMALL**2 and step.dimensions == 1:
            size = max(3, 4 * size // rows)
        fraction = shapes.source.random
        tops = [min(high, max(low, 0) + size) for low, high in zip(lows, highs)]
        return [
            top if fraction() < 0.35 else low + int(fraction() * (top - low + 1))
            for low, top in zip(lows, tops)
        ]

    def largest_sizes(self, step: DrawStep, lows: list[int], highs: list[int]) -> list[int]:
        shapes, rows, level = self.shapes, len(lows), step.variable.level
        if level not in self.styles:
            self.styles[level] = shapes.source.random(), shapes.between(0, rows - 1)
        style, giant = self.styles[level]
        if step.rival:
            share = max(highs) // (1 if style < 0.4 else rows)
            top = shapes.source.choice((share, 0, isqrt(abs(share)), self.magnitude(0, abs(share))))
            highs = [max(low, min(high, top)) for low, high in zip(lows, highs)]
        if rows == 1 or style > 0.6:
            return highs
        if style > 0.4:
            return uniform_each(shapes.source, lows, highs)
        sizes = [low + extra for low, extra in zip(lows, shapes.uniform(rows, 0, 2))]
        sizes[giant] = highs[giant]
        return sizes

    def scales(self, lows: list[int], highs: list[int]) -> list[int]:
        """Numbers that a brute force can loop up to; an empty list if any value will do."""
        shapes, size = self.shapes, self.shapes.size
        if size is None:
            return highs if shapes.chance(0.6) else list(map(shapes.between, lows, highs))
        if size > _SMALL and shapes.chance(0.5):
            return [] if shapes.chance(0.5) else list(map(self.magnitude, lows, highs))
        reach = size if size <= _SMALL else size * size
        return [
            shapes.between(max(a, simplest(a, b) - reach), min(b, simplest(a, b) + reach))
            for a, b in zip(lows, highs)
        ]

    def letters(self, step: DrawStep) -> list[int]:
        v = step.variable
        special = {letter for structure in step.structures for letter in structure.reserved}
        common = [at for at in range(len(v.words)) if at not in special]
        text = []
        for start, end in self.styled_parts(v.level):
            text += self.shapes.text(end - start, len(common))
        return [common[at] for at in text] if special else text
