"""Edits of whole streams of recorded choices, for the search for a slow input.

One changed value in 200,000 changes no running time, so an edit gives a stream a pattern. It says
nothing of lengths or values, so that an edit found on a small input can be made on a large one.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import pairwise, permutations, zip_longest
from math import ceil, isqrt
from typing import NamedTuple

from judge.inputs.draws import shapes
from judge.inputs.draws.request import Record, Streams
from judge.inputs.edits.attacks import factoring, hashing, quicksort, shortest_paths

Bound = int | list[int]


class Stream(NamedTuple):
    values: list[int]
    low: Bound
    high: Bound

    @property
    def ends(self) -> tuple[int, int]:
        low, high = self.low, self.high
        least = low if isinstance(low, int) else min(low)
        return least, high if isinstance(high, int) else max(high)


Choices = dict[str, Stream]


class Edit(NamedTuple):
    stream: str
    kind: str
    seed: int = 0  # edits with the same seed make the same pattern
    others: tuple[str, ...] = ()  # the stream that it follows, or the rest of a graph's edges

    @property
    def resizes(self) -> bool:
        return self.kind in _COUNTS


def choices_of(record: Record) -> Choices:
    def bound(each: list[int]) -> Bound:
        return each[0] if each.count(each[0]) == len(each) else each

    return {
        name: Stream(values, bound(record.lows[name]), bound(record.highs[name]))
        for name, values in record.values.items()
        if values
    }


def replay_of(choices: Choices) -> Streams:
    """Repeats the shorter streams, since an edit can make the generator draw more from them."""
    longest = max((len(stream.values) for stream in choices.values()), default=0)
    return {name: s.values * ceil(longest / len(s.values)) for name, s in choices.items()}


def uniform(stream: Stream, source: random.Random) -> list[int]:
    count, low, high = len(stream.values), stream.low, stream.high
    if isinstance(low, int) and isinstance(high, int):
        return shapes.uniform(source, count, low, high)
    lows, highs = ([end] * count if isinstance(end, int) else end for end in (low, high))
    if max(highs) - min(lows) > 1 << 53:  # more than a float can tell apart
        return list(map(source.randint, lows, highs))
    return shapes.uniform_each(source, lows, highs)


def _ramp(stream: Stream, source: random.Random, sign: int) -> list[int]:
    """Rising or falling, in steps of one if there is room: consecutive values make long chains."""
    (low, high), count = stream.ends, len(stream.values)
    span, first = min(high - low + 1, count), low if sign > 0 else high
    if span < count and source.random() < 0.5 and span > 64:
        return [first + sign * (at % span) for at in range(count)]
    return [first + sign * (at * span // count) for at in range(count)]


def _all_but_one(stream: Stream, place: float) -> list[int]:
    (low, high), count = stream.ends, len(stream.values)
    values = [low] * count
    values[int(place * (count - 1))] = min(low + 1, high)
    return values


def _changed(stream: Stream, source: random.Random, place: float) -> list[int]:
    values, at = list(stream.values), int(place * (len(stream.values) - 1))
    low, high = stream.ends
    values[at] = source.choice([end for end in (low, high) if end != values[at]] or [low])
    return values


def _periodic(stream: Stream, source: random.Random) -> list[int]:
    count = len(stream.values)
    period = source.choice((2, 2, 3, 5, isqrt(count) + 1))
    return shapes.periodic(uniform(stream, source)[:period], count)


def _multiples(stream: Stream, source: random.Random) -> list[int]:
    """Multiples of a power of two, which collide in hash tables and tries."""
    (low, high), count = stream.ends, len(stream.values)
    step = 1 << max(0, ((high - low) // count).bit_length() - source.randint(1, 2))
    return [low + at * step % (high - low + 1) for at in range(count)]


def _split(stream: Stream, source: random.Random) -> list[int]:
    """A pattern for each half, as when early queries fill a structure and later ones read it."""
    half = len(stream.values) // 2
    first, second = (_PATTERNS[source.choice(_PLAIN)](stream, source) for _ in range(2))
    return first[:half] + second[half:]


_PATTERNS: dict[str, Callable[[Stream, random.Random], list[int]]] = {
    "lowest": lambda s, _: [s.ends[0]] * len(s.values),
    "highest": lambda s, _: [s.ends[1]] * len(s.values),
    "rising": lambda s, source: _ramp(s, source, 1),
    "falling": lambda s, source: _ramp(s, source, -1),
    "equal but the last": lambda s, _: _all_but_one(s, 1),
    "equal but the first": lambda s, _: _all_but_one(s, 0),
    "alternating": lambda s, _: shapes.periodic(list(s.ends), len(s.values)),
    "sorted": lambda s, _: sorted(s.values),
    "a hill": lambda s, _: shapes.ordered(s.values, "hill"),
    "a zigzag": lambda s, _: shapes.ordered(s.values, "zigzag"),
    "periodic": _periodic,
    "multiples": _multiples,
    "constant": lambda s, source: [source.choice(s.values)] * len(s.values),
    "reversed": lambda s, _: s.values[::-1],
    "last changed": lambda s, source: _changed(s, source, 1),
    "one changed": lambda s, source: _changed(s, source, source.random()),
    "in two halves": _split,
    "uniform": uniform,
}
_EXTREMES = ("lowest", "highest")
_PLAIN = (*_EXTREMES, "rising", "falling")
_OPENING = tuple(_PATTERNS)[:12]  # from "lowest" to "multiples": those tried first
_COUNTS: dict[str, Callable[[int, int], int]] = {
    "halved": lambda value, _: (value + 1) // 2,
    "cut to a tenth": lambda value, _: value // 10,
    "cut to its root": lambda value, _: isqrt(max(value, 0)),
    "least": lambda *_: 0,
    "doubled": lambda value, _: 2 * value,
    "greatest": lambda _, high: high,
}
_SMALLER = ("halved", "cut to a tenth", "cut to its root", "least")
_FOLLOWING = {"following": 0, "one above": 1, "one below": -1}

# From a count and two bounds to values, or None if they leave no room for it.
_Attack = Callable[[int, int, int], list[int] | None]
_FACTORING: dict[str, _Attack] = {
    "large primes": factoring.primes,
    "products of two large primes": factoring.semiprimes,
    "numbers with many divisors": factoring.many_divisors,
}
AGAINST_PYTHON: dict[str, _Attack] = {
    "collisions for Python's dict": hashing.python_dict,
    "collisions for Python's set": hashing.python_set,
}
_HASHING: dict[str, _Attack] = {
    "collisions for unordered_map": hashing.unordered_map,
    **AGAINST_PYTHON,
    "prefix sums that collide in unordered_map": hashing.unordered_map_of_sums,
}
_KILLER = "a killer for quicksort"  # its seed chooses which quicksort
_GRID = "a grid against SPFA"  # its seed also chooses whether the graph is directed
_ATTACKS = (*_HASHING, *_FACTORING, _KILLER)
_LONG = 100  # no attack tells on a shorter list, or on smaller numbers


def attack_among(choices: Choices, edits: Sequence[Edit]) -> str | None:
    """The name of an attack that has room, and that no later edit has overwritten."""
    last = {edit.stream: edit for edit in edits if edit.stream in choices}
    for name, kind, seed, _ in last.values():
        if kind == _GRID or (kind in _ATTACKS and _attacked(choices[name], kind, seed)):
            return kind
    return None


def _attacked(stream: Stream, kind: str, seed: int) -> list[int] | None:
    killer = quicksort.KNOWN[seed % len(quicksort.KNOWN)].killer
    attack = killer if kind == _KILLER else (_HASHING | _FACTORING)[kind]
    return attack(len(stream.values), *stream.ends)


def _vertices(first: Stream, second: Stream) -> range:
    return range(first.ends[0], second.ends[1] + 1)


def _with_grid(choices: Choices, names: Sequence[str], seed: int) -> Choices:
    """The streams are the two ends of the edges, and their weights."""
    if not all(name in choices for name in names):
        return choices
    first, second, weights = (choices[name] for name in names)
    if len(vertices := _vertices(first, second)) < 2:
        return choices
    count, two_way = len(first.values), seed % 2 == 1
    edges = shortest_paths.grid(vertices, count, weights.ends, two_way, random.Random(seed))
    columns = zip(names, zip(*edges))
    return choices | {name: choices[name]._replace(values=list(new)) for name, new in columns}


def edited(choices: Choices, edits: Sequence[Edit]) -> Choices:
    """Values may leave their range: a replay brings them back."""
    choices = dict(choices)
    for name, kind, seed, others in edits:
        if (stream := choices.get(name)) is None:
            continue
        if kind == _GRID:
            choices = _with_grid(choices, (name, *others), seed)
            continue
        if kind in _COUNTS:
            high = stream.ends[1]
            values = [_COUNTS[kind](value, high) for value in stream.values]
        elif kind in _FOLLOWING:
            step = _FOLLOWING[kind]
            values = [value + step for value in choices.get(others[0], stream).values]
        elif kind in _ATTACKS:
            values = _attacked(stream, kind, seed) or stream.values
        else:
            values = _PATTERNS[kind](stream, random.Random(seed))
        choices[name] = stream._replace(values=values)
    return choices


class StreamRoles(NamedTuple):
    """The streams that are worth editing."""

    counts: list[str]
    columns: list[str]
    scalars: list[str]

    @staticmethod
    def of(choices: Choices, counts: Collection[str]) -> StreamRoles:
        free = [name for name, stream in choices.items() if stream.low != stream.high]
        values = [name for name in free if name not in counts]
        return StreamRoles(
            [name for name in free if name in counts],
            [name for name in values if len(choices[name].values) > 1],
            [name for name in values if len(choices[name].values) == 1],
        )


def grids(choices: Choices, roles: StreamRoles) -> Iterator[list[Edit]]:
    """For each three columns that could be the ends of edges and their weights."""
    for names in zip(roles.columns, roles.columns[1:], roles.columns[2:]):
        first, second, weights = (choices[name] for name in names)
        edges, last = len(first.values), second.ends[1]
        # A count that is the last vertex, or one more where they are numbered from 0.
        orders = [name for name in roles.counts if choices[name].values in ([last], [last + 1])]
        same_range = abs(first.ends[1] - last) <= 1 and first.ends[0] in (0, 1)
        if not orders or not same_range or not edges == len(second.values) == len(weights.values):
            continue
        # A single value may well be the source, which belongs at one end of the grid.
        source = [Edit(name, "lowest") for name in roles.scalars[:1]]
        # A grid has two edges for each vertex, and a connected graph can leave no vertex out.
        fewer = [Edit(orders[0], "halved")] if edges < 1.8 * last else []
        for seed in (0, 1):
            yield [*fewer, *source, Edit(names[0], _GRID, seed, names[1:])]


def attacks(choices: Choices, roles: StreamRoles, kinds: Iterable[str]) -> Iterator[list[Edit]]:
    """Each on all the streams that it fits."""
    counts, columns, scalars = roles
    lists = [name for name in columns if len(choices[name].values) >= _LONG]
    # With no lists, the counts are the numbers themselves.
    numbers = [*(columns or counts), *scalars]
    for kind in kinds:
        names = numbers if kind in _FACTORING else lists
        wide = [name for name in names if choices[name].ends[1] >= _LONG]
        variants = len(quicksort.KNOWN) if kind == _KILLER else 1
        if wide:
            yield from ([Edit(name, kind, seed) for name in wide] for seed in range(variants))


def opening(choices: Choices, roles: StreamRoles) -> Iterator[list[Edit]]:
    """Combinations to try first: slow inputs often need several edits, of which none helps
    alone."""
    counts, columns, scalars = roles
    alike = [[Edit(name, kind) for name in columns] for kind in _OPENING if columns]
    # The greatest counts are not always the worst: work can go with k (n - k).
    halved = [[Edit(name, "halved"), *edits] for edits in alike for name in counts[:4]]
    pairs = sorted(permutations(_PLAIN, 2), key=lambda pair: set(pair) <= set(_EXTREMES))
    opposed = [
        [Edit(name, own if name == odd else rest) for name in columns]
        for own, rest in pairs
        for odd in columns[: 6 if len(columns) > 2 else len(columns) - 1]
    ]
    extreme = [[Edit(name, kind)] for name in scalars[:6] for kind in _EXTREMES]
    # Two neighbouring columns are often the ends of edges, and the deepest graph is a path.
    chained = [
        [Edit(first, ramp), Edit(second, step, others=(first,))]
        for first, second in pairwise(columns[:7])
        for ramp, step in (("rising", "one above"), ("falling", "one below"))
    ]
    yield from attacks(choices, roles, [*_HASHING, *_FACTORING])
    killers = attacks(choices, roles, [_KILLER])
    for turn in zip_longest(alike, chained, opposed, halved, extreme, killers):
        yield from filter(None, turn)


def random_edits(roles: StreamRoles, source: random.Random, may_grow: bool) -> list[Edit]:
    edits: list[Edit] = []
    counts, columns, scalars = roles
    for _ in range(source.choice((1, 1, 1, 2, 2, 3))):
        seed, draw = source.getrandbits(30), source.random()
        kind = source.choice(source.choices((_PLAIN, tuple(_PATTERNS), _ATTACKS), (4, 5, 1))[0])
        if counts and (draw < 0.15 or not (columns or scalars)):
            kinds = tuple(_COUNTS) if may_grow else _SMALLER
            edits.append(Edit(source.choice(counts), source.choice(kinds)))
        elif scalars and (draw < 0.3 or not columns):
            name = source.choice(scalars)
            edits.append(Edit(name, source.choice((*_EXTREMES, "uniform")), seed))
        elif len(columns) > 1 and draw > 0.85:
            name, other = source.sample(columns, 2)
            if source.random() < 0.5:
                edits.append(Edit(other, kind, seed))
            edits.append(Edit(name, source.choice(tuple(_FOLLOWING)), seed, (other,)))
        elif columns:
            names = columns if draw > 0.75 else [source.choice(columns)]
            edits += (Edit(name, kind, seed) for name in names)
    return edits
