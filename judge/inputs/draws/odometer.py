"""Goes through a description's inputs in order, as an odometer over their recorded choices."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from judge.inputs.draws.request import GeneratedInput, Record, Streams

Cursor = tuple[int, ...]  # each value's distance from its least; the rest are at theirs
Made = GeneratedInput | None


class _Wheel(NamedTuple):
    stream: str
    low: int
    high: int


def _wheels(record: Record) -> list[_Wheel]:
    """In the order of drawing, so that a value's range depends only on those before it."""
    return [
        _Wheel(stream, low, high)
        for stream, lows in record.lows.items()
        for low, high in zip(lows, record.highs[stream])
    ]


def streams_at(cursor: Cursor, record: Record) -> Streams:
    """The cursor's values, if the ranges are those of `record`."""
    streams: Streams = {stream: [] for stream in record.lows}
    for at, wheel in enumerate(_wheels(record)):
        streams[wheel.stream].append(wheel.low + (cursor[at] if at < len(cursor) else 0))
    return streams


def advanced(cursor: Cursor, record: Record) -> Cursor | None:
    """None after the last input."""
    wheels = _wheels(record)
    steps = [*cursor, *[0] * len(wheels)][: len(wheels)]
    for at in reversed(range(len(wheels))):
        if wheels[at].low + steps[at] < wheels[at].high:
            return (*steps[:at], steps[at] + 1)
    return None


def settled(
    cursor: Cursor, make: Callable[[Streams], Made], guess: Streams
) -> tuple[Made, Streams]:
    """The input at the cursor, and its streams. The ranges are known only once the input is made,
    so it is made until they stop changing."""
    for _ in range(len(guess) + 3):
        generated = make(guess)
        if not generated or not generated.record:
            break
        wanted = streams_at(cursor, generated.record)
        if wanted == guess:
            return generated, wanted
        guess = wanted
    return None, guess


def every(make: Callable[[Streams], Made], guess: Streams) -> Iterator[Made]:
    """What each position gives: None where the choices come to no input, or are mended into one
    that has its own turn."""
    cursor: Cursor | None = ()
    record = None
    while cursor is not None:
        generated, guess = settled(cursor, make, guess)
        yield (
            generated
            if generated and generated.record and generated.record.values == guess
            else None
        )
        if not (record := generated.record if generated else record):
            return
        if (cursor := advanced(cursor, record)) is not None:
            guess = streams_at(cursor, record)
