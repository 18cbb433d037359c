"""Edits of whole streams of recorded choices, for the search for a slow input.

One changed value in 200,000 changes no running time, so an edit gives a stream a pattern. It says
nothing of lengths or values, so that an edit found on a small input can be made on a large one.
"""

import random
from collections.abc import Callable, Sequence
from math import ceil, isqrt
from typing import NamedTuple

from judge.inputs.draws import shapes
from judge.inputs.draws.request import Record, Streams
from judge.inputs.edits.attacks import factoring, hashing, quicksort, shortest_paths
from judge.inputs.edits.editor import Editor

EXTREMES = ("lowest", "highest")
PLAIN = (*EXTREMES, "rising", "falling")
OPENING = (  # those tried first
    *PLAIN,
    *("equal but the last", "equal but the first", "alternating"),
    *("sorted", "hill", "zigzag", "periodic", "multiples"),
)
PATTERNS = (
    *OPENING,
    *("constant", "reversed", "last changed", "one changed", "in two halves", "uniform"),
)
RESIZES: dict[str, Callable[[int, int], int]] = {
    "halved": lambda value, _: (value + 1) // 2,
    "cut to a tenth": lambda value, _: value // 10,
    "cut to its root": lambda value, _: isqrt(max(value, 0)),
    "least": lambda *_: 0,
    "doubled": lambda value, _: 2 * value,
    "greatest": lambda _, high: high,
}
FOLLOWING = {"following": 0, "one above": 1, "one below": -1}

# From a count and two bounds to values, or None if they leave no room for it.
_Attack = Callable[[int, int, int], list[int] | None]
FACTORING: dict[str, _Attack] = {
    "large primes": factoring.primes,
    "products of two large primes": factoring.semiprimes,
    "numbers with many divisors": factoring.many_divisors,
}
AGAINST_PYTHON: dict[str, _Attack] = {
    "collisions for Python's dict": hashing.python_dict,
    "collisions for Python's set": hashing.python_set,
}
HASHING: dict[str, _Attack] = {
    "collisions for unordered_map": hashing.unordered_map,
    **AGAINST_PYTHON,
    "prefix sums that collide in unordered_map": hashing.unordered_map_of_sums,
}
KILLER = "a killer for quicksort"  # its seed chooses which quicksort
GRID = "a grid against SPFA"  # its seed also chooses whether the graph is directed
ATTACKS = (*HASHING, *FACTORING, KILLER)


class Edit(NamedTuple):
    stream: str
    kind: str
    seed: int = 0  # edits with the same seed make the same pattern
    others: tuple[str, ...] = ()  # the stream that it follows, or the rest of a graph's edges

    @property
    def resizes(self) -> bool:
        return self.kind in RESIZES


def uniform(record: Record, site: str, source: random.Random) -> list[int]:
    lows, highs = record.lows[site], record.highs[site]
    if lows.count(lows[0]) == highs.count(highs[0]) == len(lows):
        return shapes.uniform(source, len(record.values[site]), lows[0], highs[0])
    if max(highs) - min(lows) > 1 << 53:  # more than a float can tell apart
        return list(map(source.randint, lows, highs))
    return shapes.uniform_each(source, lows, highs)


def _ramp(count: int, low: int, high: int, source: random.Random, sign: int) -> list[int]:
    """Rising or falling, in steps of one if there is room: consecutive values make long chains."""
    span, first = min(high - low + 1, count), low if sign > 0 else high
    if span < count and source.random() < 0.5 and span > 64:
        return [first + sign * (at % span) for at in range(count)]
    return [first + sign * (at * span // count) for at in range(count)]


def _multiples(count: int, low: int, high: int, source: random.Random) -> list[int]:
    """Multiples of a power of two, which collide in hash tables and tries."""
    step = 1 << max(0, ((high - low) // count).bit_length() - source.randint(1, 2))
    return [low + at * step % (high - low + 1) for at in range(count)]


def _pattern(record: Record, site: str, kind: str, source: random.Random) -> list[int]:
    values, (low, high) = record.values[site], record.ends(site)
    count = len(values)

    def changed(at: int) -> list[int]:
        end = source.choice([end for end in (low, high) if end != values[at]] or [low])
        return Editor(record).put(site, at, [end]).streams[site]

    match kind:
        case "lowest" | "highest":
            return [low if kind == "lowest" else high] * count
        case "rising" | "falling":
            return _ramp(count, low, high, source, 1 if kind == "rising" else -1)
        case "equal but the last":
            return [low] * (count - 1) + [min(low + 1, high)]
        case "equal but the first":
            return [min(low + 1, high)] + [low] * (count - 1)
        case "alternating":
            return shapes.periodic([low, high], count)
        case "sorted":
            return sorted(values)
        case "hill" | "zigzag":
            return shapes.ordered(values, kind)
        case "periodic":
            period = source.choice((2, 2, 3, 5, isqrt(count) + 1))
            return shapes.periodic(uniform(record, site, source)[:period], count)
        case "multiples":
            return _multiples(count, low, high, source)
        case "constant":
            return [source.choice(values)] * count
        case "reversed":
            return values[::-1]
        case "last changed":
            return changed(count - 1)
        case "one changed":
            return changed(int(source.random() * (count - 1)))
        case "in two halves":  # as when early queries fill a structure and later ones read it
            first, second = (_pattern(record, site, source.choice(PLAIN), source) for _ in range(2))
            return first[: count // 2] + second[count // 2 :]
        case "uniform":
            return uniform(record, site, source)
    raise ValueError(kind)


def attack_among(record: Record, edits: Sequence[Edit]) -> str | None:
    """The name of an attack that has room, and that no later edit has overwritten."""
    last = {edit.stream: edit for edit in edits if record.values.get(edit.stream)}
    for site, kind, seed, _ in last.values():
        if kind == GRID or (kind in ATTACKS and _attacked(record, site, kind, seed)):
            return kind
    return None


def _attacked(record: Record, site: str, kind: str, seed: int) -> list[int] | None:
    killer = quicksort.KNOWN[seed % len(quicksort.KNOWN)].killer
    attack = killer if kind == KILLER else (HASHING | FACTORING)[kind]
    return attack(len(record.values[site]), *record.ends(site))


def _grid(record: Record, sites: Sequence[str], seed: int) -> Streams:
    """The streams are the two ends of the edges, and their weights."""
    if not all(map(record.values.get, sites)):
        return {}
    (first, _), (_, last), weights = map(record.ends, sites)
    if first >= last:
        return {}
    vertices, count = range(first, last + 1), len(record.values[sites[0]])
    edges = shortest_paths.grid(vertices, count, weights, seed % 2 == 1, random.Random(seed))
    return {site: list(column) for site, column in zip(sites, zip(*edges))}


def _changes(record: Record, edit: Edit) -> Streams:
    site, kind, seed, others = edit
    if not (values := record.values.get(site)):
        return {}
    if kind == GRID:
        return _grid(record, (site, *others), seed)
    if kind in RESIZES:
        _, high = record.ends(site)
        return {site: [RESIZES[kind](value, high) for value in values]}
    if kind in FOLLOWING:
        return {site: [value + FOLLOWING[kind] for value in record.values.get(others[0]) or values]}
    if kind in ATTACKS:
        return {site: _attacked(record, site, kind, seed) or values}
    return {site: _pattern(record, site, kind, random.Random(seed))}


def edited(record: Record, edits: Sequence[Edit]) -> Streams:
    for edit in edits:
        record = record._replace(values=record.values | _changes(record, edit))
    return cycled(record)


def cycled(record: Record) -> Streams:
    """Repeats the shorter streams, since an edit can make the generator draw more from them."""
    editor, longest = Editor(record), max(map(len, record.values.values()), default=0)
    for site, values in record.values.items():
        if values:
            editor.cycle(site, len(values) * ceil(longest / len(values)))
        else:
            editor.redraw(site)
    return editor.replay()
