"""Tells which paths this thread and the processes that it starts have used. See observer.c."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

Version = tuple[int, int, int]  # inode, size, and time of the last change
ABSENT: Version = (0, 0, 0)
_FIRST_KERNEL = (5, 5)  # that can let a held call go on


def version(path: str) -> Version:
    try:
        info = os.stat(path)
    except (OSError, ValueError):
        return ABSENT
    # Windows gives the time of creation as `st_ctime`.
    changed = info.st_mtime_ns if sys.platform == "win32" else info.st_ctime_ns
    return info.st_ino, info.st_size, changed


class Access(NamedTuple):
    path: str
    version: Version  # just before it
    listed: bool = False
    written: bool = False


class Observer:
    def __init__(self, log: int) -> None:
        self._log, self._offset = log, 0
        self.complete = True

    @staticmethod
    def start(library: str) -> Observer | None:
        """It lasts as long as the process, and slows every call that names a file."""
        if sys.platform != "linux":
            return None
        kernel = tuple(map(int, re.findall(r"\d+", os.uname().release)[:2]))
        if kernel < _FIRST_KERNEL:
            return None
        try:
            import ctypes

            log = os.memfd_create("accesses")
            return Observer(log) if ctypes.CDLL(library).observe(log) else None
        except (ImportError, OSError, AttributeError):
            return None

    def news(self) -> Iterator[Access]:
        """The accesses since the last call."""
        if sys.platform != "linux":
            return
        data = os.pread(self._log, os.fstat(self._log).st_size - self._offset, self._offset)
        self._offset += data.rfind(b"\0") + 1
        for record in dict.fromkeys(data.split(b"\0")[:-1]):
            kind, inode, size, changed, path = record.split(b" ", 4)
            if kind == b"?":
                self.complete = False
            else:
                before = (int(inode), int(size), int(changed))
                yield Access(os.fsdecode(path), before, listed=kind == b"l", written=kind == b"w")
