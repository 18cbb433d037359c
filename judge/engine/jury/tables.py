"""Square tables with the usual promises, which no single edit of a smaller one would keep."""

import itertools
import random
from collections.abc import Iterator

Table = list[list[int]]
_SIDES, _MOST_TABLES = range(3, 501), 2
_CUBIC = 30  # the longest side that may take cubic work


def structured(input: bytes, source: random.Random) -> Iterator[bytes]:
    """The input with one of its tables remade, in each of the ways."""
    lines = input.split(b"\n")
    for start, table in itertools.islice(_squares(lines), _MOST_TABLES):
        for remake in (_latin, _numbered, _symmetric, _metric):
            if made := remake(table, source):
                rows = (b" ".join(b"%d" % value for value in row) for row in made)
                yield b"\n".join([*lines[:start], *rows, *lines[start + len(table) :]])


def _squares(lines: list[bytes]) -> Iterator[tuple[int, Table]]:
    """Each with the number of its first line."""
    widths, at = [line.count(b" ") + 1 for line in lines], 0
    while at < len(lines):
        side = widths[at]
        if side in _SIDES and widths[at : at + side] == [side] * side:
            rows = [line.split() for line in lines[at : at + side]]
            if all(token.removeprefix(b"-").isdigit() for row in rows for token in row):
                yield at, [list(map(int, row)) for row in rows]
            at += side - 1
        at += 1


def _least(table: Table) -> int:
    return 0 if any(0 in row for row in table) else 1


def _latin(table: Table, source: random.Random) -> Table:
    side, least = len(table), _least(table)
    if side > _CUBIC:
        rows, columns, values = (source.sample(range(side), side) for _ in range(3))
        return [[least + values[(row + column) % side] for column in columns] for row in rows]
    unused = [source.sample(range(least, least + side), side) for _ in range(side)]
    return [_latin_row(unused, source) for _ in range(side)]


def _latin_row(unused: Table, source: random.Random) -> list[int]:
    """Takes a different value from each column's, by a matching, which always exists."""
    holders: dict[int, int] = {}

    def place(column: int, seen: set[int]) -> bool:
        for value in unused[column]:
            if value not in seen:
                seen.add(value)
                if value not in holders or place(holders[value], seen):
                    holders[value] = column
                    return True
        return False

    for column in source.sample(range(len(unused)), len(unused)):
        place(column, set())
    for value, column in holders.items():
        unused[column].remove(value)
    return sorted(holders, key=holders.__getitem__)


def _numbered(table: Table, source: random.Random) -> Table:
    side, least = len(table), _least(table)
    values = source.sample(range(least, least + side * side), side * side)
    return [values[at : at + side] for at in range(0, len(values), side)]


def _symmetric(table: Table, source: random.Random) -> Table:
    places, is_hollow = range(len(table)), source.random() < 0.5
    return [
        [0 if i == j and is_hollow else table[min(i, j)][max(i, j)] for j in places] for i in places
    ]


def _metric(table: Table, source: random.Random) -> Table | None:
    """The lengths of the shortest paths."""
    if len(table) > _CUBIC:
        return None
    made = _symmetric([[max(1, value) for value in row] for row in table], source)
    for i, row in enumerate(made):
        row[i] = 0
    for k, through in enumerate(made):
        for row in made:
            row[:] = [min(direct, row[k] + rest) for direct, rest in zip(row, through)]
    return made
