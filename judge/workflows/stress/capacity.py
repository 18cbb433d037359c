"""Measures how high each variable can go before the reference is slow.

One variable's room depends on the others, so the result is a few boxes: one in which all rise
together, and one for each variable that this holds down, in which that rises first.

The probes are the same for every search, and their result is kept in the cache. So although it
comes from timing, a seed gives the same tests each time.
"""

from __future__ import annotations

import contextlib
import math
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from judge.engine.built_problem import BuiltProblem
from judge.engine.jury import reference
from judge.engine.jury.generator import regenerate
from judge.engine.problem_programs import spec
from judge.inputs.draws.request import Ceilings, Dimension, Request
from judge.inputs.edits import counts
from judge.programs.cache import digest
from judge.workflows.context import Context

# Close together where a factorial or an exponential begins to tell.
_RUNGS = (
    *(*range(10), 11, 13, 15, 17, 19, 22, 25, 30, 40, 50, 70, 100, 140, 200, 300, 500, 1000),
    *(2000, 5000, 10**4, 3 * 10**4, 10**5, 3 * 10**5, 10**6, 3 * 10**6),
    *(10**power for power in (7, 8, 9, 10, 12, 14, 16, 18)),
)
_LONGEST_STRIDE = 4  # rungs, while the time does not grow
_QUICK = 0.002  # seconds beyond the smallest input's, which most tests must keep within
_SLOW, _LONGEST = 0.08, 0.3  # no box is stretched once it takes the first, or to take the second
_EFFORT = 2.5  # seconds for each of the two measurements
_SLOW_START = 0.03  # seconds for the smallest input, from which there is no time to measure
_MOST_BOXES = 5
# A generator's draws are slow to record.
_LONGEST_DRAWN, _MOST_DRAWS, _MOST_SITES = 200, 1500, 12
_FRACTION = (1 << 53) - 1  # the bound of `random()`, which is no number of the input


class Box(NamedTuple):
    """Inputs that the reference can answer."""

    ceilings: Ceilings  # a variable that is left out is free
    leaders: Sequence[str]  # those that rose first
    seconds: float  # with everything at its ceiling
    length: int  # of that input


class _OutOfTime(Exception):
    pass


def dimensions(built: BuiltProblem, request: Request) -> dict[str, Dimension]:
    """By stream."""
    if not built.generator:
        return spec(built, built.subtask(request.subtask)).dimensions
    request = request._replace(size=3, small_draws=True, record=True)
    if not (small := regenerate(built, request)) or not (record := small.record):
        return {}
    ends = {site: record.ends(site) for site in record.sites[:_MOST_SITES]}
    sites = [site for site, (low, high) in ends.items() if high != _FRACTION and high - low > 1]
    found = counts.find(record, sites, 2, lambda s: regenerate(built, request._replace(replay=s)))
    sizes = {count.site for count in found}

    def dimension(site: str) -> Dimension:
        if site not in sizes:  # its range may grow with a size
            return Dimension("value", max(_LONGEST_DRAWN, *map(abs, ends[site])))
        return Dimension("size", _LONGEST_DRAWN)

    return {site: dimension(site) for site in sites}


class Capacity(NamedTuple):
    dimensions: dict[str, Dimension]
    boxes: list[Box]  # none if nothing need be held down
    is_whole: bool = True  # the search's deadline did not cut it short


def measure(context: Context, built: BuiltProblem, request: Request, deadline: float) -> Capacity:
    """The boxes in which it is quick. `request` gives the subtask and the arguments."""
    return _remembered(context, _quick_boxes, built, request, None, deadline)


def stretch(
    context: Context, built: BuiltProblem, request: Request, quick: Capacity, deadline: float
) -> Capacity:
    """Larger boxes, up to what it can answer at all."""
    return _remembered(context, _stretched_boxes, built, request, quick, deadline)


def _remembered(
    context: Context,
    job: Callable[..., Capacity],
    built: BuiltProblem,
    request: Request,
    known: Capacity | None,
    deadline: float,
) -> Capacity:
    request = Request(1, args=request.args, subtask=request.subtask)
    programs = [one and one.key for one in (built.reference, built.generator, built.interactor)]
    maker = built.description, built.subtask(request.subtask)
    key = digest("capacity", programs, maker, known and known.boxes)
    if facts := context.cache.recall(key):
        named = {name: Dimension(*one) for name, one in facts["dimensions"].items()}
        return Capacity(named, [Box(*box) for box in facts["boxes"]])
    halfway = (time.time() + deadline) / 2
    found = context.executor.call(job, built, request, known, halfway)
    if found.is_whole:
        with contextlib.suppress(OSError):
            context.cache.remember(key, {"dimensions": found.dimensions, "boxes": found.boxes})
    return found


def _quick_boxes(built: BuiltProblem, request: Request, _: None, deadline: float) -> Capacity:
    probes, boxes = _Probes(built, request, dimensions(built, request), deadline), list[Box]()
    named = probes.dimensions
    with contextlib.suppress(_OutOfTime):
        probes.warm_up()
        together = [name for name in named if named[name].role != "cases"]
        highest = probes.floor | {name: named[name].top for name in together}
        if not together or probes.cost(highest, 5 * _QUICK) <= 5 * _QUICK:
            return Capacity(named, [])
        first = probes.box(together, set())
        if first.ceilings.keys().isdisjoint(together):
            return Capacity(named, [])
        boxes.append(first)
        held = [name for name in together if name in first.ceilings]
        cases = [name for name in named if name not in together]
        for name in [*(held if len(together) > 1 else ()), *cases]:
            if len(boxes) < _MOST_BOXES and all(name in box.ceilings for box in boxes):
                box = probes.box([name], named.keys() - first.ceilings.keys())
                if box.ceilings.get(name, math.inf) > 1.25 * first.ceilings[name] + 1:
                    boxes.append(box)
    return Capacity(named, boxes, time.time() < deadline)


def _stretched_boxes(
    built: BuiltProblem, request: Request, quick: Capacity, deadline: float
) -> Capacity:
    probes, boxes = _Probes(built, request, quick.dimensions, deadline), list[Box]()
    named = quick.dimensions
    with contextlib.suppress(_OutOfTime):
        probes.warm_up()
        for box in quick.boxes:
            leaders = [name for name in box.leaders if named[name].role != "cases"]
            at, seconds = {name: box.ceilings.get(name, named[name].top) for name in named}, 0.0
            while seconds < _SLOW and (higher := probes.raised(at, leaders, 1)) != at:
                at, seconds = higher, probes.cost(higher, _LONGEST, repeats=False)
                if seconds <= _LONGEST:
                    boxes.append(probes.boxed(at, leaders, seconds))
    return Capacity(named, boxes, time.time() < deadline)


class _Probes:
    """Times the reference on inputs that are at given ceilings."""

    def __init__(
        self, built: BuiltProblem, request: Request, named: dict[str, Dimension], deadline: float
    ) -> None:
        self.built, self.dimensions, self.deadline = built, named, deadline
        self.request = request._replace(size=3, small_draws=bool(built.generator))
        self.floor = dict.fromkeys(named, 1)
        self._least = self._start = self._effort = 0.0
        self._known: dict[bytes, tuple[float, float]] = {}  # seconds, and the limit that it had

    def warm_up(self) -> None:
        """Finds what the smallest input takes."""
        text, runs = self._input(dict.fromkeys(self.dimensions, 0), 1), list[tuple[float, float]]()
        while text is not None and len(runs) < 4:
            began = time.monotonic()
            cpu = reference.seconds_on(self.built, text, _LONGEST + 0.2)
            if cpu is None or cpu == math.inf or time.time() > self.deadline:
                raise _OutOfTime
            runs.append((cpu, time.monotonic() - began))
            if len(runs) > 1 and min(map(min, runs)) > _SLOW_START:
                raise _OutOfTime
        if runs:
            self._least, self._start = min(cpu for cpu, _ in runs), min(map(min, runs))

    def box(self, leaders: list[str], free: set[str]) -> Box:
        """The others follow as far as costs little. Those in `free` may well reach their tops."""
        named, quick = self.dimensions, _QUICK + self._start
        start = self.floor | dict.fromkeys(leaders, 0)
        at, seconds = self._climb(start, 0.0, leaders, quick)[-1]
        for name in sorted(
            named, key=lambda one: ("value", "size", "cases").index(named[one].role)
        ):
            # A variable that costs only its logarithm, or its reading, is not held down for that.
            ample, scant = (
                min(4 * seconds + quick, 8 * quick),
                min(1.5 * seconds, 4 * quick) + quick,
            )
            top = at | {name: named[name].top}
            if name in free and (cost := self.cost(top, ample)) <= ample:
                at, seconds = top, cost
                continue
            steps = self._climb(at, seconds, [name], ample)
            if steps[-1][0] != top:
                steps = [steps[0], *(step for step in steps if step[1] <= scant)]
            at, seconds = steps[-1]
        return self.boxed(at, leaders, seconds)

    def boxed(self, at: Ceilings, leaders: list[str], seconds: float) -> Box:
        """The number of cases multiplies all else, so it is never free."""
        named = self.dimensions
        held = {n: c for n, c in at.items() if c < named[n].top or named[n].role == "cases"}
        return Box(held, leaders, seconds, len(self._input(at, 1) or b""))

    def raised(self, at: Ceilings, names: list[str], rungs: int) -> Ceilings:
        def higher(name: str) -> int:
            top = self.dimensions[name].top
            above = [rung for rung in _RUNGS if at[name] < rung < top]
            return above[rungs - 1] if len(above) >= rungs else top

        return at | {name: higher(name) for name in names}

    def _climb(
        self, at: Ceilings, seconds: float, names: list[str], most: float
    ) -> list[tuple[Ceilings, float]]:
        """Where it began, and each step that took `most` seconds or less."""
        steps, stride, longest = [(at, seconds)], 1, _LONGEST_STRIDE
        while (higher := self.raised(at, names, stride)) != at:
            cost = self.cost(higher, most)
            if cost <= most:
                is_flat = cost < 1.3 * seconds + _QUICK / 10
                at, seconds, stride = higher, cost, min(2 * stride, longest) if is_flat else 1
                steps.append((at, seconds))
            elif stride == 1:
                break
            else:
                stride = longest = 1
        return steps

    def cost(self, at: Ceilings, most: float, repeats: bool = True) -> float:
        """Some brute forces are slowest with a value at its top, and some with it halfway."""
        seconds = 0.0
        for reach in (1, 0.5):
            text = self._input(at, reach)
            if text is None:
                return math.inf
            seconds = max(seconds, self._seconds(text, most, repeats))
            if seconds > min(most, _SLOW / 4):
                break
        return seconds

    def _input(self, at: Ceilings, reach: float) -> bytes | None:
        made = regenerate(self.built, self.request._replace(ceilings=at, reach=reach))
        is_long = made and made.record and len(made.record.order) > _MOST_DRAWS
        return None if is_long or not made else made.text

    def _seconds(self, text: bytes, most: float, repeats: bool) -> float:
        """A crash tells nothing: it may be how the reference refuses an input."""
        seconds, limit = self._known.get(text, (math.inf, 0.0))
        if seconds < math.inf or limit >= most:
            return seconds
        # To end a run costs a new process, so it is left to finish if that is not far off.
        limit = max(most, min(5 * most, _SLOW))
        for _ in range(1 + repeats):
            if self._effort > _EFFORT or time.time() > self.deadline:
                raise _OutOfTime
            cpu = reference.seconds_on(self.built, text, self._least + limit) or 0.0
            seconds = min(seconds, max(cpu - self._least, 0.0))
            self._effort += self._start + min(seconds, limit)
            if not most < seconds < 3 * most:  # otherwise it may have been the machine's doing
                break
        self._known[text] = seconds, limit
        return seconds
