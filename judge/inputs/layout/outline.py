"""An input as a row of parts: how many lines each has, and how many values are on those lines."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

Row = list[bytes]
Case = list[list[Row]]  # the lines of each part

MOST_SINGLES = 8  # a line with more values is a list
_MULTIPLES = ((1, 0), (1, -1), (2, 0), (1, 1))  # n, n - 1, 2n, n + 1


def rows_of(text: bytes) -> list[Row]:
    return [line.split() for line in text.splitlines()]


def integer(token: bytes) -> int | None:
    return int(token) if len(token) <= 40 and token.removeprefix(b"-").isdigit() else None


class StatedCount(NamedTuple):
    """A number on the single line of an earlier part, scaled and shifted."""

    part: int
    column: int
    times: int = 1
    plus: int = 0

    @property
    def is_plain(self) -> bool:
        return (self.times, self.plus) == (1, 0)

    def value(self, case: Case) -> int | None:
        row = case[self.part][0]
        number = integer(row[self.column]) if self.column < len(row) else None
        return None if number is None else number * self.times + self.plus


class OwnCount(NamedTuple):
    """A number in each line says how many values follow it."""

    column: int


Width = int | StatedCount | OwnCount
CASE_COUNT = StatedCount(0, 0)


def has_width(case: Case, part: int, width: Width) -> bool:
    if isinstance(width, OwnCount):
        after = width.column + 1
        return all(
            len(row) >= after and integer(row[width.column]) == len(row) - after
            for row in case[part]
        )
    wanted = width.value(case) if isinstance(width, StatedCount) else width
    return all(len(row) == wanted for row in case[part])


class Part(NamedTuple):
    lines: StatedCount | None = None  # None: a single line
    width: Width | None = None  # None: any


class Outline(NamedTuple):
    parts: tuple[Part, ...]
    cases: bool = False  # the first part is a line that says how often the others come
    open_ended: bool = False  # any lines may follow: two more parts, as the last may be a sentinel

    def repeats(self, rows: list[Row]) -> int | None:
        return CASE_COUNT.value([rows[:1]]) if self.cases and rows else 1

    def read(self, rows: list[Row]) -> list[Case] | None:
        """None if the input does not follow the outline."""
        cases, is_whole = self.follow(rows)
        return cases if is_whole else None

    def follow(self, rows: list[Row]) -> tuple[list[Case], bool]:
        """The cases as far as they follow the outline, and whether they are the whole input."""
        times = self.repeats(rows)
        if times is None or times > len(rows) + 1:
            return [], False
        widths = [(at, part.width) for at, part in enumerate(self.parts) if part.width is not None]
        found: list[Case] = []
        at = 1 if self.cases else 0
        while len(found) < times and (read := self.read_case(rows, at)):
            case, at = read
            if not all(has_width(case, part, width) for part, width in widths):
                break
            found.append(case)
        if self.open_ended and found:
            return [[*found[0], rows[at:-1], rows[at:][-1:]]], True
        return found, len(found) == times and at == len(rows)

    def read_case(self, rows: list[Row], at: int) -> tuple[Case, int] | None:
        """Goes by the numbers of lines alone. Also tells where the next case starts."""
        case: Case = [rows[:1]] if self.cases else []
        for count, _ in self.parts[len(case) :]:
            lines = 1 if count is None else count.value(case)
            if lines is None or lines < 0 or at + lines > len(rows):
                return None
            case.append(rows[at : at + lines])
            at += lines
        return case, at

    def counts(self, cases: Sequence[Case], before: int) -> Iterator[StatedCount]:
        """The numbers ahead of a part that could be counts: on short lines of a fixed width."""
        for part, (lines, width) in enumerate(self.parts[:before]):
            if lines or isinstance(width, StatedCount | OwnCount):
                continue
            widths = {len(case[part][0]) for case in cases}
            if len(widths) == 1 and max(widths) <= MOST_SINGLES:
                for column in range(max(widths)):
                    if all(integer(case[part][0][column]) is not None for case in cases):
                        yield StatedCount(part, column)


def multiples(counts: Sequence[StatedCount]) -> list[StatedCount]:
    """The plainest first."""
    return [StatedCount(c.part, c.column, *multiple) for multiple in _MULTIPLES for c in counts]


def widths(cases: Sequence[Case], part: int, counts: Sequence[StatedCount]) -> list[Width]:
    """Each that all of a part's lines have: a stated count, a fixed one, or their own."""
    example = next((case for case in cases if case[part]), None)
    if example is None:
        return []
    values = len(example[part][0])
    stated = [count for count in multiples(counts) if count.value(example) == values]
    guesses: list[Width] = [*stated, values, OwnCount(0), OwnCount(1)]
    return [width for width in guesses if all(has_width(case, part, width) for case in cases)]
