"""Which edits the search for a slow input tries, and how often."""

from __future__ import annotations

import random
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise, permutations, zip_longest
from typing import NamedTuple

from judge.inputs.draws.request import Record
from judge.inputs.edits import patterns
from judge.inputs.edits.attacks import quicksort
from judge.inputs.edits.counts import of_table
from judge.inputs.edits.patterns import EXTREMES, PLAIN, Edit

_SMALLER = ("halved", "cut to a tenth", "cut to its root", "least")
_LONG = 100  # no attack tells on a shorter list, or on smaller numbers


class StreamRoles(NamedTuple):
    """The streams that are worth editing."""

    counts: list[str]
    columns: list[str]
    scalars: list[str]

    @staticmethod
    def of(record: Record, counts: Collection[str]) -> StreamRoles:
        free = [name for name in record.sites if record.lows[name] != record.highs[name]]
        values = [name for name in free if name not in counts]
        return StreamRoles(
            [name for name in free if name in counts],
            [name for name in values if len(record.values[name]) > 1],
            [name for name in values if len(record.values[name]) == 1],
        )


def grids(record: Record, roles: StreamRoles) -> Iterator[list[Edit]]:
    """For each three columns that could be the ends of edges and their weights."""
    for names in zip(roles.columns, roles.columns[1:], roles.columns[2:]):
        (low, high), (_, last) = map(record.ends, names[:2])
        edges, *others = (len(record.values[name]) for name in names)
        orders = of_table(record.values, roles.counts, last)  # vertices may be numbered from 0
        if not orders or abs(high - last) > 1 or low not in (0, 1) or others != [edges, edges]:
            continue
        # A single value may well be the source, which belongs at one end of the grid.
        source = [Edit(name, "lowest") for name in roles.scalars[:1]]
        # A grid has two edges for each vertex, and a connected graph can leave no vertex out.
        fewer = [Edit(orders[0], "halved")] if edges < 1.8 * last else []
        for seed in (0, 1):
            yield [*fewer, *source, Edit(names[0], patterns.GRID, seed, names[1:])]


def attacks(record: Record, roles: StreamRoles, kinds: Iterable[str]) -> Iterator[list[Edit]]:
    """Each on all the streams that it fits."""
    counts, columns, scalars = roles
    lists = [name for name in columns if len(record.values[name]) >= _LONG]
    # With no lists, the counts are the numbers themselves.
    numbers = [*(columns or counts), *scalars]
    for kind in kinds:
        names = numbers if kind in patterns.FACTORING else lists
        wide = [name for name in names if record.ends(name)[1] >= _LONG]
        variants = len(quicksort.KNOWN) if kind == patterns.KILLER else 1
        if wide:
            yield from ([Edit(name, kind, seed) for name in wide] for seed in range(variants))


def opening(record: Record, roles: StreamRoles) -> Iterator[list[Edit]]:
    """Combinations to try first: slow inputs often need several edits, of which none helps
    alone."""
    counts, columns, scalars = roles
    alike = [[Edit(name, kind) for name in columns] for kind in patterns.OPENING if columns]
    # The greatest counts are not always the worst: work can go with k (n - k).
    halved = [[Edit(name, "halved"), *edits] for edits in alike for name in counts[:4]]
    pairs = sorted(permutations(PLAIN, 2), key=lambda pair: set(pair) <= set(EXTREMES))
    opposed = [
        [Edit(name, own if name == odd else rest) for name in columns]
        for own, rest in pairs
        for odd in columns[: 6 if len(columns) > 2 else len(columns) - 1]
    ]
    extreme = [[Edit(name, kind)] for name in scalars[:6] for kind in EXTREMES]
    # Two neighbouring columns are often the ends of edges, and the deepest graph is a path.
    chained = [
        [Edit(first, ramp), Edit(second, step, others=(first,))]
        for first, second in pairwise(columns[:7])
        for ramp, step in (("rising", "one above"), ("falling", "one below"))
    ]
    yield from attacks(record, roles, [*patterns.HASHING, *patterns.FACTORING])
    killers = attacks(record, roles, [patterns.KILLER])
    for turn in zip_longest(alike, chained, opposed, halved, extreme, killers):
        yield from filter(None, turn)


def random_edits(roles: StreamRoles, source: random.Random, may_grow: bool) -> list[Edit]:
    edits: list[Edit] = []
    counts, columns, scalars = roles
    for _ in range(source.choice((1, 1, 1, 2, 2, 3))):
        seed, draw = source.getrandbits(30), source.random()
        (family,) = source.choices((PLAIN, patterns.PATTERNS, patterns.ATTACKS), (4, 5, 1))
        kind = source.choice(family)
        if counts and (draw < 0.15 or not (columns or scalars)):
            kinds = tuple(patterns.RESIZES) if may_grow else _SMALLER
            edits.append(Edit(source.choice(counts), source.choice(kinds)))
        elif scalars and (draw < 0.3 or not columns):
            name = source.choice(scalars)
            edits.append(Edit(name, source.choice((*EXTREMES, "uniform")), seed))
        elif len(columns) > 1 and draw > 0.85:
            name, other = source.sample(columns, 2)
            if source.random() < 0.5:
                edits.append(Edit(other, kind, seed))
            edits.append(Edit(name, source.choice(tuple(patterns.FOLLOWING)), seed, (other,)))
        elif columns:
            names = columns if draw > 0.75 else [source.choice(columns)]
            edits += (Edit(name, kind, seed) for name in names)
    return edits
