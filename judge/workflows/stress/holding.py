"""Holds down the variables that make the reference slow, and only those."""

from __future__ import annotations

import bisect
import itertools
import random
from collections.abc import Sequence

from judge.engine.built_problem import BuiltProblem
from judge.engine.problem_programs import spec
from judge.inputs.draws.request import Ceilings, Record, Request
from judge.inputs.draws.tape import simplest
from judge.model.results import Held
from judge.workflows.stress.capacity import Box, Capacity

_STRETCH_SECONDS = 0.001  # that each test puts by for the boxes in which the reference is slow
_MOST_STRETCHED = 0.02  # of the tests, for one such box
_LARGE = 200  # a size
# These shares are not held, as the solution's limits must be tested whatever the reference bears.
_FREE_IF_LARGE, _FREE_IF_SMALL = 1 / 4, 1 / 32
_LONG_INPUT = 5000  # bytes, from which a reference may be slow only for having so much to read
_FEW_INPUTS_BITS = 20


class Holding:
    def __init__(self, built: BuiltProblem, quick: Capacity, stretched: Sequence[Box] = ()) -> None:
        self.quick, self.stretched = quick, stretched
        self._of_generator, self._is_filter = bool(built.generator), built.filter == built.reference
        self._is_few = not built.generator and spec(built).space_bits <= _FEW_INPUTS_BITS
        self._roles = {name: one.role for name, one in quick.dimensions.items()}
        self._holds_values = any(self._roles[n] == "value" for n in quick.boxes[0].ceilings)
        chances = (_STRETCH_SECONDS / len(stretched) / max(b.seconds, 1e-3) for b in stretched)
        self._chances = list(itertools.accumulate(min(c, _MOST_STRETCHED) for c in chances))

    @property
    def is_whole_story(self) -> bool:
        """Whether the reference is not worth asking about inputs that are not held."""
        boxes = [*self.quick.boxes, *self.stretched]
        if self._of_generator or self._is_few or any(not self._held(box) for box in boxes):
            return False
        first = [box for box in boxes if box.leaders == boxes[0].leaders]
        return self._holds_values or any(self._is_short(box) for box in first[-1:])

    def _is_short(self, box: Box) -> bool:
        sizes = (box.ceilings[name] for name in self._held(box))
        return box.length < _LONG_INPUT or min(sizes) < _LARGE

    def _held(self, box: Box) -> list[str]:
        return [name for name in box.ceilings if self._roles[name] != "cases"]

    @property
    def summary(self) -> tuple[Held, ...]:
        """The highest ceiling of each variable that is never free."""
        boxes, named = [*self.quick.boxes, *self.stretched], self.quick.dimensions
        return tuple(
            Held(named[name].title, named[name].least + max(box.ceilings[name] for box in boxes))
            for name in self._held(boxes[0])
            if named[name].title and all(name in box.ceilings for box in boxes)
        )

    def seconds_for(self, record: Record) -> float | None:
        """What the reference may take beyond a quick test; None if the input is in no box."""
        if any(_is_within(box, record) for box in self.quick.boxes):
            return 0.0
        return min((box.seconds for box in self.stretched if _is_within(box, record)), default=None)

    def applied(self, requests: list[Request]) -> list[Request]:
        source = random.Random(requests[0].seed)
        planned = [self.one(request, source) for request in requests]
        roomy = [box for box in self.quick.boxes if self._has_free_size(box)]
        largest = [one for one in requests if one.size is None and not self._of_generator]
        for at, request in enumerate(largest if roomy else (), 1):  # each is also tried held
            planned[-at] = request._replace(ceilings=source.choice(roomy).ceilings, unheld=False)
        return planned

    def _has_free_size(self, box: Box) -> bool:
        return any(role == "size" and n not in box.ceilings for n, role in self._roles.items())

    def one(self, request: Request, source: random.Random) -> Request:
        size = request.size
        if size is None or (self._of_generator and not request.small_draws):
            return request._replace(unheld=True)
        if not (self._of_generator or self._is_filter or self._is_few):
            free = _FREE_IF_LARGE if size >= _LARGE else _FREE_IF_SMALL * self._holds_values
            if source.random() < free:
                return request._replace(unheld=True)
        at = bisect.bisect(self._chances, source.random())
        if at < len(self.stretched):
            box = self.stretched[at]
            sizes = (n for n in box.leaders if self._roles[n] == "size")
            size = max([size, *(box.ceilings.get(n, self.quick.dimensions[n].top) for n in sizes)])
            # A value that leads must be drawn from all its range, as it is only from here on.
            request = request._replace(size=max(size, 13))
        else:
            box = self._quick_box(size, source)
        return request._replace(ceilings=self._ceilings(box, request, source))

    def _quick_box(self, size: int, source: random.Random) -> Box:
        """Mostly the first; and never one that makes room for a size which needs none."""
        first, *others = self.quick.boxes
        if others and source.random() < 0.5:
            box = source.choice(others)
            (leader,) = box.leaders
            if self._roles[leader] == "value" or first.ceilings[leader] < size:
                return box
        return first

    def _ceilings(self, box: Box, request: Request, source: random.Random) -> Ceilings | None:
        size, ceilings = request.size or 0, box.ceilings
        if not self._of_generator:
            binds = self._holds_values or any(ceilings[name] < size for name in self._held(box))
            return ceilings if binds else None
        # Its small draws keep every value small, which half of these tests undo.
        are_small, named = source.random() < 0.5, self.quick.dimensions
        if are_small and all(ceiling >= size for ceiling in ceilings.values()):
            return None
        tops = {name: ceilings.get(name, one.top) for name, one in named.items()}
        return {
            name: min(top, size) if are_small or self._roles[name] == "size" else top
            for name, top in tops.items()
        }


def _is_within(box: Box, record: Record) -> bool:
    return all(
        abs(value - simplest(low, high)) <= ceiling
        for name, ceiling in box.ceilings.items()
        if name in record.values
        for value, low, high in zip(record.values[name], record.lows[name], record.highs[name])
    )
