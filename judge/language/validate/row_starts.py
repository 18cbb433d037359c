"""Finds the line on which each row of a block starts, reading nothing but the counts."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from judge.language.algebra import DIGITS, variable
from judge.language.columns import value_at
from judge.language.model import Block, InputLine, Table


class RowStarts(NamedTuple):
    """If a row cannot be measured, it is the last one listed."""

    starts: list[int]
    counts: list[int]  # of the rows found, for each row of the parent
    ends: list[int]  # the line after them


def row_starts(
    block: Block, table: Table, lines: list[bytes], numbers: Sequence[int], counts: list[int]
) -> RowStarts:
    """For a block with no written count, `counts` need only be large enough."""
    if block.flat and not block.unwritten:
        height = len(block.body)
        ends = [number + count * height for number, count in zip(numbers, counts)]
        starts = [start for a, b in zip(numbers, ends) for start in range(a, b, height)]
        return RowStarts(starts, counts, ends)
    model, parent = table.format, block.level.parent
    needed = {model.variables[x] for x in _inner_counts(block)}
    known = [v for v in needed if v.id in table.columns or v.kind == "index"]
    outer = {v.id: table.values(variable(v.id), parent) for v in known if v.level in parent.path}
    values: dict[int, int] = {}

    def end_of(block: Block, index: int, start: int) -> int:
        number = start
        if block.level.index:
            values[block.level.index.id] = index
        for part in block.body:
            if isinstance(part, InputLine):
                for at, item in enumerate(part.items):
                    if item in needed and not isinstance(item, str):
                        values[item.id] = int(lines[number].split(b" ", at + 1)[at][: DIGITS + 3])
                number += 1
            elif (count := value_at(part.level.count, values)) < 0:
                raise ValueError
            elif part.flat:
                number += count * len(part.body)
            else:
                for inner in range(1, count + 1):
                    number = end_of(part, inner, number)
        if not start < number <= len(lines):  # a row of no lines could be repeated without end
            raise IndexError
        return number

    found = RowStarts([], [0] * len(counts), list(numbers))
    with suppress(IndexError, ValueError):
        for row, count in enumerate(counts):
            values.update((x, column[row]) for x, column in outer.items())
            for index in range(1, count + 1):
                if block.unwritten and _is_over(block, lines, found.ends[row]):
                    break
                found.starts.append(found.ends[row])
                found.counts[row] = index
                found.ends[row] = end_of(block, index, found.ends[row])
    return found


def _is_over(block: Block, lines: list[bytes], number: int) -> bool:
    return number == len(lines) or (
        bool(block.sentinel) and lines[number] == block.sentinel.encode()
    )


def _inner_counts(block: Block) -> set[int]:
    inner = [part for part in block.body if isinstance(part, Block)]
    return {x for part in inner for x in part.level.count.variables | _inner_counts(part)}
