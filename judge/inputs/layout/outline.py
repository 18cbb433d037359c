"""Finds which counts say how many lines an input has, and so gives each line its part."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

Row = list[bytes]

_MOST_PARTS = 8
_MOST_GUESSES = 3000
_WIDEST_HEADER = 6
_FIRST_LINES = 3  # that are still told apart when no count explains the rest


def rows_of(text: bytes) -> list[Row]:
    return [line.split() for line in text.splitlines()]


def integer(token: bytes) -> int | None:
    return int(token) if len(token) <= 40 and token.removeprefix(b"-").isdigit() else None


class StatedCount(NamedTuple):
    """A number on the single line of an earlier part, scaled and shifted."""

    part: int
    column: int
    plus: int = 0
    times: int = 1

    def value(self, case: Case) -> int | None:
        row = case[self.part][0]
        number = integer(row[self.column]) if self.column < len(row) else None
        return None if number is None else number * self.times + self.plus


Case = list[list[Row]]  # the lines of each part


class Outline(NamedTuple):
    parts: tuple[StatedCount | None, ...]  # how many lines each has; None: a single line
    cases: bool = False  # the first part is a line that says how often the others come
    open_ended: bool = False  # any lines may follow: two more parts, as the last may be a sentinel

    def read(self, rows: list[Row]) -> list[Case] | None:
        """None if there are lines too many or too few."""
        times = StatedCount(0, 0).value([rows[:1]]) if self.cases and rows else 1
        if times is None or times > len(rows) + 1:
            return None
        found, at = [], 1 if self.cases else 0
        for _ in range(times):
            if (read := self.read_case(rows, at)) is None:
                return None
            case, at = read
            found.append(case)
        if self.open_ended:
            return [[*found[0], rows[at:-1], rows[at:][-1:]]]
        return found if at == len(rows) else None

    def read_case(self, rows: list[Row], at: int) -> tuple[Case, int] | None:
        """Also tells where the next one starts."""
        case: Case = [rows[:1]] if self.cases else []
        for count in self.parts[len(case) :]:
            lines = 1 if count is None else count.value(case)
            if lines is None or lines < 0 or at + lines > len(rows):
                return None
            case.append(rows[at : at + lines])
            at += lines
        return case, at


def counts(outline: Outline, cases: Sequence[Case], before: int) -> Iterator[StatedCount]:
    """The numbers ahead of a part that could be counts: those on short lines of a fixed width."""
    for part, lines in enumerate(outline.parts[:before]):
        if lines is not None:
            continue
        widths = {len(case[part][0]) for case in cases}
        if len(widths) == 1 and max(widths) <= _WIDEST_HEADER:
            for column in range(max(widths)):
                if all(StatedCount(part, column).value(case) is not None for case in cases):
                    yield StatedCount(part, column)


def outlines(inputs: Sequence[list[Row]]) -> Iterator[Outline]:
    """Those that all the inputs follow, shortest first. Open-ended ones come last."""
    waiting = deque([Outline((None,)), Outline((None, None), cases=True)])
    for _ in range(_MOST_GUESSES):
        if not waiting:
            break
        outline = waiting.popleft()
        firsts = _first_cases(outline, inputs)
        if firsts is None:
            continue
        if all(outline.read(rows) is not None for rows in inputs):
            yield outline
        elif len(outline.parts) < _MOST_PARTS:
            following: list[StatedCount | None] = [None]
            for count in counts(outline, firsts, len(outline.parts)):
                following += [count, count._replace(plus=-1)]
            waiting += (outline._replace(parts=(*outline.parts, part)) for part in following)
    for lines in range(min(_FIRST_LINES, *map(len, inputs)) + 1):
        yield Outline((None,) * lines, open_ended=True)


def _first_cases(outline: Outline, inputs: Sequence[list[Row]]) -> list[Case] | None:
    firsts = []
    for rows in inputs:
        if (read := outline.read_case(rows, 1 if outline.cases else 0)) is None:
            return None
        firsts.append(read[0])
    return firsts
