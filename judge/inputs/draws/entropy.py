"""Stands in for what a generator script seeds itself from: the clock, its process id and the
system's random bytes. All follow from the test's seed, so whatever is computed from them does too.

hook.py loads this file into the script, so it uses only the standard library of 3.8 and PyPy.
"""

from __future__ import annotations

import datetime
import os
import random
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_Plain = random.Random
_real_clock, _real_pid, _real_kill = time.monotonic, os.getpid, os.kill
_STANDARD_LIBRARY = os.path.dirname(random.__file__) + os.sep
_NO_SUCH_PID = 1 << 23  # above any that a system gives out


class _Test:
    seed = seeds_taken = clock_readings = 0
    first_reading = 0.0


def start(seed: int) -> None:
    _Test.seed, _Test.seeds_taken, _Test.clock_readings = seed, 0, 0


def fresh_seed() -> int:
    _Test.seeds_taken += 1
    return (_Test.seed << 32) + _Test.seeds_taken


def _microseconds() -> int:
    """Each reading is one later. Whole seconds pass as they really do, so that waiting ends."""
    if not _Test.clock_readings:
        _Test.first_reading = _real_clock()
    _Test.clock_readings += 1
    # Below 2^32, which is the most that numpy takes as a seed.
    seconds = 10**9 + _Test.seed % (1 << 31) + int(_real_clock() - _Test.first_reading)
    return seconds * 10**6 + _Test.seed * 7919 % 500_000 + _Test.clock_readings


def _pid() -> int:
    """Unrelated to the clock, or `time ^ pid` would be the same for many seeds."""
    return _NO_SUCH_PID + _Plain(_Test.seed).getrandbits(30)


def _kill(pid: int, signal: int) -> None:
    _real_kill(_real_pid() if pid == _pid() else pid, signal)


def _urandom(size: int) -> bytes:
    return _Plain(fresh_seed()).getrandbits(8 * size + 8).to_bytes(size + 1, "big")[:size]


def _for_the_script(module: object, name: str, stand_in: Callable[[], object]) -> None:
    """Libraries keep the real one, for their time-outs and their children."""
    real = getattr(module, name)

    def either(*_: object) -> object:  # as a class's attribute, it is given `self`
        caller = sys._getframe(1).f_code.co_filename
        in_library = caller.startswith((_STANDARD_LIBRARY, "<frozen")) or "-packages" in caller
        return real() if in_library else stand_in()

    setattr(module, name, either)


class _Datetime(datetime.datetime):
    __slots__ = ()

    @classmethod
    def now(cls, tz: Any = None) -> Any:
        return cls.fromtimestamp(_microseconds() / 1e6, tz)

    @classmethod
    def today(cls) -> Any:
        return cls.now()

    @classmethod
    def utcnow(cls) -> Any:
        return cls.now(datetime.timezone.utc).replace(tzinfo=None)  # noqa: UP017


def install() -> None:
    for name in ("time", "monotonic", "perf_counter"):
        _for_the_script(time, name, lambda: _microseconds() / 1e6)
        _for_the_script(time, f"{name}_ns", lambda: _microseconds() * 1000)
    _for_the_script(os, "getpid", _pid)
    vars(os).update(kill=_kill, urandom=_urandom)
    _Datetime.__module__ = _Datetime.__name__ = _Datetime.__qualname__ = "datetime"
    vars(datetime).update(datetime=_Datetime)
