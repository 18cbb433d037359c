"""Varies the recorded choices of an input that did something new.

Whatever the edit, the generator or the description brings it back within the constraints.
"""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from judge.inputs.draws.request import Record, StreamKind, Streams
from judge.inputs.draws.tape import simplest
from judge.inputs.edits import counts
from judge.inputs.edits.editor import Editor

_LONGEST = 200  # that a count is made
_MORE_LETTERS = 8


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
    edit = _Variation(record, comparisons, other, hints, source)
    moves = [edit.set_one] * 5 + [edit.nudge] * 3 + [edit.resize] * 2
    moves += [edit.fill, edit.swap_rows, edit.delete_row, edit.repeat_row]
    moves += [edit.editor.redraw, edit.borrow]
    moves += [edit.match_operand] * 5 if comparisons else []
    moves += [edit.spell] * 2 if hints.strings and edit.alphabets else []
    for _ in range(source.choice((1, 1, 1, 2, 2, 4))):
        source.choice(moves)(source.choice(edit.sites))
    return edit.result()


def substitutions(
    record: Record, comparisons: Sequence[tuple[int, int]], hints: Hints, source: random.Random
) -> Iterator[Streams]:
    """The edits that may make the two sides of these comparisons equal, one from each in turn.
    First a text is made longer, as what is being matched may have come to its end."""
    edit = _Variation(record, (), record, hints, source)
    for site in edit.alphabets:
        length = len(record.values[site])
        if lengths := counts.of_table(record.values, edit.counts, length):
            edit.editor.pad(
                site, (source.randint(*record.ends(site)) for _ in range(_MORE_LETTERS))
            )
            yield edit.editor.add(lengths[0], 0, _MORE_LETTERS).replay()
            break
    each = (_Variation(record, (), record, hints, source).matches(*pair) for pair in comparisons)
    for matches in itertools.zip_longest(*each):
        for site, at, value in filter(None, matches):
            edit = _Variation(record, (), record, hints, source)
            edit.editor.put(site, at, [value])
            yield edit.result()


class _Variation:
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
        self.editor, self.sites = Editor(record), record.sites
        self.streams = self.editor.streams
        most = {site: min(value, _LONGEST) for site, value in counts.guess(record).items()}
        most |= {site: kind.most_as_count for site, kind in hints.streams.items()}
        self.counts = {site: most[site] for site in self.sites if most.get(site)}
        known = (site for site in self.sites if site in hints.streams)
        self.alphabets = {site: word for site in known if (word := hints.streams[site].alphabet)}

    def result(self) -> Streams:
        """With spare values, for whatever a greater count asks for."""
        grown = False
        for site, most in self.counts.items():
            self.editor.cap(site, max(most, *self.record.values[site]))
            grown |= sum(self.streams[site]) > sum(self.record.values[site])
        style = self.source.random()
        for site in self.sites if grown else ():
            values = self.streams[site]
            if site in self.counts and len(values) == 1:
                continue
            if style < 0.3:
                self.editor.pad(site, values[-1:] * (2 * _LONGEST))
            elif style < 0.5:
                self.editor.cycle(site, len(values) + 2 * _LONGEST)
            elif style < 0.8:
                self.editor.pad(site, self.source.choices(values, k=2 * _LONGEST))
            elif site not in self.counts:
                self.editor.redraw(site)
        return self.editor.replay()

    def _index(self, site: str) -> int:
        return self.source.randrange(len(self.streams[site]))

    def _value(self, site: str) -> int:
        source, (low, high) = self.source, self.record.ends(site)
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
        value = self._value(site)
        self.editor.put(site, self._index(site), [value])

    def nudge(self, site: str) -> None:
        values, at = self.streams[site], self._index(site)
        step = self.source.randint(0, abs(values[at]) >> self.source.randrange(8)) or 1
        self.editor.add(site, at, self.source.choice((-1, 1, -2, 2, -step, step)))

    def resize(self, site: str) -> None:
        site = self.source.choice([*self.counts] or [site])
        values, at = self.streams[site], self._index(site)
        value = self.source.choice((values[at] + 1, 2 * values[at], self._value(site)))
        self.editor.put(site, at, [value])

    def fill(self, site: str) -> None:
        values = self.streams[site]
        start, end = sorted((self._index(site), self._index(site)))
        start, end = (0, len(values)) if self.source.random() < 0.5 else (start, end + 1)
        value = self._value(site)
        if self.source.random() < 0.25:
            self.editor.put(site, start, sorted(values[start:end], reverse=value % 2 == 0))
        elif site not in self.counts:
            self.editor.put(site, start, [value] * (end - start))

    def swap_rows(self, site: str) -> None:
        self.editor.swap_rows(self.editor.table(site), self._index(site), self._index(site))

    def _change_count(self, rows: int, step: int) -> None:
        if fitting := counts.of_table(self.streams, self.counts, rows):
            self.editor.add(self.source.choice(fitting), 0, step)

    def delete_row(self, site: str) -> None:
        at, length = self._index(site), len(self.streams[site])
        if length > 1:
            self.editor.delete_row(self.editor.table(site), at)
            self._change_count(length, -1)

    def repeat_row(self, site: str) -> None:
        at, to, length = self._index(site), self._index(site), len(self.streams[site])
        if site not in self.counts:
            self.editor.repeat_row(self.editor.table(site) if length > 1 else [site], at, to)
            self._change_count(length, 1)

    def borrow(self, site: str) -> None:
        if theirs := self.other.values.get(site):
            at = self._index(site)
            self.editor.put(site, at, theirs[: len(self.streams[site]) - at])

    def match_operand(self, site: str) -> None:
        """Where one side of a comparison is in the input, puts the other there. Otherwise it moves
        some value by their difference, which does the same for a sum."""
        source = self.source
        for _ in range(6):
            old, new = source.sample(source.choice(self.comparisons), 2)
            holders = [one for one in self.sites if self._stored(one, old) in self.streams[one]]
            if holders:
                site = source.choice(holders)
                old, new = self._stored(site, old), self._stored(site, new)
                places = [at for at, value in enumerate(self.streams[site]) if value == old]
                at = source.choice(places)
                self.editor.put(site, at, [new + source.choice((0, 0, 0, -1, 1))])
                return
        self.editor.add(site, self._index(site), new - old)

    def matches(self, a: int, b: int) -> list[tuple[str, int, int]]:
        """Places in the streams, each with a new value in its range, as for `match_operand`."""
        found = [
            (site, at, self._stored(site, new))
            for old, new in ((a, b), (b, a))
            for site in self.sites
            for stored in [self._stored(site, old)]
            for at, value in enumerate(self.streams[site])
            if value == stored
        ]
        if not (found := self._in_range(found)):
            places = [(site, self._index(site)) for site in self.sites]
            moved = [(s, at, self.streams[s][at] + d) for s, at in places for d in (b - a, a - b)]
            found = self._in_range(moved)
        self.source.shuffle(found)
        return found

    def _in_range(self, edits: list[tuple[str, int, int]]) -> list[tuple[str, int, int]]:
        lows, highs = self.record.lows, self.record.highs
        return [(s, at, value) for s, at, value in edits if lows[s][at] <= value <= highs[s][at]]

    def _stored(self, site: str, value: int) -> int:
        """A letter is stored as its place in the alphabet."""
        if site in self.alphabets:
            return self.alphabets[site].find(chr(value)) if 0 < value < 128 else -1
        return value

    def spell(self, site: str) -> None:
        site, word = self.source.choice([*self.alphabets]), self.source.choice(self.hints.strings)
        letters = [self.alphabets[site].find(letter) for letter in word]
        if min(letters) >= 0:
            at, length = self._index(site), len(self.streams[site])
            start, end = self.source.choice(((at, at), (at, at + len(word)), (0, length), (0, 0)))
            self.editor.splice(site, start, end, letters)
            self._change_count(length, len(self.streams[site]) - length)
