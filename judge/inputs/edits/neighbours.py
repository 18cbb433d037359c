"""Small random edits of recorded choices, with which an input grows one step at a time.

A promise such as "x is in the set" survives a step far more often than it comes about by chance,
most of all when a new value is a copy of one that the input has already.
"""

import random

from judge.inputs.draws.request import Record, Streams

_SPARE = 4  # values at each stream's end, for whatever a greater count asks for
_GREATEST_COUNT = 10**7  # a value with a higher bound is no count


def raisable(record: Record) -> list[str]:
    """The streams whose last value may be a count or a bound. Raising it shows if it is."""
    return [
        site
        for site, values in record.values.items()
        if values and 0 <= values[-1] < record.highs[site][-1] and values[-1] <= len(record.order)
    ]


def longer(record: Record, count: str, source: random.Random) -> Streams:
    """Raises the last value of `count`. Some old row may come to name the new one, as a parent
    names its child."""
    streams = _with_spare_values(record, source)
    old = record.values[count][-1]
    streams[count][len(record.values[count]) - 1] = old + 1
    indexes = [site for site, highs in record.highs.items() if highs and highs[-1] == old]
    if indexes and source.random() < 0.4:
        site = source.choice(indexes)
        length = len(record.values[site])
        if source.random() < 0.5:  # the new row then names nothing itself
            for other in indexes:
                streams[other][len(record.values[other])] = record.lows[other][-1]
        streams[site][source.randrange(max(0, length - max(old, 1)), length)] = old + 1
    return streams


def widened(before: Record, after: Record) -> bool:
    """Whether some value has more room, as the ends of an edge have when there is a new vertex."""
    return any(
        highs and before.highs.get(site) and highs[-1] > before.highs[site][-1]
        for site, highs in after.highs.items()
    )


def changed(record: Record, source: random.Random) -> Streams:
    """Changes one value, swaps two rows, or leaves a stream to be drawn afresh."""
    streams = _with_spare_values(record, source)
    site = source.choice(record.order)
    length = len(record.values[site])
    first, second = source.randrange(length), source.randrange(length)
    kind = source.random()
    if kind < 0.6 or length == 1:
        streams[site][first] = _value(record, site, source)
    elif kind < 0.9:
        for other, values in streams.items():
            if len(record.values[other]) == length:
                values[first], values[second] = values[second], values[first]
    else:
        del streams[site]
    return streams


def _with_spare_values(record: Record, source: random.Random) -> Streams:
    return {
        site: [*values, *(_value(record, site, source) for _ in range(_SPARE + len(values) // 2))]
        for site, values in record.values.items()
        if values
    }


def _value(record: Record, site: str, source: random.Random) -> int:
    low, high = record.lows[site][-1], record.highs[site][-1]
    greatest = max(record.values[site])
    if high <= _GREATEST_COUNT and 0 <= greatest <= len(record.order):
        high = max(low, min(high, 2 * greatest + 4))  # a count must not make the input huge
    kind = source.random()
    if kind < 0.15 or high - low < 4:
        return source.randint(low, high)
    known = source.choice(record.values[site if kind < 0.5 else source.choice(record.order)])
    step = source.choice((-2, -1, 1, 2)) if source.random() < 0.4 else 0
    return min(max(known + step, low), high)
