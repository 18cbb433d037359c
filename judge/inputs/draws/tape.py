"""Records the random choices of a generator, and replays edited ones.

Choices are kept in one stream for each place in the code that draws them, so that shortening one
list does not shift the values of the next. A replayed value is clamped into the range that the
generator asks for: whatever the edit, the generator could have made the result, though perhaps
only with a chance that its author took for none.

hook.py also loads this file into generator scripts. There it runs under the script's own Python, so
it uses only the standard library of 3.8 and PyPy.
"""

from __future__ import annotations

import random
import sys
from collections.abc import Sequence, Set
from itertools import islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, MutableSequence
    from types import FrameType
    from typing import Any, Union

    Streams = dict[str, list[int]]
    Bound = Union[int, list[int]]  # noqa: UP007

# A script reads what to replay from standard input. It ends by printing this mark, the length of
# its record in eight bytes, and the record.
RECORD_MARK = b"\0judge record\0"
FORMAT = 2  # of marshal: every Python reads it

_Plain = random.Random
_FRACTION = 1 << 53
_GRACE = 50  # simplest values after a stream's end; then random ones, so that retry loops end
_MOST_SMALL_DRAWS = 1000  # likewise
_REMEMBERED_DRAWS = 20_000  # after each seeding
_FRAMES = 3  # so that draws through a helper function still tell their callers apart


def simplest(low: int, high: int) -> int:
    return low if low > 0 else high if high < 0 else 0


def held_range(low: int, high: int, ceiling: int) -> tuple[int, int]:
    middle = simplest(low, high)
    return max(low, middle - ceiling), min(high, middle + ceiling)


def reaching(low: int, high: int, reach: float) -> int:
    """The value that is this part of the way from the simplest to the furthest."""
    middle, furthest = simplest(low, high), high if high >= -low else low
    return middle + (furthest - middle) * int(100 * reach) // 100


class Tape:
    def __init__(
        self,
        replay: Streams | None = None,
        ceilings: dict[str, int] | None = None,
        reach: float = 0,
        outermost: bool = False,
    ) -> None:
        """The first three are as in `Request`."""
        self.replay, self.ceilings, self.reach = replay or {}, ceilings or {}, reach
        self.values: Streams = {}
        self.lows: Streams = {}
        self.highs: Streams = {}
        self.order: list[str] = []
        # By the state that a source began in: each draw's fresh values, and what was given instead.
        self.histories: dict[int, list[tuple[object, list[int]]]] = {}
        self._places: dict[tuple[int, int], str] = {}
        # A generator function is called by whoever makes its tape; a script, by nobody.
        self._caller = 0 if outermost else id(sys._getframe(1))

    def upcoming(self, site: str, count: int, endless: bool = False) -> list[int] | None:
        """The values to replay next, not yet clamped; None where fresh ones should be drawn."""
        stream = self.replay.get(site)
        at = len(self.values.get(site, ()))
        if stream is None or (at > len(stream) + _GRACE and not endless):
            return None
        values = stream[at : at + count]
        return values + [0] * (count - len(values))

    def held(self, site: str, low: int, high: int, source: random.Random) -> int | None:
        """A fresh value under the site's ceiling, if it has one."""
        if site not in self.ceilings or len(self.order) >= 2 * _MOST_SMALL_DRAWS:
            return None
        low, high = held_range(low, high, self.ceilings[site])
        if self.reach and site not in self.values:
            return reaching(low, high, self.reach)
        return _Plain.randrange(source, low, high + 1)

    def note(self, site: str, values: list[int], low: Bound, high: Bound) -> None:
        count = len(values)
        self.values.setdefault(site, []).extend(values)
        self.lows.setdefault(site, []).extend([low] * count if isinstance(low, int) else low)
        self.highs.setdefault(site, []).extend([high] * count if isinstance(high, int) else high)
        self.order.extend([site] * count)

    def site(self, skip: Sequence[str] = ()) -> str:
        """The place in the generator that is drawing; frames of the files in `skip` are not it."""
        frame: FrameType | None = sys._getframe(1)
        ours = (simplest.__code__.co_filename, _Plain.choice.__code__.co_filename, *skip)
        parts: list[str] = []
        while frame and id(frame) != self._caller and len(parts) < _FRAMES:
            code = frame.f_code
            if code.co_filename not in ours:
                key = (id(code), frame.f_lasti)
                if key not in self._places:
                    # The offset of a call changes as Python specialises it; its columns do not.
                    place: object = frame.f_lasti
                    if hasattr(code, "co_positions"):
                        place = next(islice(code.co_positions(), frame.f_lasti // 2, None))[2:]
                    self._places[key] = f"{frame.f_lineno}:{place}"
                parts.append(self._places[key])
                if code.co_name == "<module>":
                    break
            frame = frame.f_back
        return " ".join(parts)


class SmallRandom(_Plain):
    """Can keep integers near zero, which makes small tests from a generator of large ones."""

    radius: int | None = None  # around the value of a range that is nearest to zero
    _small_draws = 0

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        if self.radius is not None and self._small_draws < _MOST_SMALL_DRAWS and step == 1:
            low, end = (0, start) if stop is None else (start, stop)
            if isinstance(low, int) and isinstance(end, int) and low < end:
                self._small_draws += 1
                middle = simplest(low, end - 1)
                start, stop = max(low, middle - self.radius), min(end, middle + self.radius + 1)
        if stop is None:
            return _Plain.randrange(self, start)
        return _Plain.randrange(self, start, stop, step)

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b + 1)


class Recorder(_Plain):
    """Gives what `source` would, and notes it on `tape`; or gives what `tape` replays."""

    source: random.Random
    tape: Tape
    _history: list[tuple[object, list[int]]] | None = None
    _position = 0

    def seed(self, *args: Any, **options: Any) -> None:  # type: ignore[override,unused-ignore]
        self.source.seed(*args, **options)
        self.gauss_next = None
        self.mark_state()

    def getstate(self) -> Any:
        self.mark_state()
        return (*self.source.getstate()[:2], self.gauss_next)

    def setstate(self, state: Any) -> None:
        self.source.setstate(state)
        self.gauss_next = state[2]
        self.mark_state()

    def mark_state(self) -> None:
        """From here on, draws repeat those of any source that was in this state before."""
        self._history = self.tape.histories.setdefault(hash(self.source.getstate()[1]), [])
        self._position = 0

    def _drawn(
        self, fresh: list[int], low: int, high: int, mend: Callable[[list[int]], list[int]]
    ) -> list[int]:
        """`mend` makes replayed values fit. A repeated draw is not noted, so it has no edits of
        its own."""
        history, draw = self._history, (fresh, low, high)
        if history is not None and self._position < len(history):
            earlier, values = history[self._position]
            if earlier == draw:
                self._position += 1
                return values
            history = self._history = None
        site = self.tape.site()
        replayed = self.tape.upcoming(site, len(fresh))
        values = fresh if replayed is None else mend(replayed)
        self.tape.note(site, values, low, high)
        if history is not None and len(history) < _REMEMBERED_DRAWS:
            history.append((draw, values))
            self._position += 1
        else:
            self._history = None
        return values

    def _one(self, fresh: int, low: int, high: int) -> int:
        return self._drawn([fresh], low, high, lambda values: _clamped(values, low, high))[0]

    def random(self) -> float:
        return self._one(int(self.source.random() * _FRACTION), 0, _FRACTION - 1) / _FRACTION

    def getrandbits(self, k: int) -> int:
        return self._one(self.source.getrandbits(k), 0, (1 << k) - 1)

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        fresh = self.source.randrange(start, stop, step)
        low, end, step = (0, int(start), 1) if stop is None else (int(start), int(stop), int(step))
        if step == 1:
            tape = self.tape
            held = tape.held(tape.site(), low, end - 1, self.source) if tape.ceilings else None
            return self._one(fresh if held is None else held, low, end - 1)
        last = (end - low - (1 if step > 0 else -1)) // step
        return low + step * self._one((fresh - low) // step, 0, last)

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b + 1)

    def choice(self, seq: Any) -> Any:
        return seq[self._one(self.source.choice(range(len(seq))), 0, len(seq) - 1)]

    def choices(
        self, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1
    ) -> Any:
        size = len(population)
        weights = weights if weights is None or isinstance(weights, int) else list(weights)
        fresh = self.source.choices(range(size), weights, cum_weights=cum_weights, k=k)

        def possible(picks: list[int]) -> list[int]:
            picks, chances = _clamped(picks, 0, size - 1), weights
            if cum_weights is not None:
                chances = [b - a for a, b in zip([0, *cum_weights], cum_weights)]
            if chances is None:
                return picks
            first = next(i for i in range(size) if chances[i] > 0)
            return [pick if chances[pick] > 0 else first for pick in picks]

        return [population[pick] for pick in self._drawn(fresh, 0, size - 1, possible)]

    def shuffle(self, x: MutableSequence[Any], *older: Any, **named: Any) -> None:  # type: ignore[override,unused-ignore]
        # One sort key an element: deleting some keeps the order of the rest.
        order = list(range(len(x)))
        self.source.shuffle(order, *older, **named)
        keys = self._drawn(_order(order), 0, len(x) - 1, lambda keys: _order(_order(keys)))
        items = [x[index] for index in _order(keys)]
        for index, item in enumerate(items):
            x[index] = item

    def sample(self, population: Any, k: int, *, counts: Any = None) -> Any:
        if isinstance(population, Set) and sys.version_info[:2] < (3, 11):
            population = tuple(population)
        if not isinstance(population, Sequence):
            return self.source.sample(population, k)  # for Python's own error
        if counts is not None:
            population = [item for item, count in zip(population, counts) for _ in range(count)]
        last = len(population) - 1

        def different(picks: list[int]) -> list[int]:
            return all_different(_clamped(picks, 0, last), 0, last)

        picks = self._drawn(self.source.sample(range(last + 1), k), 0, last, different)
        return [population[pick] for pick in picks]


def _clamped(values: list[int], low: int, high: int) -> list[int]:
    return [low if value < low else high if value > high else value for value in values]


def _order(keys: list[int]) -> list[int]:
    """The positions from the least key to the greatest: of a permutation, its inverse."""
    return sorted(range(len(keys)), key=keys.__getitem__)


def all_different(values: list[int], low: int, high: int) -> list[int]:
    """Moves each repeat to the next free value, wrapping around. There must be enough."""
    first: dict[int, int] = {}
    repeats = [at for at, value in enumerate(values) if first.setdefault(value, at) != at]
    result, free, wrapped = list(values), low, False
    for at in sorted(repeats, key=values.__getitem__):
        if not wrapped and free < values[at]:
            free = values[at]
        while free in first or free > high:
            free, wrapped = (low, True) if free > high else (free + 1, wrapped)
        result[at], first[free] = free, at
    return result
