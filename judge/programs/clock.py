"""Gives a generator a clock that follows its seed, by process/clock.c."""

import functools
import os
import sys
from pathlib import Path

from judge.process import command
from judge.programs import helpers, toolchain
from judge.programs.cache import Cache

SOURCES = [Path(command.__file__).with_name(name) for name in ("clock.c", "clock.h")]


@functools.cache
def seeded(family: str, cache: Cache) -> tuple[str, ...]:
    """For `Command.clock`; empty on a system where that cannot be done."""
    if sys.platform != "linux" or os.uname().machine != "x86_64":
        return ()
    for linking in (["-static"], []):
        step: list[str | Path] = ["-O1", *linking, SOURCES[0], "-o", "clock"]
        if folder := helpers.built(cache, toolchain.c_compiler(), SOURCES, step):
            # A runtime with threads of its own times their waits by the steady clock.
            return str(folder / "clock"), "all" if family in ("c", "rust") else "calendar"
    return ()
