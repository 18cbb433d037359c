"""Which recorded choices are counts: those that say how much of the input there is.

`guess` needs only a record. `probe` generates again to see what one value does, and `find` probes
one stream after another.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from judge.inputs.draws.request import GeneratedInput, Record, Streams
from judge.inputs.edits.editor import Editor

# From streams to replay, always with the same seed; None if nothing came of them.
Regenerate = Callable[[Streams], GeneratedInput | None]

PROBE = 24  # a size that costs nothing, and is long enough to show what grows with it
_LEAST_RISE = 4  # a choice with less room is more likely one among a few kinds
_GREATEST = 10**7  # a value with a higher bound is no count


class Effect(NamedTuple):
    """What an edit did to an input."""

    before: Record
    after: Record
    length: int  # of the edited input, in bytes

    @property
    def draws(self) -> int:
        """How many more there are."""
        return len(self.after.order) - len(self.before.order)

    @property
    def lengthened(self) -> set[str]:
        before, after = self.before.values, self.after.values
        return {site for site in after if len(after[site]) > len(before.get(site, ()))}

    @property
    def widened(self) -> bool:
        """Whether some value has more room, as the ends of an edge have with a new vertex."""
        before, after = self.before.highs, self.after.highs
        return any(before.get(s) and after[s][-1] > before[s][-1] for s in self.after.sites)


class Count(NamedTuple):
    """A stream whose first value is a count, and the effect of raising that by `rise`."""

    site: str
    rise: int
    effect: Effect


def could_be(record: Record, value: int) -> bool:
    """A count of things that were drawn is at most the number of draws."""
    return 0 <= value <= len(record.order)


def guess(record: Record) -> dict[str, int]:
    """The streams that may hold counts, each with how far it can go before the input is huge."""
    greatest = {site: max(record.values[site]) for site in record.sites}
    return {
        site: 2 * value + 4
        for site, value in greatest.items()
        if could_be(record, value) and max(record.highs[site]) <= _GREATEST
    }


def of_table(streams: Streams, counts: Iterable[str], rows: int) -> list[str]:
    """Those of `counts` that fit a table: a tree has one edge fewer than its count."""
    return [site for site in counts if streams[site] in ([rows], [rows + 1])]


def fixed_by_size(records: Sequence[Record]) -> frozenset[str]:
    """In inputs of one exact size, counts are what is the same for every seed."""
    seen: dict[str, list[list[int]]] = {}
    for record in records:
        for site in record.sites:
            seen.setdefault(site, []).append(record.values[site])
    return frozenset(site for site, each in seen.items() if each.count(each[0]) == len(each) > 2)


def probe(record: Record, site: str, at: int, value: int, regenerate: Regenerate) -> Effect | None:
    """Sets one value, and replays all the others."""
    if at >= len(record.values.get(site, ())):
        return None
    return _effect(record, regenerate(Editor(record).put(site, at, [value]).replay()))


def find(small: Record, sites: Iterable[str], base: int, regenerate: Regenerate) -> list[Count]:
    """Those of `sites` whose first value makes the input longer by as much as it rises.

    Each is raised from `base`, and is held there while the later ones are tried.
    """
    found = []
    held: Streams = {}
    for site in sites:
        fewer = probe(small, site, 0, base, regenerate)
        if not fewer or not fewer.after.values.get(site):
            continue
        low = fewer.after.values[site][0]
        more = probe(fewer.after, site, 0, low + PROBE, regenerate)
        if not more or (more.draws > 0 and more.length - fewer.length < PROBE):
            # A replayed list goes on with equal values, which a generator may drop or fail on.
            more = _effect(fewer.after, regenerate({**held, site: [low + PROBE]}))
        if more and more.after.values.get(site):
            rise = more.after.values[site][0] - low
            if _LEAST_RISE <= rise <= more.length - fewer.length:
                found.append(Count(site, rise, more))
                small, held[site] = fewer.after, [low]
    return found


def _effect(before: Record, made: GeneratedInput | None) -> Effect | None:
    return Effect(before, made.record, len(made.text)) if made and made.record else None
