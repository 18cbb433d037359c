"""Goes through a description's inputs in order, as an odometer over their recorded choices."""

from __future__ import annotations

from typing import NamedTuple

from judge.inputs.draws.request import Record, Streams
from judge.inputs.draws.tape import simplest


class Cursor(NamedTuple):
    """The next input to make. Each value stays within `radius` of its simplest."""

    radius: int
    prefix: tuple[int, ...] = ()  # each value's distance from its least; the rest are at theirs
    whole: bool = True  # so far, no value was left out


def window(low: int, high: int, radius: int) -> tuple[int, int]:
    middle = simplest(low, high)
    return max(low, middle - radius), min(high, middle + radius)


class Wheel(NamedTuple):
    stream: str
    low: int
    high: int


def wheels(record: Record, radius: int) -> list[Wheel]:
    """In the order of drawing, so that a value's range depends only on those before it."""
    return [
        Wheel(stream, *window(low, high, radius))
        for stream, lows in record.lows.items()
        for low, high in zip(lows, record.highs[stream])
    ]


def streams_at(cursor: Cursor, record: Record) -> Streams:
    """The cursor's values, if the ranges are those of `record`."""
    streams: Streams = {stream: [] for stream in record.lows}
    for at, place in enumerate(wheels(record, cursor.radius)):
        streams[place.stream].append(
            place.low + (cursor.prefix[at] if at < len(cursor.prefix) else 0)
        )
    return streams


def advanced(cursor: Cursor, record: Record) -> Cursor | None:
    """None after the last input within the radius."""
    places = wheels(record, cursor.radius)
    steps = [*cursor.prefix, *[0] * len(places)][: len(places)]
    for at in reversed(range(len(places))):
        if places[at].low + steps[at] < places[at].high:
            return cursor._replace(prefix=(*steps[:at], steps[at] + 1))
    return None


def is_clipped(record: Record, radius: int) -> bool:
    return any(
        window(low, high, radius) != (low, high)
        for stream, lows in record.lows.items()
        for low, high in zip(lows, record.highs[stream])
    )
