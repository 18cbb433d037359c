"""Guards calls of a problem's Python functions, which may hang or end the worker that runs them.

The worker notes what it is calling in a file, which the pool reads if the worker dies. Outside the
judge's own pool there is no such file, and nothing is guarded.
"""

from __future__ import annotations

import contextlib
import mmap
import os
import signal
import sys
import time

from judge.model.errors import ProblemError
from judge.model.files import shown
from judge.model.text import decoded

_NOTE_SIZE = 1024
_RUNNING, _HUNG = b"R", b"H"


class _State:
    note: mmap.mmap | None = None
    guard: Guard | None = None
    waiting = False
    context = ""


class working_on:
    """Names the test or seed in any `ProblemError`. The outermost name counts."""

    def __init__(self, context: str) -> None:
        self._context, self._outer = context, _State.context

    def __enter__(self) -> None:
        _State.context = self._outer or self._context

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, ProblemError):
            error.during(_State.context)
        _State.context = self._outer


def set_waiting(waiting: bool) -> None:
    """Time spent waiting for the solution is not the interactor's."""
    _State.waiting = waiting


class Guard:
    def __init__(self, role: str, path: object, seconds: float) -> None:
        self.text = os.fsencode(f"{role}\n{seconds:g}\n{_State.context}\n{path}")[: _NOTE_SIZE - 2]
        self.seconds = seconds  # that are left
        self.began = time.monotonic()

    def __enter__(self) -> None:
        if _State.note:
            _State.note[: len(self.text) + 2] = _RUNNING + self.text + b"\0"
            _State.guard, _State.waiting = self, False
            _arm()

    def __exit__(self, *_: object) -> None:
        if _State.note:
            _State.guard = None
            _arm()
            _State.note[0] = 0


def _arm() -> None:
    """Code that never lets the watching thread run again is ended by the kernel."""
    if sys.platform != "win32":
        guard = _State.guard
        signal.setitimer(signal.ITIMER_VIRTUAL, max(guard.seconds, 0) + 1 if guard else 0)


def start(root: str) -> None:
    _State.note = mmap.mmap(-1, _NOTE_SIZE)  # this one stays if the disk is full
    with contextlib.suppress(OSError), open(f"{root}/{os.getpid()}.note", "w+b", 0) as file:
        file.write(bytes(_NOTE_SIZE))
        _State.note = mmap.mmap(file.fileno(), _NOTE_SIZE)


def charge(seconds: float) -> bool:
    """Called now and then from another thread. Whether the guarded call is out of time."""
    guard = _State.guard
    if guard and not _State.waiting:
        # After a gap of over a second, the whole process was held up.
        guard.seconds -= max(0, min(seconds, time.monotonic() - guard.began, 1))
    if guard and guard.seconds < 0 and guard is _State.guard and _State.note:
        _State.note[:1] = _HUNG
        return True
    _arm()
    return False


def cause_of_death(root: str, pid: int, exit_code: int | None) -> tuple[ProblemError, bool]:
    """In the pool: why a worker died, and whether its job deserves another try."""
    note = b""
    with contextlib.suppress(OSError), open(f"{root}/{pid}.note", "rb") as file:
        note = file.read().partition(b"\0")[0]
    if not note:
        return ProblemError("a worker process of the judge died twice; is memory short?"), True
    role, seconds, context, path = decoded(note[1:]).split("\n", 3)
    timed_out = hasattr(signal, "SIGVTALRM") and exit_code == -signal.SIGVTALRM
    hung = note[:1] == _HUNG or timed_out
    what = "ended the process that it ran in"
    if hung:
        what = f"did not finish within {seconds} s (program_time_limit)"
    return ProblemError(f"the {role} {shown(path)} {what}").during(context), not hung
