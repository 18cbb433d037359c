"""The shapes of lists, strings and graphs that break solutions, and random values with them."""

from __future__ import annotations

import _random
import functools
from array import array
from collections.abc import Callable, Iterable, Sequence
from math import floor, isqrt
from typing import TypeVar

from judge.inputs.draws.tape import simplest

Edges = tuple[list[int], list[int]]
T = TypeVar("T")
# The base of `random.Random`, whose own constructor would add a twentieth to a small test.
Source = _random.Random

_TINY = 8  # among thousands of lists this short, drawing every one anew adds nothing
_VARIANTS = 64
_NARROW = 1 << 40  # a range below this is drawn evenly enough from one float
# A Thue-Morse word and its complement have one polynomial hash for every odd base: modulo 2^32
# from the first of these lengths on, and modulo 2^64 from the second.
_SHORT_WORD, _LONG_WORD = 128, 1024


def _weighted(**weights: int) -> list[str]:
    return [name for name, weight in weights.items() for _ in range(weight)]


_POOLS = _weighted(uniform=5, tiny=6, few=1, equal=1, bounds=2, powers=1, log=1, top=1)
_ORDERS = _weighted(none=10, sorted=2, reversed=2, hill=1, valley=1, zigzag=1, periodic=1)
_TEXTS = _weighted(uniform=2, small=3, one=1, periodic=1, mirror=1, skewed=1, last=1)
_TREES = _weighted(random=2, path=2, star=1, caterpillar=1, binary=1, deep=1, broom=1)
_NEAR_POWER = (0, 0, 0, -1, 1)


def uniform(source: Source, count: int, low: int, high: int) -> list[int]:
    span = high - low + 1
    if span < _NARROW:
        fraction, scale = source.random, float(span)
        return [low + floor(fraction() * scale) for _ in range(count)]
    bits, width = source.getrandbits, span.bit_length() + 16
    return [low + bits(width) % span for _ in range(count)]


def uniform_each(source: Source, lows: Iterable[int], highs: Iterable[int]) -> list[int]:
    """One value in each of many ranges, to the precision of a float."""
    fraction = source.random
    return [min(b, a + floor(fraction() * (b - a + 1))) for a, b in zip(lows, highs)]


def choices(source: Source, options: Sequence[T], count: int) -> list[T]:
    fraction, scale = source.random, float(len(options))
    return [options[floor(fraction() * scale)] for _ in range(count)]


def periodic(period: list[int], count: int) -> list[int]:
    return (period * (count // len(period) + 1))[:count]


def thue_morse(source: Source, count: int) -> list[int]:
    """A Thue-Morse word of 0 and 1 and its complement, in a random order.

    The ends are filled with parts of the word, so that two such texts of one length collide, a
    shorter one seems to occur in a longer one, and either seems to be a palindrome.
    """
    length = min(1 << (count.bit_length() - 1), _LONG_WORD)
    word = [at.bit_count() % 2 for at in range(length)]
    complement = [1 - letter for letter in word]
    blocks, spare = divmod(count, length)
    text = word[length - spare // 2 :]
    for block in choices(source, (word, complement), blocks):
        text += block
    return text + word[: count - len(text)]


def ordered(values: list[int], order: str) -> list[int]:
    """The values sorted or reversed, or as a hill, a valley or a zigzag."""
    values = sorted(values, reverse=order in ("reversed", "valley"))
    if order in ("hill", "valley"):
        return values[::2] + values[1::2][::-1]
    if order == "zigzag":
        half = (len(values) + 1) // 2
        values[::2], values[1::2] = values[:half], values[half:][::-1]
    return values


def ranks(keys: list[int], first: int = 1) -> list[int]:
    """The permutation of first, first + 1, ... that is ordered as `keys` is."""
    result = [0] * len(keys)
    for rank, index in enumerate(sorted(range(len(keys)), key=keys.__getitem__), first):
        result[index] = rank
    return result


class Shapes:
    """Draws for one test. `size` and `exact` are as in `Request`."""

    def __init__(self, seed: int, size: int | None, exact: bool = False) -> None:
        self.exact = exact
        self.source = Source(seed)
        self.size = size
        # Values from different lists meet more often if they sometimes share one style.
        self._style: tuple[str, float, int] | None = None
        self._letters: tuple[str, int] | None = None

    def between(self, low: int, high: int) -> int:
        span = high - low + 1
        if span < _NARROW:
            return low + floor(self.source.random() * span)
        return uniform(self.source, 1, low, high)[0]

    def choice(self, options: Sequence[T]) -> T:
        return options[floor(self.source.random() * len(options))]

    def uniform(self, count: int, low: int, high: int) -> list[int]:
        return uniform(self.source, count, low, high)

    def chance(self, probability: float) -> bool:
        return self.source.random() < probability

    def count(self, low: int, high: int) -> int:
        if self.size is None:
            return high
        if self.exact:
            return min(max(self.size, low), high)
        return self.near_least(low, high, self.size)

    def near_least(self, low: int, high: int, size: int) -> int:
        """A count that is at most `size` above its least, and often just that."""
        top = low + size if low > 0 else size
        if top > high:
            top = high
        return top if self.source.random() < 0.35 else self.between(low, top)

    def values(self, count: int, low: int, high: int) -> list[int]:
        if low == high or not count:
            return [low] * count
        fraction = self.source.random
        if self._style is None or fraction() < 0.5:
            widths = (1, 1, 2, 2, 3, 5, 9, count if count > 2 else 2)
            width = widths[floor(fraction() * len(widths))]
            self._style = (_POOLS[floor(fraction() * len(_POOLS))], fraction(), width)
        values = self._pool(count, low, high, self._style)
        return self.arranged(values) if count > 2 else values

    def _pool(self, count: int, low: int, high: int, style: tuple[str, float, int]) -> list[int]:
        pool, variant, width = style
        source = self.source
        if pool == "uniform":
            return uniform(source, count, low, high)
        zero = simplest(low, high)
        if pool == "tiny":
            centre = zero if variant < 0.8 else low if variant < 0.87 else high
            return uniform(source, count, max(low, centre - width), min(high, centre + width))
        if pool == "top":
            end = high if variant < 0.75 or low >= 0 else low
            reach = (high - low) // 10 if width > 2 else 0
            return uniform(source, count, max(low, end - reach), min(high, end + reach))
        if pool == "equal":
            return [(low, high, zero, self.between(low, high))[int(variant * 4)]] * count
        if pool == "few":
            options = uniform(source, width + 1, low, high)
        elif pool == "bounds":
            options = [low, low, low + 1, high - 1, high, high, zero, zero - 1, zero + 1]
        else:
            options = self._magnitudes(min(count, 200), low, high, pool == "powers")
        return choices(source, [v for v in options if low <= v <= high] or [low], count)

    def _magnitudes(self, count: int, low: int, high: int, powers: bool) -> list[int]:
        """Numbers of any length up to that of the bounds, or powers of two and their neighbours."""
        fraction, bits = self.source.random, max(high, -low).bit_length()
        tops = [1 << floor(fraction() * bits) for _ in range(count)]
        if powers:
            values = [top + _NEAR_POWER[floor(fraction() * len(_NEAR_POWER))] for top in tops]
        else:
            values = [self.between(top, 2 * top) for top in tops]
        if low >= 0:
            return values
        return [-value if high <= 0 or fraction() < 0.5 else value for value in values]

    def arranged(self, values: list[int], keep: bool = False) -> list[int]:
        """The values in some order, or a few of them repeated; `keep` rules out the latter."""
        order = self.choice(_ORDERS)
        if order == "periodic" and not keep:
            return periodic(values[: self.between(2, 3)], len(values))
        return values if order in ("none", "periodic") else ordered(values, order)

    def spread(self, lows: list[int], highs: list[int]) -> list[int]:
        """One value in each of many ranges: often all at one end, or shaped as `values` are."""
        style, fraction = self.source.random(), self.source.random
        pairs = zip(lows, highs)
        if style < 0.1:
            return list(lows)
        if style < 0.25:
            return list(highs)
        if style < 0.35:
            return [min(b, a + floor(fraction() * 3)) for a, b in pairs]
        if style < 0.45:
            return [b if fraction() < 0.5 else a for a, b in pairs]
        if style < 0.6:
            values = self.values(len(lows), min(lows), max(highs))
            return [a if v < a else b if v > b else v for (a, b), v in zip(pairs, values)]
        return uniform_each(self.source, lows, highs)

    def many(self, draw: Callable[..., T], keys: Sequence[tuple[int, ...]]) -> list[T]:
        """`draw(*key)` for each key, with results used again where there are many tiny ones."""
        known: dict[tuple[int, ...], list[T]] = {}
        found = []
        for key in keys:
            variants = known.setdefault(key, [])
            if len(variants) < _VARIANTS or max(key) > _TINY:
                variants.append(draw(*key))
                found.append(variants[-1])
            else:
                found.append(variants[floor(self.source.random() * _VARIANTS)])
        return found

    def shuffled(self, count: int) -> list[int]:
        # An array has half the cache misses of a list, whose integers are stored apart from it.
        order, fraction = array("i", range(count)), self.source.random
        for at in range(1, count):
            other = floor(fraction() * (at + 1))
            order[at] = order[other]
            order[other] = at
        return order.tolist()

    def permutation(self, count: int) -> list[int]:
        """Of 0 .. count - 1."""
        if count > 2 and self.chance(0.1):
            turn = self.between(1, count - 1)
            return [*range(turn, count), *range(turn)]
        return self.arranged(self.shuffled(count), keep=True)

    @functools.cached_property
    def _attacks_hashes(self) -> bool:
        """For all the texts of a test, and often, since few tests are long enough."""
        return self.chance(0.25)

    def text(self, count: int, letters: int) -> list[int]:
        """Positions in an alphabet of that many letters."""
        if count >= _SHORT_WORD and letters > 1 and self._attacks_hashes:
            return thue_morse(self.source, count)
        if self._letters is None or self.chance(0.5):
            self._letters = (self.choice(_TEXTS), self.choice((0, 0, 0, letters)))
        style, offset = self._letters
        few = min(letters, 3 if self.chance(0.3) else 2)
        first = min(offset, letters - few)
        if style == "uniform" or not count:
            return self.uniform(count, 0, letters - 1)
        if style in ("one", "last"):
            common, odd = (first + few - 1, first) if offset else (first, first + few - 1)
            return [common] * (count - 1) + [odd if style == "last" else common]
        if style == "skewed":
            # Each letter has a weight of 2, but one has 5 times the size of the alphabet.
            options = [*range(letters)] * 2 + [offset % letters] * (5 * letters - 2)
            return choices(self.source, options, count)
        text = self.uniform(count, first, first + few - 1)
        if style == "periodic":
            period = self.between(2, max(2, min(isqrt(count) + 1, 20)))
            return periodic(text[:period], count)
        if style == "mirror":
            text[count - count // 2 :] = text[: count // 2][::-1]
        return text

    def tree(self, n: int) -> Edges:
        """Edges over 0 .. n - 1."""
        shape, fraction, spine = self.choice(_TREES), self.source.random, (n + 1) // 2
        children = range(1, n)
        if shape == "random":
            parents = [floor(fraction() * v) for v in children]
        elif shape == "deep":
            parents = [max(0, v - 1 - floor(fraction() * 3)) for v in children]
        elif shape == "caterpillar":
            parents = [v - 1 if v < spine else floor(fraction() * spine) for v in children]
        elif shape == "broom":
            parents = [min(v, spine) - 1 for v in children]
        elif shape == "binary":
            parents = [(v - 1) // 2 for v in children]
        else:
            parents = list(range(n - 1)) if shape == "path" else [0] * (n - 1)
        return parents, list(children)

    def graph(self, n: int, m: int, connected: bool) -> Edges:
        """m edges with u < v, which repeat only if there are not m different ones."""
        us, vs = self.tree(min(n, m + 1)) if connected or self.chance(0.4) else ([], [])
        codes = dict.fromkeys(u * n + v for u, v in zip(us[:m], vs[:m]))
        # Crowding the edges into few vertices gives dense parts and isolated vertices.
        crowd = min(n, isqrt(2 * m) + 2) if self.chance(0.25) else n
        if 4 * m > crowd * (crowd - 1):
            pairs = [u * n + v for v in range(crowd) for u in range(v)]
            codes.update(dict.fromkeys(map(pairs.__getitem__, self.shuffled(len(pairs)))))
        else:
            while len(codes) < m:
                ends = (self.uniform(m - len(codes) + 4, 0, crowd - 1) for _ in range(2))
                fresh = (u * n + v if u < v else v * n + u for u, v in zip(*ends) if u != v)
                codes.update(dict.fromkeys(fresh))
        chosen = list(codes)[:m]
        chosen += choices(self.source, chosen or [0], m - len(chosen))
        return [code // n for code in chosen], [code % n for code in chosen]

    def disguised(self, n: int, edges: Edges, flip: bool) -> Edges:
        """The same graph, usually renumbered and shuffled; `flip` may also swap an edge's ends."""
        us, vs = edges
        if self.chance(0.3):
            return edges
        if self.chance(0.8) and n <= 4 * len(us) + 100:
            label = array("i", self.shuffled(n)).__getitem__
            us, vs = list(map(label, us)), list(map(label, vs))
        if self.chance(0.7):
            order = self.shuffled(len(us))
            packed = (array("i", ends) if n < 1 << 31 else ends for ends in (us, vs))
            us, vs = (list(map(ends.__getitem__, order)) for ends in packed)
        if flip:
            for index in range(len(us)):
                if self.source.random() < 0.5:
                    us[index], vs[index] = vs[index], us[index]
        return us, vs
