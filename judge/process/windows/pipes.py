"""Pipes that can be waited for beside a process: named ones, whose near end is overlapped."""

import _winapi
import contextlib
import io
import itertools
import math
import msvcrt
import os
import sys
import threading
import time
from collections.abc import Sequence
from typing import Any

assert sys.platform == "win32"

_CHUNK = 1 << 16
_OUTBOUND, _LOCAL_BYTES = 0x2, 0x8
_READ_ATTRIBUTES, _WRITE_ATTRIBUTES = 0x80, 0x100
_PREFIX = rf"\\.\pipe\judge-{os.getpid()}-{os.urandom(8).hex()}-"
_numbers = itertools.count()


class Signal:
    """A handle that Windows signals by itself, such as a process's when it ends."""

    def __init__(self, handle: int) -> None:
        self._handle = handle

    def fileno(self) -> int:
        return self._handle

    def awaited(self) -> int | None:
        """The handle to wait for; None if there is no need to wait."""
        return self._handle if _winapi.WaitForSingleObject(self._handle, 0) else None


class _End(io.RawIOBase):
    def __init__(self, handle: int) -> None:
        self._handle = handle
        self._operation: Any = None  # that is under way

    def fileno(self) -> int:
        return self._handle

    def awaited(self) -> int | None:
        if self._operation and _winapi.WaitForSingleObject(self._operation.event, 0):
            return int(self._operation.event)
        self._finish()
        return None

    def _finish(self) -> None:
        operation, self._operation = self._operation, None
        if operation:
            with contextlib.suppress(OSError):  # the next one fails as well
                operation.GetOverlappedResult(True)

    def _release(self) -> None:
        self._finish()
        _winapi.CloseHandle(self._handle)


class _Reader(_End):
    """It waits by a read of no bytes, so whatever was written is still in the pipe."""

    def __init__(self, handle: int, binary: bool) -> None:
        super().__init__(handle)
        self._binary = binary

    def awaited(self) -> int | None:
        while self._available() == 0:
            if event := super().awaited():
                return event
            try:
                self._operation = _winapi.ReadFile(self._handle, 0, overlapped=True)[0]
            except OSError:
                break
        return None

    def _available(self) -> int | None:
        """None at the end."""
        try:
            counts: Any = _winapi.PeekNamedPipe(self._handle)
        except OSError:
            return None
        return int(counts[0])

    def read(self, size: int = _CHUNK, /) -> bytes | None:
        available = self._available()
        if not available:
            return b"" if available is None else None
        operation = _winapi.ReadFile(self._handle, min(size, available), overlapped=True)[0]
        operation.GetOverlappedResult(True)
        data = operation.getbuffer() or b""
        if self._binary:
            return data
        if data.endswith(b"\r") and size > 1:
            data += self.read(1) or b""
        return data.replace(b"\r\n", b"\n")

    def close(self) -> None:
        if not self.closed:
            super().close()
            if self._operation:
                self._operation.cancel()
            self._release()


class _Writer(_End):
    """Its pipe has no buffer, so a write is under way until the program has read all of it."""

    def write(self, data: Any, /) -> int | None:
        if self.awaited():
            return None
        chunk = bytes(data[:_CHUNK])
        self._operation = _winapi.WriteFile(self._handle, chunk, overlapped=True)[0]
        return len(chunk)

    def close(self) -> None:
        if not self.closed:
            super().close()
            if self.awaited():  # closing now would take that back
                threading.Thread(target=self._release, daemon=True).start()
            else:
                self._release()


def _pipe(direction: int, buffer: int, their_access: int) -> tuple[int, int]:
    name = f"{_PREFIX}{next(_numbers)}"
    mode = direction | _winapi.FILE_FLAG_OVERLAPPED | _winapi.FILE_FLAG_FIRST_PIPE_INSTANCE
    ours = _winapi.CreateNamedPipe(name, mode, _LOCAL_BYTES, 1, buffer, buffer, 0, 0)
    theirs = _winapi.CreateFile(name, their_access, 0, 0, _winapi.OPEN_EXISTING, 0, 0)
    return msvcrt.open_osfhandle(theirs, os.O_NOINHERIT), ours


def from_program(binary: bool = False) -> tuple[int, io.RawIOBase]:
    access = _winapi.GENERIC_WRITE | _READ_ATTRIBUTES
    theirs, ours = _pipe(_winapi.PIPE_ACCESS_INBOUND, _CHUNK, access)
    return theirs, _Reader(ours, binary)


def to_program() -> tuple[int, io.RawIOBase]:
    theirs, ours = _pipe(_OUTBOUND, 0, _winapi.GENERIC_READ | _WRITE_ATTRIBUTES)
    return theirs, _Writer(ours)


def holds_unread(theirs: int, ours: io.RawIOBase) -> bool:
    assert isinstance(ours, _Writer)
    return not ours.closed and ours.awaited() is not None


def ready(readers: Sequence[Any], writers: Sequence[Any], timeout: float) -> set[int]:
    ends = (*readers, *writers)
    handles = [end.awaited() for end in ends]
    if None not in handles and timeout > 0:
        if handles:
            _winapi.WaitForMultipleObjects(handles, False, math.ceil(timeout * 1000))
        else:
            time.sleep(timeout)
        handles = [end.awaited() for end in ends]
    return {end.fileno() for end, handle in zip(ends, handles) if handle is None}
