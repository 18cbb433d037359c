"""Lists a problem's smallest inputs in order."""

from __future__ import annotations

import itertools
import time
from collections.abc import Iterator
from typing import NamedTuple

from judge.engine.built_problem import BuiltProblem
from judge.engine.jury.admission import admit, origin_of
from judge.engine.jury.generator import generate, regenerate
from judge.engine.problem_programs import spec
from judge.inputs.draws import odometer
from judge.inputs.draws.request import Record, Request, test_seed
from judge.inputs.draws.tape import held_range, simplest

_MOST_TRIES = 20_000  # in one shell, beyond what is wanted
_FRUITLESS_SHELLS = 40
_SEEDS = 300  # of a generator whose draws cannot be seen


class Listing(NamedTuple):
    inputs: list[bytes]
    has_gaps: bool = False  # they are only the smallest of some random ones
    stopped: str = ""  # why there are fewer than were wanted, unless there are no more


class Wanted(NamedTuple):
    most: int
    is_exact: bool  # otherwise it may be less, so as to end with a whole shell
    deadline: float


def smallest(built: BuiltProblem, request: Request, wanted: Wanted) -> Listing:
    """Shell by shell: first the inputs whose values are all at their least, then those in which
    some value is one more, and so on."""
    if not built.takes_size:
        return _of_seeds(built, request, wanted)
    request = request._replace(size=0, small_draws=bool(built.generator), record=True)
    first = generate(built, request).record
    if not first or not first.order:  # it takes its numbers from the seed, or from numpy
        return _of_seeds(built, request._replace(record=False), wanted)
    shells, radius, fruitless = _Shells(built, request, first, wanted.deadline), 0, 0
    found: list[_Entry] = []
    while len(found) < wanted.most and fruitless < _FRUITLESS_SHELLS:
        room = wanted.most - len(found)
        shell = list(itertools.islice(shells.within(radius), room + 1))
        if len(shell) > room and not wanted.is_exact and len(found) >= wanted.most // 4:
            break
        found += shell[:room]
        if shells.stopped or not shells.is_cut:
            break
        radius, fruitless = radius + 1 + radius // 40, 0 if shell else fruitless + 1
    if not found:  # as under a large sum, which no small values meet
        return _of_seeds(built, request._replace(record=False), wanted)
    stopped = "no more were found" if fruitless == _FRUITLESS_SHELLS else shells.stopped
    return Listing([entry.text for entry in sorted(found)], stopped=stopped)


class _Entry(NamedTuple):
    values: list[int]  # in the order of drawing, where sizes come before what they count
    text: bytes


class _Shells:
    def __init__(
        self, built: BuiltProblem, request: Request, first: Record, deadline: float
    ) -> None:
        self.built, self.request, self.first, self.deadline = built, request, first, deadline
        described = None if built.generator else spec(built, built.subtask(request.subtask))
        self.dimensions = described.dimensions if described else {}
        self.origins = described.origins if described else {}
        self.seen: set[bytes] = set()
        self._made: dict[str, odometer.Made] = {}
        self.is_cut = False  # the last radius left something out
        self.stopped = ""

    def within(self, radius: int) -> Iterator[_Entry]:
        """Those that are new."""
        self.is_cut, request, misses = False, self.request, 0

        def make(streams: dict[str, list[int]]) -> odometer.Made:
            if (key := repr(streams)) not in self._made:  # each shell goes through the inner ones
                self._made[key] = regenerate(self.built, request._replace(replay=streams))
            made = self._made[key]
            if not made or not made.record:
                return None
            return made._replace(record=self._narrowed(made.record, radius))

        for made in odometer.every(make, {site: [] for site in self.first.values}):
            misses += 1
            if time.time() > self.deadline or misses > _MOST_TRIES + len(self.seen) // 2:
                late = time.time() > self.deadline
                self.stopped = "the time ran out" if late else "no more were found"
                return
            if made and made.record and made.text not in self.seen:
                self.seen.add(made.text)
                admission = admit(self.built, made.text, "redrawn", request.subtask)
                # An input that the filter is too slow for is shown, with its time-out.
                if admission.basis or admission.undecided:
                    misses = 0
                    yield _Entry(
                        [v for each in made.record.values.values() for v in each], made.text
                    )

    def _narrowed(self, record: Record, radius: int) -> Record:
        lows, highs = {}, {}
        for site in record.values:
            wide = list(zip(record.lows[site], record.highs[site]))
            ends = [self._ends(site, low, high, radius) for low, high in wide]
            is_cases = site in self.dimensions and self.dimensions[site].role == "cases"
            if is_cases:
                ends = [(min(max(low, 1), high),) * 2 for low, high in wide]
            self.is_cut |= ends != wide and not is_cases
            lows[site], highs[site] = [low for low, _ in ends], [high for _, high in ends]
        return record._replace(lows=lows, highs=highs)

    def _ends(self, site: str, low: int, high: int, radius: int) -> tuple[int, int]:
        """In `l <= r`, r goes as high as l does, and no higher."""
        origin = self.origins.get(site, simplest(low, high))
        bottom, top = max(low, origin - radius), min(high, origin + radius)
        return (bottom, top) if bottom <= top else held_range(low, high, 0)


def _of_seeds(built: BuiltProblem, request: Request, wanted: Wanted) -> Listing:
    found = set()
    for number in range(max(_SEEDS, 3 * wanted.most)):
        one = request._replace(seed=test_seed(0, number), small_draws=False, size=number % 4)
        text = generate(built, one).text
        if text not in found and admit(built, text, origin_of(one), one.subtask).basis:
            found.add(text)
        if time.time() > wanted.deadline:
            break
    return Listing(sorted(found, key=_by_tokens)[: wanted.most], has_gaps=True)


def _by_tokens(text: bytes) -> tuple[int, list[tuple[int, bytes]]]:
    tokens = text.split()
    return len(tokens), [(len(token), token) for token in tokens]
