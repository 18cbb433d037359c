"""The shrinker: edits recorded choices and generates again, so a generator makes each candidate.

It starts no process and keeps no clock. Its callbacks end it early by raising.
"""

import functools
import random
from collections import Counter
from collections.abc import Callable, Iterator

from judge.inputs.draws.request import GeneratedInput, Record, Streams
from judge.inputs.draws.tape import simplest
from judge.inputs.edits import counts
from judge.inputs.edits.editor import Editor
from judge.inputs.shrink.spans import Span, spans

# From streams to replay and a seed; None if nothing came of them.
Render = Callable[[Streams, int], GeneratedInput | None]
Fails = Callable[[bytes], bool]

_SMALL_RECORD = 400
_GUESSES_A_DRAW, _GUESSES = 15, 240


def weight(text: bytes) -> tuple[int, int]:
    """Of two inputs, the one with the lower weight is the smaller."""
    return len(text.split()), len(text)


def shrink(
    start: GeneratedInput, render: Render, fails: Fails, improved: Callable[[bytes], None]
) -> None:
    shrinker = _Shrinker(start, render, fails, improved)
    while True:
        while shrinker.delete_elements() or shrinker.guess_smaller(_GUESSES // 12):
            pass
        before = shrinker.key
        shrinker.simplify_streams()
        shrinker.lower_values()
        if shrinker.key == before and not shrinker.guess_smaller(_GUESSES):
            return


def _key(text: bytes, record: Record) -> tuple[int, int, int, int, bytes]:
    total = sum(sum(map(abs, stream)) for stream in record.values.values())
    return (*weight(text), len(record.order), total, text)


class _Shrinker:
    def __init__(
        self, start: GeneratedInput, render: Render, fails: Fails, improved: Callable[[bytes], None]
    ):
        assert start.record
        self.text, self.record = start.text, start.record
        self.key = _key(self.text, self.record)
        self.render, self.fails, self.improved = render, fails, improved
        self.known = {hash(start.text): True}
        self.count_sites: set[str] = set()
        self.random = random.Random(0)

    def attempt(self, streams: Streams) -> bool:
        return streams != self.record.values and self.consider(self.render(streams, 0))

    def consider(self, generated: GeneratedInput | None) -> bool:
        if generated is None or generated.record is None:
            return False
        key = _key(generated.text, generated.record)
        if key >= self.key:
            return False
        if hash(generated.text) not in self.known:
            self.known[hash(generated.text)] = self.fails(generated.text)
        if not self.known[hash(generated.text)]:
            return False
        if generated.text != self.text:
            self.improved(generated.text)
        self.text, self.record, self.key = generated.text, generated.record, key
        return True

    def replaced(self, site: str, start: int, values: list[int]) -> Streams:
        return Editor(self.record).put(site, start, values).replay()

    def draws(self, site: str) -> Iterator[int]:
        """Indexes into a stream that changes meanwhile."""
        index = 0
        while index < len(self.record.values.get(site, ())):
            yield index
            index += 1

    def target(self, site: str, index: int) -> int:
        return simplest(self.record.lows[site][index], self.record.highs[site][index])

    # Passes

    def delete_elements(self) -> bool:
        """Delete k elements of a list and lower its count in one move, large chunks first."""
        before = self.key
        for site in list(self.record.values):
            for index in self.draws(site):
                if self.record.values[site][index] <= max(self.record.lows[site][index], 0):
                    continue
                if not self.shorten(site, index) and site not in self.count_sites:
                    break
        return self.key != before

    def lowered(self, site: str, index: int) -> Record | None:
        """The record with a value less by one, if that makes some other stream shorter."""
        stream = self.record.values.get(site, [])
        if index >= len(stream) or stream[index] <= self.record.lows[site][index]:
            return None
        value = stream[index] - 1
        effect = counts.probe(self.record, site, index, value, lambda edit: self.render(edit, 0))
        return effect.after if effect and effect.draws < 0 else None

    def shorten(self, site: str, index: int) -> bool:
        """Whether the value is a count."""
        if not self.lowered(site, index):
            return False
        self.count_sites.add(site)
        # Short prefixes are cheap to try, and often fail as the whole does.
        low, step = max(self.record.lows[site][index], 0), 0
        while low + step < self.record.values[site][index] // 2:
            if self.attempt(self.replaced(site, index, [low + step])):
                break
            step = 2 * step + 1
        chunk, first = None, 0
        while lowered := self.lowered(site, index):
            readings = list(spans(self.record, site, index, lowered))
            found = next(filter(None, (self.cut(span, chunk, first) for span in readings)), None)
            if not found:
                break
            chunk, first = found
        return True

    def cut(self, span: Span, chunk: int | None, first: int) -> tuple[int, int] | None:
        """Makes one deletion, and tells where to go on from."""
        spare = (
            span.record.values[span.site][span.position]
            - span.record.lows[span.site][span.position]
        )
        chunk = min(chunk or (span.length + 1) // 2, spare)
        while chunk:
            for at in range(first, span.length, chunk):
                start = min(at, span.length - chunk)
                renumberings = (True, False) if span.pointers else (False,)
                if any(
                    self.attempt(span.without(max(start, 0), chunk, renumber))
                    for renumber in renumberings
                ):
                    return chunk, at
                if (
                    chunk == 1
                    and span.short
                    and (edited := span.contracted(at))
                    and self.attempt(edited)
                ):
                    return chunk, at
            # Pairs matter too: a bracket and its partner, or two equal values.
            chunk, first = 2 if chunk == 3 else chunk // 2, 0
        return None

    def simplify_streams(self) -> None:
        """Whole streams at once: simplest values, order, ranks in place of values, a scale, a
        shift."""
        plain = [site for site in self.record.values if site not in self.count_sites]
        for sites in (plain, *([site] for site in plain)):
            self.map_values(sites, lambda values: dict.fromkeys(values, 0))
            self.map_values(sites, _compressed)
            for divisor in (10_000, 100, 10, 3, 2):
                while self.map_values(sites, functools.partial(_divided, divisor)):
                    pass
            self.lower_together(sites)
        for site in plain:
            if site in self.record.values:
                self.attempt(self.replaced(site, 0, sorted(self.record.values[site], key=abs)))
            chunk = len(self.record.values.get(site, ())) // 2
            while chunk > 3:
                for start in range(0, len(self.record.values.get(site, ())), chunk):
                    if site in self.record.values:
                        size = len(self.record.values[site][start : start + chunk])
                        if any(
                            self.record.values[site][i] != self.target(site, i)
                            for i in range(start, start + size)
                        ):
                            self.attempt(self.replaced(site, start, [0] * size))
                chunk //= 2

    def map_values(self, sites: list[str], mapping: Callable[[set[int]], dict[int, int]]) -> bool:
        streams = {site: self.record.values[site] for site in sites if site in self.record.values}
        values = {value for stream in streams.values() for value in stream}
        new = mapping(values) if values else {}
        edited = {
            site: [new.get(value, value) for value in stream] for site, stream in streams.items()
        }
        return self.attempt({**self.record.values, **edited})

    def lower_together(self, sites: list[str]) -> None:
        """Keeps their differences, which one value at a time would change."""

        def shift(old: int, new: int) -> bool:
            return self.map_values(sites, lambda values: {v: v - old + new for v in values})

        values = [value for site in sites for value in self.record.values.get(site, ())]
        if len(set(values)) > 1:
            nearest = min(values, key=abs)
            descend(nearest, (nearest > 0) - (nearest < 0), shift)

    def lower_values(self) -> None:
        """Move values toward zero: equal ones together, then each alone."""
        plain = [site for site in self.record.values if site not in self.count_sites]
        repeats = Counter(value for site in plain for value in self.record.values[site])
        for value in [value for value, times in repeats.items() if times > 1]:
            descend(value, 0, lambda old, new: self.map_values(plain, lambda _: {old: new}))
        for site in list(self.record.values):
            for index in self.draws(site):
                self.lower_one(site, index)

    def lower_one(self, site: str, index: int) -> None:
        def move(_: int, new: int) -> bool:
            present = index < len(self.record.values.get(site, ()))
            return present and self.attempt(self.replaced(site, index, [new]))

        descend(self.record.values[site][index], self.target(site, index), move)

    def guess_smaller(self, most: int) -> bool:
        """No edit of this input is smaller, but another input of a lower count may be."""
        record, chance = self.record, self.random.random
        lowerable = [
            (site, index)
            for site in sorted(self.count_sites & record.values.keys())
            for index, value in enumerate(record.values[site])
            if value > record.lows[site][index]
        ]
        if not lowerable or len(record.order) > _SMALL_RECORD:
            return False
        for _ in range(min(most, _GUESSES_A_DRAW * len(record.order))):
            style, streams = chance(), {}
            for site, stream in record.values.items():
                if site in self.count_sites:
                    if chance() < 0.85:
                        streams[site] = list(stream)
                elif style < 0.1:
                    streams[site] = record.highs[site] if chance() < 0.7 else record.lows[site]
                elif style < 0.4:
                    ranges = zip(stream, record.lows[site], record.highs[site])
                    streams[site] = [
                        self.nudged(*draw) if chance() < 0.4 else draw[0] for draw in ranges
                    ]
            for site, index in self.random.sample(
                lowerable, 1 if chance() < 0.7 else min(2, len(lowerable))
            ):
                streams[site] = list(streams.get(site, record.values[site]))
                streams[site][index] -= 1 if chance() < 0.7 else self.random.randint(2, 4)
            generated = self.render(streams, self.random.getrandbits(30) + 1)
            if generated and weight(generated.text) < self.key[:2] and self.consider(generated):
                return True
        return False

    def nudged(self, value: int, low: int, high: int) -> int:
        near = self.random.randint(-3, 3)
        return self.random.choice(
            (value + near, simplest(low, high) + near, self.random.randint(low, high))
        )


def _compressed(values: set[int]) -> dict[int, int]:
    """The smallest values that compare, and are signed, as these are."""
    ups = sorted(value for value in values if value > 0)
    downs = sorted((value for value in values if value < 0), reverse=True)
    return {v: rank for rank, v in enumerate(ups, 1)} | {
        v: -rank for rank, v in enumerate(downs, 1)
    }


def _divided(divisor: int, values: set[int]) -> dict[int, int]:
    """Keeps their proportions, which one value at a time could only creep toward."""
    return {value: (value + divisor // 2) // divisor for value in values}


def descend(value: int, target: int, move: Callable[[int, int], bool]) -> None:
    """Finds a value nearer to `target` for which `move(current, new)` holds."""
    if value == target or move(value, target):
        return
    if value < 0 and move(value, -value):
        value = -value
    sign, distance = (1 if value > target else -1), abs(value - target)
    # The nearest values first, since failures are often not monotonic; then a bisection.
    for near in range(1, min(distance, 4)):
        if move(value, target + sign * near):
            return
    passing = 3
    while distance - passing > 1:
        middle = (distance + passing) // 2
        if distance > 16 * passing:
            middle = 1 << (distance.bit_length() + passing.bit_length()) // 2
        if move(target + sign * distance, target + sign * middle):
            distance = middle
        else:
            passing = middle
