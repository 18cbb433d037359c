"""Runs a program both quickly and cold: at first, and for a steady share of the time after."""

import time
from collections.abc import Callable
from typing import NamedTuple, TypeVar

Run = TypeVar("Run")

_FIRST_AUDITS = 2  # in each worker
_SHARE = 1 / 40  # of the time, for each program
_LONG_RUN = 0.6  # seconds; running it twice would cost more than quick starts save


class Observation(NamedTuple):
    result: object  # equal for runs that agree; None if it broke a limit, which tells nothing
    cpu: float
    memory: int


class Audit:
    """Of one program, started in one way."""

    def __init__(self) -> None:
        self.start_cpu, self.start_memory = 0.0, 0  # what a cold run uses beyond a quick one
        self._count, self._next_time = 0, 0.0

    @property
    def is_due(self) -> bool:
        return self._count < _FIRST_AUDITS or time.monotonic() > self._next_time

    def run_both(
        self,
        cold: Callable[[], Run],
        quick: Callable[[], Run],
        observe: Callable[[Run], Observation],
    ) -> tuple[Run, bool]:
        """The cold run, and whether a quick one differs from it."""
        began = time.monotonic()
        run = cold()
        expected = observe(run)
        if expected.result is None or expected.cpu > _LONG_RUN:
            return run, False
        self._next_time = began + (time.monotonic() - began) / _SHARE
        seen = observe(quick())
        if seen.result is None:
            return run, False
        self._count += 1
        weight = 1 / min(self._count, 4)
        self.start_cpu += weight * (max(0.0, expected.cpu - seen.cpu) - self.start_cpu)
        self.start_memory = expected.memory - seen.memory
        if seen.result == expected.result:
            return run, False
        # A program that draws its output at random differs from itself too.
        return run, observe(cold()).result == expected.result
