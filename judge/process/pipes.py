"""The judge's ends of a program's streams.

On Windows a program ends its lines with CRLF. They are read as LF, unless a stream is `binary`.
"""

import contextlib
import io
import os
import select
import sys
from collections.abc import Sequence
from typing import Protocol


class Waitable(Protocol):
    def fileno(self) -> int: ...


if sys.platform == "win32":
    from judge.process.windows.pipes import from_program as from_program
    from judge.process.windows.pipes import holds_unread as holds_unread
    from judge.process.windows.pipes import ready as ready
    from judge.process.windows.pipes import to_program as to_program
else:

    def ready(readers: Sequence[Waitable], writers: Sequence[Waitable], timeout: float) -> set[int]:
        """The descriptors that will not block."""
        poller = select.poll()
        for end in readers:
            poller.register(end, select.POLLIN)
        for end in writers:
            poller.register(end, select.POLLOUT)
        return {fd for fd, _ in poller.poll(timeout * 1000)}

    def from_program(binary: bool = False) -> tuple[int, io.RawIOBase]:
        """A pipe: the descriptor that the program writes to, and a non-blocking end to read."""
        ours, theirs = os.pipe()
        os.set_blocking(ours, False)
        return theirs, io.FileIO(ours, "rb")

    def to_program() -> tuple[int, io.RawIOBase]:
        theirs, ours = os.pipe()
        os.set_blocking(ours, False)
        return theirs, io.FileIO(ours, "wb")

    def holds_unread(theirs: int, ours: io.RawIOBase) -> bool:
        """For a pipe from `to_program`."""
        return bool(ready([io.FileIO(theirs, closefd=False)], [], 0))


def nameless_file(data: bytes = b"") -> int:
    """A file in memory where the system has them: no full disk and no path to confine."""
    fd = -1
    if sys.platform == "linux":
        with contextlib.suppress(AttributeError, OSError):  # WSL 1 lacks the system call
            fd = os.memfd_create("judge")
    if fd < 0:
        import tempfile

        with tempfile.TemporaryFile() as file:
            fd = os.dup(file.fileno())
    if data:
        done = os.write(fd, data)
        while done < len(data):
            done += os.write(fd, memoryview(data)[done:])
        os.lseek(fd, 0, os.SEEK_SET)
    return fd


def contents(fd: int, size: int, binary: bool) -> bytes:
    """The first `size` bytes of a file."""
    os.lseek(fd, 0, os.SEEK_SET)
    data = os.read(fd, size)
    return data.replace(b"\r\n", b"\n") if sys.platform == "win32" and not binary else data
