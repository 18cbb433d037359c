"""One direction of the conversation between a solution and an interactor program.

The judge holds a copy of each end. So neither side gets SIGPIPE, and the reader sees the end of
its input only when the judge says so, whichever process the kernel happened to end first.
"""

import contextlib
import io
import os
from collections.abc import Callable
from typing import Protocol

from judge.process import pipes
from judge.process.pipes import Waitable


class Channel(Protocol):
    writer: int  # for the program that speaks
    reader: int  # for the program that listens
    carried: int  # bytes that the judge itself saw

    def waitables(self) -> tuple[list[Waitable], list[Waitable]]: ...

    def pump(self, ready: set[int]) -> None: ...

    def empty(self) -> bool:
        """Whether all that was written has been read, or thrown away."""

    def release(self) -> None:
        """Give up the judge's copy of the writing end, in case the writer has closed its own."""

    def writer_ended(self) -> None:
        """Let the reader see the end, after what is still on its way."""

    def reader_ended(self) -> None:
        """From now on, throw away what is written."""

    def close(self) -> None: ...


class BarePipe:
    """A bare pipe: as fast as can be, but the judge does not see what passes."""

    def __init__(self, ends: tuple[int, int] | None = None) -> None:
        self.reader, self.writer = ends or os.pipe()
        self._read_end, self._write_end = io.FileIO(self.reader), io.FileIO(self.writer, "w")
        self._draining = self._closed = False
        self.carried = 0

    def waitables(self) -> tuple[list[Waitable], list[Waitable]]:
        return [self._read_end] if self._draining and not self._closed else [], []

    def pump(self, ready: set[int]) -> None:
        if self._draining and self.reader in ready:
            data = self._read_end.read(1 << 16)
            self.carried += len(data or b"")
            self._closed = data == b""

    def empty(self) -> bool:
        return self._closed or not pipes.ready([self._read_end], [], 0)

    def release(self) -> None:
        self._write_end.close()

    def writer_ended(self) -> None:
        self.release()

    def reader_ended(self) -> None:
        self._draining = True

    def close(self) -> None:
        self._read_end.close()
        self._write_end.close()


class RelayedPipe:
    """Two pipes with the judge between them: for a transcript, and on Windows, where a bare pipe
    cannot be waited for."""

    def __init__(self, heard: Callable[[bytes], None]) -> None:
        self.writer, self._from = pipes.from_program()
        self.reader, self._to = pipes.to_program()
        self._heard = heard
        self._held = b""
        self._ending = self._draining = self._closed = False
        self.carried = 0

    def waitables(self) -> tuple[list[Waitable], list[Waitable]]:
        return ([], [self._to]) if self._held else ([] if self._closed else [self._from], [])

    def pump(self, ready: set[int]) -> None:
        data = None if self._held else self._from.read(1 << 16)
        if data == b"":
            self._ending = self._closed = True
        if data:
            self.carried += len(data)
            self._heard(data)
            self._held = b"" if self._draining or self._to.closed else data
        if self._held:
            try:
                self._held = self._held[self._to.write(self._held) or 0 :]
            except OSError:
                self._held = b""
        if self._ending and self._passed_on():
            self._to.close()

    def _passed_on(self) -> bool:
        if self._closed:
            return True
        return not self._held and not pipes.ready([self._from], [], 0)

    def empty(self) -> bool:
        if not self._passed_on():
            return False
        return self._draining or not pipes.holds_unread(self.reader, self._to)

    def release(self) -> None:
        if self.writer >= 0:
            os.close(self.writer)
            self.writer = -1

    def writer_ended(self) -> None:
        self._ending = True
        self.pump(set())

    def reader_ended(self) -> None:
        self._draining, self._held = True, b""

    def close(self) -> None:
        for end in (self._from, self._to):
            end.close()
        for fd in (self.writer, self.reader):
            with contextlib.suppress(OSError):
                os.close(fd)
