"""Varies the recorded choices of an input that did something new.

Whatever the edit, the generator or the description brings it back within the constraints.
"""

from __future__ import annotations

import math
import random
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from judge.inputs.draws.request import Record, StreamKind, Streams
from judge.inputs.draws.shapes import periodic
from judge.inputs.draws.tape import simplest

_LONGEST = 200  # that a count is made
_GREATEST_COUNT = 10**7  # a value with a higher bound is no count


class Hints(NamedTuple):
    """What the programs' texts and the description say."""

    numbers: Sequence[int]
    strings: Sequence[str]
    streams: Mapping[str, StreamKind]  # empty for a generator, whose counts are guessed


def varied(
    record: Record,
    comparisons: Sequence[tuple[int, int]],
    other: Record,
    hints: Hints,
    source: random.Random,
) -> Streams:
    """`comparisons` are those that the programs made on it, and `other` is one to borrow from."""
    edit = _Edit(record, comparisons, other, hints, source)
    moves = [edit.set_one] * 5 + [edit.nudge] * 3 + [edit.resize] * 2
    moves += [edit.fill, edit.swap_rows, edit.delete_row, edit.repeat_row, edit.redraw, edit.borrow]
    moves += [edit.match_operand] * 5 if comparisons else []
    moves += [edit.spell] * 2 if hints.strings and edit.alphabets else []
    for _ in range(source.choice((1, 1, 1, 2, 2, 4))):
        source.choice(moves)(source.choice(edit.sites))
    return edit.result()


class _Edit:
    def __init__(
        self,
        record: Record,
        comparisons: Sequence[tuple[int, int]],
        other: Record,
        hints: Hints,
        source: random.Random,
    ) -> None:
        self.record, self.comparisons, self.other = record, comparisons, other
        self.hints, self.source = hints, source
        self.streams = {site: list(values) for site, values in record.values.items()}
        self.sites = [site for site, values in self.streams.items() if values]
        self.afresh: set[str] = set()
        self.counts = {site: most for site in self.sites if (most := self._most_as_count(site))}
        known = (site for site in self.sites if site in hints.streams)
        self.alphabets = {site: word for site in known if (word := hints.streams[site].alphabet)}

    def _most_as_count(self, site: str) -> int:
        if site in self.hints.streams:
            return self.hints.streams[site].most_as_count
        values, record = self.record.values[site], self.record
        small = 0 <= max(values) <= len(record.order) and max(record.highs[site]) <= _GREATEST_COUNT
        return min(2 * max(values) + 4, _LONGEST) if small else 0

    def result(self) -> Streams:
        """With spare values, for whatever a greater count asks for."""
        grown = False
        for site, most in self.counts.items():
            most = max(most, *self.record.values[site])
            self.streams[site] = [min(value, most) for value in self.streams[site]]
            grown |= sum(self.streams[site]) > sum(self.record.values[site])
        style = self.source.random()
        for site in self.sites if grown else ():
            values = self.streams[site]
            if site in self.counts and len(values) == 1:
                continue
            if style < 0.3:
                values += values[-1:] * (2 * _LONGEST)
            elif style < 0.5:
                self.streams[site] = periodic(values, len(values) + 2 * _LONGEST)
            elif style < 0.8:
                values += self.source.choices(values, k=2 * _LONGEST)
            elif site not in self.counts:
                self.afresh.add(site)
        return {site: values for site, values in self.streams.items() if site not in self.afresh}

    def _index(self, site: str) -> int:
        return self.source.randrange(len(self.streams[site]))

    def _rows(self, site: str) -> list[list[int]]:
        """The streams that seem to be columns of one table with this one."""
        length = len(self.streams[site])
        return [self.streams[one] for one in self.sites if len(self.streams[one]) == length]

    def _value(self, site: str) -> int:
        source, record = self.source, self.record
        low, high = min(record.lows[site]), max(record.highs[site])
        high = min(high, max(low, self.counts.get(site, high)))
        kind, off = source.random(), source.choice((0, 0, 0, 0, -1, 1))
        if high - low < 8 or kind < 0.1:
            return source.randint(low, max(low, high))
        if kind < 0.25:
            return source.choice((low, high, simplest(low, high))) + off
        if kind < 0.45:
            return self._related(site) + off
        reach = max(high, -low)
        sign = -1 if low < 0 and (high <= 0 or source.random() < 0.5) else 1
        fitting = [number for number in self.hints.numbers if number <= reach + 1]
        if kind < 0.65 and fitting:
            number = source.choice(fitting)
            times = source.choice((1, 1, 1, 2, source.randint(1, max(1, reach // number))))
            return sign * number * times + off
        value = source.randint(0, reach >> source.randrange(reach.bit_length()))
        if kind < 0.8 and value > 3:  # a perfect power, where rounding goes wrong
            power = source.choice((2, 2, 3, source.randint(2, value.bit_length())))
            root = math.isqrt(value) if power == 2 else int(2 ** (math.log2(value) / power))
            value = root**power + off
        return sign * value

    def _related(self, site: str) -> int:
        """To the input's other values: one of them, or what little arithmetic makes of them."""
        source = self.source
        a, b = (source.choice(self.streams[source.choice((site, *self.sites))]) for _ in range(2))
        if source.random() < 0.55:
            return a
        mirrored = int(str(abs(a))[::-1])
        whole = sum(self.streams[source.choice(self.sites)])
        return source.choice(
            (a + b, a - b, a * b, a // (b or 1), 2 * a, 10 * a, -a, mirrored, whole)
        )

    def set_one(self, site: str) -> None:
        self.streams[site][self._index(site)] = self._value(site)

    def nudge(self, site: str) -> None:
        values, at = self.streams[site], self._index(site)
        step = self.source.randint(0, abs(values[at]) >> self.source.randrange(8)) or 1
        values[at] += self.source.choice((-1, 1, -2, 2, -step, step))

    def resize(self, site: str) -> None:
        site = self.source.choice([*self.counts] or [site])
        values, at = self.streams[site], self._index(site)
        values[at] = self.source.choice((values[at] + 1, 2 * values[at], self._value(site)))

    def fill(self, site: str) -> None:
        values = self.streams[site]
        start, end = sorted((self._index(site), self._index(site)))
        start, end = (0, len(values)) if self.source.random() < 0.5 else (start, end + 1)
        value = self._value(site)
        if self.source.random() < 0.25:
            values[start:end] = sorted(values[start:end], reverse=value % 2 == 0)
        elif site not in self.counts:
            values[start:end] = [value] * (end - start)

    def swap_rows(self, site: str) -> None:
        first, second = self._index(site), self._index(site)
        for values in self._rows(site):
            values[first], values[second] = values[second], values[first]

    def _change_count(self, length: int, step: int) -> None:
        """Of a table that had this length: a tree has one edge fewer than its count."""
        fitting = [s for s in self.counts if self.streams[s] in ([length], [length + 1])]
        if fitting:
            self.streams[self.source.choice(fitting)][0] += step

    def delete_row(self, site: str) -> None:
        at, length = self._index(site), len(self.streams[site])
        if length > 1:
            for values in self._rows(site):
                del values[at]
            self._change_count(length, -1)

    def repeat_row(self, site: str) -> None:
        at, to, length = self._index(site), self._index(site), len(self.streams[site])
        if site not in self.counts:
            for values in self._rows(site) if length > 1 else [self.streams[site]]:
                values.insert(to, values[at])
            self._change_count(length, 1)

    def redraw(self, site: str) -> None:
        self.afresh.add(site)

    def borrow(self, site: str) -> None:
        if theirs := self.other.values.get(site):
            at = self._index(site)
            self.streams[site][at : at + len(theirs)] = theirs[: len(self.streams[site]) - at]

    def match_operand(self, site: str) -> None:
        """Where one side of a comparison is in the input, puts the other there. Otherwise it moves
        some value by their difference, which does the same for a sum."""
        source = self.source
        for _ in range(6):
            old, new = source.sample(source.choice(self.comparisons), 2)
            holders = [one for one in self.sites if self._stored(one, old) in self.streams[one]]
            if holders:
                site = source.choice(holders)
                values, old, new = (
                    self.streams[site],
                    self._stored(site, old),
                    self._stored(site, new),
                )
                at = source.choice([at for at, value in enumerate(values) if value == old])
                values[at] = new + source.choice((0, 0, 0, -1, 1))
                return
        self.streams[site][self._index(site)] += new - old

    def _stored(self, site: str, value: int) -> int:
        """A letter is stored as its place in the alphabet."""
        if site in self.alphabets:
            return self.alphabets[site].find(chr(value)) if 0 < value < 128 else -1
        return value

    def spell(self, site: str) -> None:
        site, word = self.source.choice([*self.alphabets]), self.source.choice(self.hints.strings)
        letters = [self.alphabets[site].find(letter) for letter in word]
        if min(letters) >= 0:
            values, at = self.streams[site], self._index(site)
            length = len(values)
            start, end = self.source.choice(((at, at), (at, at + len(word)), (0, length), (0, 0)))
            values[start:end] = letters
            self._change_count(length, len(values) - length)
