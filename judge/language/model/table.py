"""The values of one input, as they are drawn or read."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate, chain, repeat
from typing import Any

from judge.language.algebra import Poly, variable
from judge.language.columns import Column, View, compiled, evaluate, listed
from judge.language.model.input_format import InputFormat, Level, Variable


class Table:
    def __init__(self, input_format: InputFormat) -> None:
        self.format = input_format
        self.columns: dict[int, list[int]] = {}
        self.rows = {input_format.root: 1}
        self.counts: dict[Level, list[int]] = {}  # for each row of the parent
        self.first_lines: dict[Level, list[int]] = {}  # of each row of a block that was read
        self._offsets: dict[Level, list[int]] = {}
        self._spread: dict[int, dict[Level, Column]] = {}  # columns repeated for inner levels

    def counted(self, level: Level) -> list[int]:
        """How many rows the level should have for each row of its parent."""
        return self.values(level.count, level.parent)

    def open(self, level: Level, counts: list[int]) -> None:
        self.counts[level] = counts
        self.rows[level] = sum(counts)

    def put(self, v: Variable, values: list[int]) -> None:
        self.columns[v.id] = values
        if v.id in self._spread:
            del self._spread[v.id]

    def offsets(self, level: Level, group: Level) -> list[int]:
        """Row g of `group` has the rows from offsets[g] up to offsets[g + 1] of `level`."""
        if level is group:
            return list(range(self.rows[level] + 1))
        if level not in self._offsets:
            self._offsets[level] = [0, *accumulate(self.counts[level])]
        own = self._offsets[level]
        return own if level.parent is group else [own[e] for e in self.offsets(level.parent, group)]

    def groups(self, level: Level, group: Level) -> list[tuple[int, int]]:
        if self.rows[group] == 1:
            return [(0, self.rows[level])]
        offsets = self.offsets(level, group)
        return list(zip(offsets, offsets[1:]))  # noqa: RUF007 (Python 3.9 has no pairwise)

    def owner(self, level: Level, row: int, group: Level) -> int:
        return bisect_right(self.offsets(level, group), row) - 1

    def column(self, x: int, level: Level) -> Column:
        """A variable of this level or one around it, in each row of this level."""
        if x not in self.columns:
            home = self.format.variables[x].level
            assert home.index and home.index.id == x
            self.columns[x] = [i for count in self.counts[home] for i in range(1, count + 1)]
        values = self.columns[x]
        if len(values) == 1:
            return values[0]
        if self.format.variables[x].level is level:
            return values
        known = self._spread.setdefault(x, {})
        if level not in known:
            outer = self.column(x, level.parent)
            if isinstance(outer, list):
                outer = list(chain.from_iterable(map(repeat, outer, self.counts[level])))
            known[level] = outer
        return known[level]

    def view(self, level: Level) -> View:
        return lambda x: self.column(x, level)

    def row_view(self, level: Level, row: int) -> Callable[[int], int]:
        return lambda x: c if isinstance(c := self.column(x, level), int) else c[row]

    def values(self, poly: Poly, level: Level) -> list[int]:
        return listed(evaluate(poly, self.view(level)), self.rows[level])

    def strings(self, letters: Variable) -> list[str]:
        text = bytes(self.columns[letters.id]).translate(letters.alphabet).decode()
        return [text[a:b] for a, b in self.groups(letters.level, letters.level.parent)]

    def written(self, v: Variable) -> list[Any]:
        """Each value of a column as it is written, except that integers stay integers."""
        values = self.columns[v.id]
        if v.detail is None:
            if v.digits:
                return list(map(v.show, values))
            return [v.words[value] for value in values] if v.words else values
        if v.kind == "string":
            return self.strings(v.detail)
        return list(map(v.show, values, self.columns[v.detail.id]))


def compile_values(
    input_format: InputFormat, poly: Poly, level: Level
) -> Callable[[Table], list[int]]:
    """`Table.values`, for a formula that is wanted of many tables."""
    if len(poly.variables) == 1:
        v = input_format.variables[min(poly.variables)]
        if v.level is level and v.kind != "index" and poly == variable(v.id):
            return lambda table: table.columns[v.id]
    formula = compiled(poly)
    return lambda table: listed(formula(table.view(level)), table.rows[level])
