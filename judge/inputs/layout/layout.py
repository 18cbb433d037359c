"""The layout that all of a generator's own inputs have: their lines, the length of each against the
counts, and lines that repeat another. An edited input that breaks it is not valid."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from judge.inputs.layout.outline import (
    Case,
    Outline,
    Part,
    StatedCount,
    Width,
    has_width,
    multiples,
    rows_of,
    widths,
)
from judge.inputs.layout.search import outlines

_COMPARED_OUTLINES = 12
_FIRST_LINES = 3  # that are still told apart when no count explains the rest


class LineWidth(NamedTuple):
    part: int
    width: Width

    def holds(self, case: Case) -> bool:
        return has_width(case, self.part, self.width)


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


Invariant = LineWidth | WordLength | SameValues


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
    first_lines = range(min(_FIRST_LINES, *map(len, inputs)) + 1)
    open_ended = (Outline((Part(),) * lines, open_ended=True) for lines in first_lines)
    layouts = []
    for outline in islice(chain(outlines(inputs), open_ended), _COMPARED_OUTLINES):
        cases = [case for rows in inputs for case in outline.read(rows) or ()]
        layouts.append(InputLayout(outline, tuple(_invariants(outline, cases)) if cases else ()))
    return max(layouts, key=_explained)


def _explained(layout: InputLayout) -> tuple[bool, int, int, bool]:
    outline, invariants = layout
    parts = len(outline.parts) + 2 if outline.open_ended else len(outline.parts)
    unexplained = parts - len({invariant.part for invariant in invariants})
    counted = [i for i in invariants if not (isinstance(i, LineWidth) and isinstance(i.width, int))]
    return not outline.open_ended, -unexplained, len(counted), not outline.cases


def _invariants(outline: Outline, cases: list[Case]) -> Iterator[Invariant]:
    def holding(guesses: Sequence[Invariant]) -> list[Invariant]:
        return [guess for guess in guesses if all(map(guess.holds, cases))]

    for part in range(len(cases[0])):
        if not any(case[part] for case in cases):
            continue
        found = widths(cases, part, _varying(outline, cases, part))
        # A width of a later kind may hold as well, but by chance.
        yield from (LineWidth(part, width) for width in found if type(width) is type(found[0]))
        # A word's length may stand on its own line.
        letters = multiples(_varying(outline, cases, part + 1))
        yield from holding([WordLength(part, length) for length in letters])
        if any(len(case[part]) > 1 or len(case[part][0]) > 1 for case in cases if case[part]):
            yield from holding([SameValues(part, earlier) for earlier in range(part)])


def _varying(outline: Outline, cases: list[Case], before: int) -> list[StatedCount]:
    """A count that never changed explains no more than a fixed width does."""
    counts = outline.counts(cases, before)
    return [count for count in counts if len({count.value(case) for case in cases}) > 1]
