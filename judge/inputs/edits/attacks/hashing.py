"""Keys that collide in the standard hash tables, which hash an integer to itself.

Each function gives `count` keys from `low` to `high`, or None if there is no room for an attack.
"""

from collections.abc import Iterator
from itertools import pairwise

from judge.inputs.draws.shapes import periodic

# The numbers of buckets that GCC's unordered_map and unordered_set go through as they grow.
_BUCKETS = (
    *(13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273),
    *(20753, 42043, 85229, 172933, 351061, 712697, 1447153),
)
# The numbers of slots in CPython's tables as they grow.
_DICT_SLOTS = tuple(1 << bits for bits in range(5, 22))
_SET_SLOTS = tuple(1 << bits for bits in (5, 7, 9, 11, 13, 15, 17, 18, 19, 20, 21))
_LOAD = 0.55  # a set grows when 3/5 of it is full, and a dict at 2/3
_SET_RUN = 10  # neighbouring slots that a set tries before each jump


def unordered_map(count: int, low: int, high: int) -> list[int] | None:
    """Multiples of a number of buckets: enough for the table to grow to it, and no further."""
    for smaller, buckets in reversed(list(pairwise(_BUCKETS))):
        first = max(low, 1) + -max(low, 1) % buckets
        keys = range(first, high + 1, buckets)[: min(count, buckets - 1)]
        if len(keys) > 1.5 * smaller:
            return periodic(list(keys), count)
    return None


def unordered_map_of_sums(count: int, low: int, high: int) -> list[int] | None:
    """The prefix sums are what collides."""
    fitting = [buckets for buckets in _BUCKETS if low <= buckets <= high and buckets <= count]
    return [fitting[-1]] * count if fitting else None


def python_dict(count: int, low: int, high: int) -> list[int] | None:
    return _along_one_search(count, low, high, _DICT_SLOTS, run=1)


def python_set(count: int, low: int, high: int) -> list[int] | None:
    return _along_one_search(count, low, high, _SET_SLOTS, run=_SET_RUN)


def _along_one_search(
    count: int, low: int, high: int, sizes: tuple[int, ...], run: int
) -> list[int] | None:
    """Fills the slots that the search for one key goes through, then repeats that key."""
    low = max(low, 0)
    fitting = [size for size in sizes if size * _LOAD <= count / 2 and low + size <= high]
    if not fitting:
        return None
    size, wanted = fitting[-1], low
    keys: dict[int, int] = {}
    for slot in _slots_searched(wanted, size, run):
        if len(keys) >= size * _LOAD:
            break
        keys[slot] = wanted + 1 + (slot - wanted - 1) % size  # the next key that belongs there
    return [*keys.values(), *[wanted] * (count - len(keys))]


def _slots_searched(key: int, size: int, run: int) -> Iterator[int]:
    slot, perturbation = key % size, key
    while True:
        yield from range(slot, slot + run) if slot + run <= size else (slot,)
        perturbation >>= 5
        slot = (5 * slot + 1 + perturbation) % size
