"""Small random edits of recorded choices, with which an input grows one step at a time.

A promise such as "x is in the set" survives a step far more often than it comes about by chance,
most of all when a new value is a copy of one that the input has already.
"""

import random

from judge.inputs.draws.request import Record, Streams
from judge.inputs.edits import counts
from judge.inputs.edits.editor import Editor

_SPARE = 4  # values at each stream's end, beyond half its length


def raisable(record: Record) -> list[str]:
    """The streams whose last value may be a count or a bound. Raising it shows if it is."""
    last = {site: record.values[site][-1] for site in record.sites}
    return [s for s, v in last.items() if counts.could_be(record, v) and v < record.highs[s][-1]]


def longer(record: Record, count: str, source: random.Random) -> Streams:
    """Raises the last value of `count`. Some old row may come to name the new one, as a parent
    names its child."""
    editor, old = Editor(record), record.values[count][-1]
    if source.random() < 0.3:
        _extrapolate(editor, record, count, source)
    _pad(editor, record, source)
    editor.add(count, len(record.values[count]) - 1, 1)
    indexes = [site for site in record.sites if record.highs[site][-1] == old]
    if indexes and source.random() < 0.4:
        site = source.choice(indexes)
        length = len(record.values[site])
        if source.random() < 0.5:  # the new row then names nothing itself
            for other in indexes:
                editor.put(other, len(record.values[other]), record.lows[other][-1:])
        editor.put(site, source.randrange(max(0, length - max(old, 1)), length), [old + 1])
    return editor.replay()


def _extrapolate(editor: Editor, record: Record, count: str, source: random.Random) -> None:
    """The new row is one row plus the difference of two, which keeps any sum or difference that
    its columns have in common."""
    rows = record.values[count][-1]
    if rows < 2:
        return
    first, (second, third) = source.randrange(rows), source.sample(range(rows), 2)
    for site, values in record.values.items():
        if site != count and len(values) >= rows:
            column = values[-rows:]
            editor.pad(site, [column[first] + column[second] - column[third]])


def changed(record: Record, source: random.Random) -> Streams:
    """Changes one value, swaps two rows, or leaves a stream to be drawn afresh."""
    editor, site = Editor(record), source.choice(record.order)
    length = len(record.values[site])
    first, second = source.randrange(length), source.randrange(length)
    kind = source.random()
    if kind < 0.6 or length == 1:
        editor.put(site, first, [_value(record, site, counts.guess(record), source)])
    elif kind < 0.9:
        editor.swap_rows(editor.table(site), first, second)
    else:
        editor.redraw(site)
    _pad(editor, record, source)
    return editor.replay()


def _pad(editor: Editor, record: Record, source: random.Random) -> None:
    most = counts.guess(record)
    for site, values in record.values.items():
        if values:
            spare = range(_SPARE + len(values) // 2)
            editor.pad(site, (_value(record, site, most, source) for _ in spare))
        else:
            editor.redraw(site)


def _value(record: Record, site: str, most: dict[str, int], source: random.Random) -> int:
    low, high = record.lows[site][-1], record.highs[site][-1]
    high = max(low, min(high, most.get(site, high)))
    kind = source.random()
    if kind < 0.15 or high - low < 4:
        return source.randint(low, high)
    known = source.choice(record.values[site if kind < 0.5 else source.choice(record.order)])
    step = source.choice((-2, -1, 1, 2)) if source.random() < 0.4 else 0
    return min(max(known + step, low), high)
