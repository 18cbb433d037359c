"""The judge's own console, and Ctrl-C, which every process on a console hears."""

import contextlib
import ctypes
import io
import msvcrt
import os
import signal
import sys
from collections.abc import Iterator

from judge.process.windows import api, jobs

assert sys.platform == "win32"

_ESCAPE_SEQUENCES = 0x4


def prepare() -> None:
    """A console shows any letter whatever its code page. A file or a pipe gets UTF-8."""
    for stream in (sys.stdout, sys.stderr):
        if not isinstance(stream, io.TextIOWrapper):
            continue
        handle, mode = msvcrt.get_osfhandle(stream.fileno()), ctypes.c_ulong()
        if not api.GetConsoleMode(handle, ctypes.byref(mode)):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
        elif not api.SetConsoleMode(handle, mode.value | _ESCAPE_SEQUENCES):
            os.environ["NO_COLOR"] = "1"


@contextlib.contextmanager
def unheard() -> Iterator[None]:
    """A process that is started meanwhile never hears Ctrl-C."""
    api.SetConsoleCtrlHandler(None, True)
    try:
        yield
    finally:
        api.SetConsoleCtrlHandler(None, False)


def stand_apart() -> None:
    """For a worker: only the judge ends it, and all that it has started ends with it."""
    signal.signal(signal.SIGBREAK, lambda *_: None)
    jobs.Job().add(os.getpid())
