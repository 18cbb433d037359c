"""What is asked of a generator, and what comes back."""

from __future__ import annotations

import operator
from typing import NamedTuple

from judge.model.problem import Args

Streams = dict[str, list[int]]
Ceilings = dict[str, int]  # by stream: how far a fresh value may be from its range's simplest

FIRST_LARGEST = 40  # the index of the first stress test of the largest size
_FIRST_LONG = 35  # which shows whether the reference may be able to answer that one


class Request(NamedTuple):
    seed: int
    size: int | None = None  # how far counts may go above their least; None: the largest test
    args: Args = ()
    subtask: str | None = None
    small_draws: bool = False  # plain `randint` stays within `size`, as a script has no other size
    exact: bool = False  # every count is `size`, or as near to it as its bounds allow
    goal: int | None = None  # which of an input description's edge cases
    record: bool = False
    replay: Streams | None = None  # a stream that is left out is drawn afresh
    ceilings: Ceilings | None = None  # a generator has them only with `small_draws`
    reach: float = 0  # above 0, single values are not drawn, but go this part of the way to them
    unheld: bool = False  # it has no ceilings, although the reference needs some

    @property
    def origin(self) -> str:
        size = "max" if self.size is None else self.size
        return f"seed {self.seed}, size {size}" + (", held down" if self.ceilings else "")


class Record(NamedTuple):
    """Every choice with its range, by the place that drew it; and those places in order."""

    values: Streams
    lows: Streams
    highs: Streams
    order: list[str]

    @property
    def sites(self) -> list[str]:
        """The places that drew something."""
        return [site for site, values in self.values.items() if values]

    def ends(self, site: str) -> tuple[int, int]:
        return min(self.lows[site]), max(self.highs[site])

    def with_streams(self, other: Record, sites: list[str]) -> Record:
        """Those of `other` at these places, each with its ranges."""
        values, lows, highs = (
            ours | {site: theirs[site] for site in sites}
            for ours, theirs in zip(self[:3], other[:3])
        )
        return Record(values, lows, highs, self.order)

    def __reduce__(self) -> tuple[object, ...]:
        """Most streams have one range, and sending it for each value would triple the cost."""
        return Record, (self.values, _packed(self.lows), _packed(self.highs), self.order)


class _Repeated(NamedTuple):
    """Is unpickled as the list itself."""

    values: list[int]

    def __reduce__(self) -> tuple[object, ...]:
        return operator.mul, (self.values[:1], len(self.values))


def _packed(bounds: Streams) -> dict[str, list[int] | _Repeated]:
    return {
        site: _Repeated(each) if each == each[:1] * len(each) else each
        for site, each in bounds.items()
    }


class StreamKind(NamedTuple):
    """What a description knows of one of its streams."""

    most_as_count: int = 0  # if its values make the input longer: how far a small input takes them
    alphabet: str = ""


class Dimension(NamedTuple):
    """A stream that may be what makes a reference slow."""

    role: str  # "cases", "size" or "value"
    top: int  # a ceiling that is as good as none
    title: str = ""
    least: int = 0  # in magnitude


class GeneratedInput(NamedTuple):
    text: bytes
    record: Record | None = None


def size_for(index: int) -> int | None:
    """The size of a stress test: mostly small, growing, with the largest early and now and then."""
    if index == FIRST_LARGEST or (index % 128 == 90 and index > 128):
        return None
    if index < 12:
        return (index + 1) // 2
    if index == _FIRST_LONG:
        return 10_000
    if index % 32 == 23:
        return (100, 10_000, 2100, 300)[index // 32 % 4]
    if index % 32 == 9 and index > FIRST_LARGEST:
        return (50, 70, 100, 140, 200)[index // 32 % 5]
    if index % 8 == 5:
        return 11 + index * 7 % 30
    return 1 + index * 7 % 11


def test_seed(base: int, index: int) -> int:
    """Below 2^31, for generators that read it with `atoi`."""
    return (base * 1_000_003 + index) % ((1 << 31) - 1) + 1
