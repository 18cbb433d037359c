"""What can be learnt of a program while it runs and once it has ended, on any system."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

_PATIENCE = 10  # looks


class Ending(NamedTuple):
    """A starter's report."""

    status: int  # as in `Usage`
    cpu: float
    wall: float
    peak: int
    failure: str = ""  # why it did not start


class Activity(NamedTuple):
    """What a tree's threads are doing."""

    running: bool = False  # or waiting for a core or the disk
    piped: bool = False  # certainly blocked on a pipe
    polling: bool = False  # perhaps waiting for one
    napping: bool = False  # will wake by itself

    @property
    def waits_for_partner(self) -> bool:
        return self.piped or self.polling


RUNNING = Activity(running=True)


class Tree(Protocol):
    """A program's processes."""

    cpu: float
    peak: int
    young: float  # until this age, the report tells all about a lone process

    def pids(self) -> list[int]: ...

    def measure(self, pids: list[int], memory_limit: int = 0) -> None: ...

    def activity(self, pids: list[int]) -> Activity: ...

    def traffic(self) -> tuple[int, int]:
        """Bytes read and written so far, where the system tells."""


class Stillness:
    """Guesses activity from CPU time, where the states of threads cannot be seen."""

    def __init__(self, idle_time: Callable[[], float]) -> None:
        """`idle_time` tells how long the machine's cores have had nothing to do."""
        self._idle_time = idle_time
        self._cpu = self._idle = -1.0
        self._unsure = 0

    def activity(self, cpu: float) -> Activity:
        idle = self._idle_time()
        advanced, had_room = cpu > self._cpu, idle > self._idle
        self._cpu, self._idle = cpu, idle
        # While no core is free it may be waiting for one, so only a part of that time counts.
        self._unsure = 0 if advanced or had_room else (self._unsure + 1) % _PATIENCE
        return RUNNING if advanced or self._unsure else Activity(polling=True)
