"""Finds the formats that fit some samples, from the samples alone."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from judge.statements import tex
from judge.statements.input_format import Field, FieldLine, InputFormat, Part, Repeat

Rows = list[list[str]]

_MOST_STEPS = 7
_MOST_WIDTH = 8
_MOST_WORK = 12_000  # lines looked at


class ShapeCount(NamedTuple):
    """An earlier value, by its position among the single values, times a factor, plus an offset."""

    value: int
    factor: int = 1
    offset: int = 0

    def of(self, values: list[int | None]) -> int:
        value = values[self.value]
        return -1 if value is None else value * self.factor + self.offset

    def text(self, names: Sequence[Field]) -> str:
        field = names[self.value]
        name = f"{field.base}_{{{field.sub}}}" if field.sub else field.base
        return tex.shifted(f"{self.factor}{name}" if self.factor > 1 else name, self.offset)


class ShapeLine(NamedTuple):
    """A line, or with `times` a repeated line."""

    width: int | ShapeCount | None  # None: the line starts with the number of values after that one
    times: ShapeCount | None = None

    @property
    def lists(self) -> list[bool]:
        """For each name that it needs, whether that is a list."""
        if isinstance(self.width, int):
            return [self.times is not None] * self.width
        return [True] if self.width else [self.times is not None, True]


class Shape(NamedTuple):
    steps: tuple[ShapeLine, ...]
    cases: bool  # the steps are one case, after a line with the number of cases

    @property
    def lists(self) -> list[bool]:
        return [*([False] if self.cases else []), *chain(*(step.lists for step in self.steps))]

    def format(self, fields: Sequence[Field]) -> InputFormat:
        """With these names, one for each of `lists`."""
        waiting, singles = list(fields[self.cases :]), list[Field]()
        parts: list[Part] = []
        for step in self.steps:
            items = [waiting.pop(0) for _ in step.lists]
            if step.width is None:
                items[1] = items[1]._replace(size=items[0].base)
            elif isinstance(step.width, ShapeCount):
                items[0] = items[0]._replace(size=step.width.text(singles))
            elif step.times is None:
                singles += items
            line = FieldLine(tuple(items))
            parts.append(Repeat(step.times.text(singles), (line,)) if step.times else line)
        if self.cases:
            return (FieldLine((fields[0],)), Repeat(fields[0].base, tuple(parts), cases=True))
        return tuple(parts)


class _Cursor(NamedTuple):
    rows: Rows
    at: int
    values: list[int | None]


def _integer(word: str) -> int | None:
    return int(word) if word.isascii() and word.isdigit() and len(word) < 8 else None


class ShapeSearch:
    def __init__(self, samples: Sequence[str]) -> None:
        self.samples = [[line.split() for line in sample.splitlines()] for sample in samples]
        self.work = 0

    def shapes(self) -> list[Shape]:
        """The simplest first."""
        if not self.samples or not all(self.samples):
            return []
        found = list(self._extended((), [_Cursor(rows, 0, []) for rows in self.samples], False))
        if all(len(rows[0]) == 1 and _integer(rows[0][0]) for rows in self.samples):
            self.work = 0
            found += self._extended((), [_Cursor(rows, 1, []) for rows in self.samples], True)
        return sorted(found, key=_cost)

    def _extended(
        self, steps: tuple[ShapeLine, ...], cursors: list[_Cursor], cases: bool
    ) -> Iterator[Shape]:
        if steps and all(self._ends(steps, cursor, cases) for cursor in cursors):
            yield Shape(steps, cases)
        elif len(steps) < _MOST_STEPS:
            for step in _steps(cursors):
                moved = [self._moved(step, cursor) for cursor in cursors]
                valid = [cursor for cursor in moved if cursor]
                if len(valid) == len(cursors) and any(a.at > b.at for a, b in zip(valid, cursors)):
                    yield from self._extended((*steps, step), valid, cases)
                if self.work > _MOST_WORK:
                    return

    def _ends(self, steps: tuple[ShapeLine, ...], cursor: _Cursor, cases: bool) -> bool:
        for _ in range(int(cursor.rows[0][0]) - 1 if cases else 0):
            cursor = cursor._replace(values=[])
            for step in steps:
                moved = self._moved(step, cursor)
                if moved is None or self.work > _MOST_WORK:
                    return False
                cursor = moved
        return cursor.at == len(cursor.rows)

    def _moved(self, step: ShapeLine, cursor: _Cursor) -> _Cursor | None:
        rows, at, values = cursor
        times = step.times.of(values) if step.times else 1
        self.work += 1
        if not 0 <= times <= len(rows) - at:
            return None
        width = step.width.of(values) if isinstance(step.width, ShapeCount) else step.width
        for row in rows[at : at + times]:
            self.work += 1
            if (
                (len(row) != width)
                if width is not None
                else (not row or _integer(row[0]) != len(row) - 1)
            ):
                return None
        if isinstance(step.width, int) and not step.times:
            values = [*values, *map(_integer, rows[at])]
        return _Cursor(rows, at + times, values)


def _steps(cursors: list[_Cursor]) -> Iterator[ShapeLine]:
    row = next((c.rows[c.at] for c in cursors if c.at < len(c.rows)), None)
    if row is None:
        return
    known = range(min(len(cursors[0].values), 2 * _MOST_WIDTH))
    counts = [ShapeCount(v, *way) for way in ((1, 0), (1, -1), (2, 0), (1, 1)) for v in known]
    widths: list[int | ShapeCount | None] = [
        count
        for count in counts
        if any(count.of(c.values) == len(c.rows[c.at]) for c in cursors if c.at < len(c.rows))
    ]
    widths += [len(row)] if 0 < len(row) <= _MOST_WIDTH else []
    for times in (None, *counts):
        yield from (ShapeLine(width, times) for width in (*widths, None))


def _cost(shape: Shape) -> float:
    """Fewer lines and plainer counts are likelier, and so is a count that is not used twice."""
    counts = [c for step in shape.steps for c in step if isinstance(c, ShapeCount)]
    odd = sum(0.3 if c.offset < 0 else 0.9 for c in counts if c.offset or c.factor > 1)
    ragged = sum(step.width is None for step in shape.steps)
    reused = len(counts) - len({count.value for count in counts})
    return (
        len(shape.steps) + 0.2 * len(shape.lists) + odd + ragged + 0.05 * reused + 0.5 * shape.cases
    )
