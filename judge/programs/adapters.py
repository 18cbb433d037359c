"""What C, C++ and Rust programs are linked with: the adapter of quickstart/, and the tracer."""

import functools
import os
import sys
from pathlib import Path

from judge.programs import clock, helpers, toolchain
from judge.programs.cache import Cache, digest

MARK = "JUDGE_RERUN=1"  # in the environment, it wakes the adapter of a native program
_FOLDER = Path(__file__).parent.with_name("quickstart")
_ADAPTER = [_FOLDER / "adapter.c", *sorted(_FOLDER.glob("*.h")), clock.SOURCES[1]]
_TRACER = Path(__file__).with_name("tracing") / "tracer.c"
# So that the compiler adds no call of libc.
_FLAGS = ("-O1", "-fPIC", "-ffreestanding", "-fno-stack-protector")


@functools.cache
def native_version() -> str:
    return digest(*map(Path.read_bytes, _ADAPTER), _FLAGS)


def native(cache: Cache) -> Path | None:
    """The folder of adapter.o and adapter.so; None on a system that the adapter does not know."""
    if sys.platform != "linux" or os.uname().machine != "x86_64":
        return None
    return helpers.built(
        cache,
        toolchain.c_compiler(),
        _ADAPTER,
        [*_FLAGS, "-c", _ADAPTER[0], "-o", "adapter.o"],
        ["-shared", "adapter.o", "-o", "adapter.so"],
    )


@functools.cache
def tracer_version() -> str:
    return digest(_TRACER.read_bytes(), _FLAGS)


def tracer(cache: Cache) -> Path | None:
    """The object that a traced build is linked with."""
    if not native(cache):
        return None
    step: list[str | Path] = [*_FLAGS, "-c", _TRACER, "-o", "tracer.o"]
    folder = helpers.built(cache, toolchain.c_compiler(), [_TRACER], step)
    return folder and folder / "tracer.o"
