"""The layout that all of a generator's own inputs have: their lines, the length of each against the
counts, and lines that repeat another. An edited input that breaks it is not valid."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from judge.inputs.layout.outline import (
    Case,
    Outline,
    StatedCount,
    counts,
    integer,
    outlines,
    rows_of,
)

_COMPARED_OUTLINES = 12
_MULTIPLES = ((1, 0), (1, -1), (1, 1), (2, 0))  # n, n - 1, n + 1, 2n


class Width(NamedTuple):
    """How many values each line of a part has."""

    part: int
    values: StatedCount | int

    def holds(self, case: Case) -> bool:
        wanted = self.values.value(case) if isinstance(self.values, StatedCount) else self.values
        return all(len(row) == wanted for row in case[self.part])


class CountedRows(NamedTuple):
    """A number in each line says how many values follow it."""

    part: int
    column: int

    def holds(self, case: Case) -> bool:
        after = self.column + 1
        return all(
            len(row) >= after and integer(row[self.column]) == len(row) - after
            for row in case[self.part]
        )


class WordLength(NamedTuple):
    part: int
    letters: StatedCount

    def holds(self, case: Case) -> bool:
        wanted = self.letters.value(case)
        return all(len(b"".join(row[-1:])) == wanted for row in case[self.part])


class SameValues(NamedTuple):
    """Two parts have the same values, in any order."""

    part: int
    earlier: int

    def holds(self, case: Case) -> bool:
        first, second = (
            sorted(token for row in case[part] for token in row)
            for part in (self.earlier, self.part)
        )
        return first == second


Invariant = Width | CountedRows | WordLength | SameValues


class InputLayout(NamedTuple):
    outline: Outline
    invariants: tuple[Invariant, ...]

    def fits(self, text: bytes) -> bool:
        cases = self.outline.read(rows_of(text))
        return cases is not None and all(
            invariant.holds(case) for case in cases for invariant in self.invariants
        )


def learn(texts: Sequence[bytes]) -> InputLayout:
    """Of the outlines that fit, the one under which the most parts have an invariant."""
    inputs = list(map(rows_of, texts))
    layouts = []
    for outline in islice(outlines(inputs), _COMPARED_OUTLINES):
        cases = [case for rows in inputs for case in outline.read(rows) or ()]
        layouts.append(InputLayout(outline, tuple(_invariants(outline, cases)) if cases else ()))
    return max(layouts, key=_explained)


def _explained(layout: InputLayout) -> tuple[bool, int, int, bool]:
    outline, invariants = layout
    parts = len(outline.parts) + 2 if outline.open_ended else len(outline.parts)
    unexplained = parts - len({invariant.part for invariant in invariants})
    counted = [i for i in invariants if not (isinstance(i, Width) and isinstance(i.values, int))]
    return not outline.open_ended, -unexplained, len(counted), not outline.cases


def _invariants(outline: Outline, cases: list[Case]) -> Iterator[Invariant]:
    def holding(guesses: Sequence[Invariant]) -> list[Invariant]:
        return [guess for guess in guesses if all(map(guess.holds, cases))]

    for part in range(len(cases[0])):
        example = next((row for case in cases for row in case[part]), None)
        if example is None:
            continue
        widths = [Width(part, length) for length in _varying(outline, cases, part)]
        fixed = holding([Width(part, len(example))])
        yield from holding(widths) or fixed or holding([CountedRows(part, c) for c in (0, 1)])
        # A word's length may stand on its own line.
        letters = _varying(outline, cases, part + 1)
        yield from holding([WordLength(part, length) for length in letters])
        if any(len(case[part]) > 1 or len(case[part][0]) > 1 for case in cases if case[part]):
            yield from holding([SameValues(part, earlier) for earlier in range(part)])


def _varying(outline: Outline, cases: list[Case], before: int) -> Iterator[StatedCount]:
    """A count that never changed explains no more than a fixed width does."""
    for count in counts(outline, cases, before):
        if len({count.value(case) for case in cases}) > 1:
            yield from (count._replace(times=times, plus=plus) for times, plus in _MULTIPLES)
