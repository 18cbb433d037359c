"""Finds the list that a recorded count governs, and deletes elements from it.

Nothing here knows what the choices mean. Lowering a count by one and generating again shows which
streams belong to it; the order of the draws shows which element each value belongs to.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from judge.inputs.draws.request import Record, Streams
from judge.inputs.edits.editor import Editor

_NOBODY = -1


class Span(NamedTuple):
    """The elements 0 .. length - 1 of one counted list."""

    record: Record
    site: str
    position: int  # of the count in its stream
    length: int
    starts: dict[str, int]  # where the count's scope begins in each stream
    owners: Streams  # from there on, the element of each value
    short: frozenset[str]  # streams with nothing for element 0, such as a tree's edges
    pointers: dict[str, int]  # streams whose values name elements, and the first element's number

    def without(self, first: int, amount: int, renumber: bool) -> Streams:
        # A list with no element 0 loses its first ones instead.
        gone = {
            s: range(max(first, s in self.short), max(first, s in self.short) + amount)
            for s in self.owners
        }
        return self._edited(
            gone, range(first, first + amount), max(first - 1, 0) if renumber else None
        )

    def contracted(self, element: int) -> Streams | None:
        """Delete one edge of a tree, and let one of its ends take over from the other."""
        ends = [
            self.record.values[site][self.starts[site] + self.owners[site].index(element)] - base
            for site, base in self.pointers.items()
            if site in self.short and element in self.owners[site]
        ]
        ends = ends[:2] if len(ends) > 1 else [*ends, element]
        if len(ends) < 2 or ends[0] == ends[1]:
            return None
        vertex = range(max(ends), max(ends) + 1)
        gone = {s: range(element, element + 1) if s in self.short else vertex for s in self.owners}
        return self._edited(gone, vertex, min(ends))

    def _edited(self, gone: dict[str, range], deleted: range, heir: int | None) -> Streams:
        editor = Editor(self.record)
        for site, owners in self.owners.items():
            start, values = self.starts[site], self.record.values[site]
            end, lost = start + len(owners), gone[site]
            kept = [value for value, owner in zip(values[start:end], owners) if owner not in lost]
            if heir is not None and site in self.pointers:
                base = self.pointers[site]
                low, high = deleted.start + base, deleted.stop + base
                kept = [
                    v if v < low else v - len(deleted) if v >= high else heir + base for v in kept
                ]
            editor.splice(site, start, end, kept)
        return editor.add(self.site, self.position, -len(deleted)).replay()


def spans(record: Record, site: str, index: int, lowered: Record) -> Iterator[Span]:
    """Each reading of the list; `lowered` is the record with that count less by one."""
    lost = {s: len(v) - len(lowered.values.get(s, ())) for s, v in record.values.items()}
    lost = {s: amount for s, amount in lost.items() if amount > 0 and s != site}
    places = [at for at, drawn in enumerate(record.order) if drawn == site]
    begin = places[index] + 1
    end = next(
        (at for at in places[index + 1 :] if not lost.keys().isdisjoint(record.order[begin:at])),
        None,
    )
    if index + 1 < len(places) and lost.keys().isdisjoint(record.order[begin:end]):
        return
    scope = [drawn for drawn in record.order[begin:end] if drawn != site]
    sizes, starts = Counter(scope), Counter(record.order[:begin])
    lengths = {s: sizes[s] // lost[s] for s in sizes if s in lost and sizes[s] % lost[s] == 0}
    if not lengths:
        return
    value = record.values[site][index]
    length = value if {value, value - 1} & set(lengths.values()) else next(iter(lengths.values()))
    regular = {s: lost[s] for s, found in lengths.items() if found in (length, length - 1)}
    short = frozenset(s for s in regular if lengths[s] < length)
    pointers = {}
    for s, size in sizes.items():
        lows, highs = (
            bounds[s][starts[s] : starts[s] + size] for bounds in (record.lows, record.highs)
        )
        if min(lows) >= 0 and length - 2 <= max(highs) <= length:
            pointers[s] = min(1, min(lows))

    single = {s: 1 for s, width in regular.items() if width == 1}
    readings = [(single, False)] if single else []
    if single != regular:
        readings += [(regular, False), (regular, True)]
    for leaders, by_column in readings:
        owners = _owners(scope, leaders, lengths, short, by_column, lost)
        yield Span(record, site, index, length, starts, owners, short, pointers)


def _owners(
    scope: list[str],
    leaders: dict[str, int],
    lengths: dict[str, int],
    short: frozenset[str],
    by_column: bool,
    lost: dict[str, int],
) -> Streams:
    """A leader has as many values in each element; others go with the leader drawn before them."""
    owners: Streams = {site: [] for site in scope}
    last = {site: at for at, site in enumerate(scope)}
    nested = set() if by_column else set(lost)
    element, leader = _NOBODY, ""
    for at, site in enumerate(scope):
        if site in leaders:
            seen, leader = len(owners[site]), site
            element = (seen % lengths[site] if by_column else seen // leaders[site]) + (
                site in short
            )
            owners[site].append(element)
            continue
        if leader and at < last[leader] and not by_column:
            nested.add(site)
        owners[site].append(element if site in nested else _NOBODY)
    return owners
