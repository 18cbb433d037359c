"""The judge's side of an adapter: a program that stays, and runs again on each request.

It is started like any other program, with pipes for its standard input and output. A request is
REQUEST, the arguments, each ending in NUL, and the input. A reply is REPLY, the output and the
standard error. The first reply is an empty greeting, and answers no request.
"""

from __future__ import annotations

import contextlib
import os
import select
import struct
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from judge.model.problem import Limits
from judge.model.results import Execution, Usage
from judge.process import pipes
from judge.process.child import STDERR_KEPT
from judge.process.starters import KeeperLost
from judge.process.supervisor import TICK, Supervisor

if TYPE_CHECKING:
    from judge.process.host import Slot

REQUEST = struct.Struct("<2i")  # bytes of arguments, bytes of input
REPLY = struct.Struct("<6i")  # ending, status, CPU µs, peak KiB, bytes of output, bytes of stderr
_GOES_ON, _LAST, _UNUSUAL = range(3)  # with the third, standard error holds the reason

_START_SECONDS = 10
_LIFETIME = 60  # seconds: the kernel's limit on CPU time counts all of its runs
_CPU_BACKSTOP = 4 * _LIFETIME


class Unusual(Exception):
    """The program did something that a rerun cannot undo."""


class Resident:
    def __init__(self, slot: Slot, args: Sequence[str], limits: Limits) -> None:
        """Raises `Unusual` if it does not start."""
        self._stack = contextlib.ExitStack()
        self._stack.enter_context(slot)
        stdin, self._to = pipes.to_program()
        stdout, self._from = pipes.from_program()
        self._stack.callback(self._to.close)
        self._stack.callback(self._from.close)
        self._replies = select.poll()
        self._replies.register(self._from, select.POLLIN)
        self.ended = False
        try:
            if slot.command.warm and not slot.starter.warm:
                raise Unusual("its interpreter cannot be kept warm")
            self._child = slot.start(args, limits._replace(time=_CPU_BACKSTOP), stdin, stdout)
            self._stack.callback(self._end)
            self._exchange(b"", limits._replace(time=_START_SECONDS))
            if self.ended:
                raise Unusual("it does not start with the adapter")
        except BaseException:
            self.close()
            raise
        finally:
            os.close(stdin)
            os.close(stdout)

    @property
    def expired(self) -> bool:
        return time.monotonic() - self._child.began > _LIFETIME

    def run(self, args: Sequence[str], limits: Limits, input: bytes) -> Execution:
        words = os.fsencode("\0".join((*args, ""))) if args else b""
        return self._exchange(REQUEST.pack(len(words), len(input)) + words + input, limits)

    def _exchange(self, request: bytes, limits: Limits) -> Execution:
        unsent = self._send(request)
        reply = b""
        if not unsent and self._replies.poll(TICK * 1000):
            reply = self._from.read(1 << 16) or b""
        if not _is_whole(reply):
            reply = self._supervised(unsent, bytearray(reply), limits)
        if not _is_whole(reply):
            assert self._child.usage
            self.ended = True
            usage = self._child.usage
            return Execution(usage._replace(cpu=usage.cpu - self._child.earlier_cpu), b"")
        ending, status, cpu_us, peak_kib, size, _ = REPLY.unpack_from(reply)
        output, stderr = reply[REPLY.size : REPLY.size + size], reply[REPLY.size + size :]
        self.ended = ending != _GOES_ON
        if ending == _UNUSUAL:
            raise Unusual(stderr.decode(errors="replace"))
        seconds, stderr = cpu_us / 1e6, stderr[-2 * STDERR_KEPT :]
        usage = Usage(seconds, seconds, peak_kib * 1024, status, None, stderr)
        return Execution(
            usage._replace(stopped="output") if size > limits.output else usage, output
        )

    def _send(self, data: bytes) -> bytes:
        """What is left to send."""
        try:
            return data[self._to.write(data) or 0 :]
        except OSError:  # it has ended
            return b""

    def _supervised(self, unsent: bytes, reply: bytearray, limits: Limits) -> bytes:
        """For a run that takes more than a moment. The reply is cut short if the process ends."""
        child = self._child
        child.count_anew(limits)
        supervisor, readers = Supervisor(child), [self._from]
        while not _is_whole(reply) and not child.usage:
            supervisor.wait(readers, [self._to] if unsent else [])
            unsent = self._send(unsent)
            while data := self._from.read(1 << 16):
                reply += data
            if data == b"":
                readers = []
            if supervisor.elapsed:
                supervisor.enforce()
        if child.stopped and not child.usage:
            child.collect()
        return b"" if child.stopped else bytes(reply)

    def close(self) -> None:
        self._stack.close()

    def _end(self) -> None:
        if not self._child.usage:
            self._child.stop("unneeded")
            with contextlib.suppress(KeeperLost):
                self._child.collect()


def _is_whole(reply: bytes | bytearray) -> bool:
    if len(reply) < REPLY.size:
        return False
    *_, output_size, error_size = REPLY.unpack_from(reply)
    return bool(len(reply) >= REPLY.size + output_size + error_size)
