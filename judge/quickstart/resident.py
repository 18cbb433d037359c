"""The judge's side of an adapter: a program that stays, and runs again on each request.

It is started like any other program, with pipes for its standard input and output. A request is
REQUEST, the arguments, each ending in NUL, and the input. A reply is REPLY, the output and the
standard error. The first reply is an empty greeting, and answers no request. Requests may be
sent before the earlier ones are answered.
"""

import contextlib
import os
import struct
import time
from collections.abc import Sequence

from judge.model.problem import Limits
from judge.model.results import Execution, Stop, Usage
from judge.process import pipes
from judge.process.child import STDERR_KEPT
from judge.process.host import Slot
from judge.process.starters import KeeperLost
from judge.process.supervisor import TICK, Supervisor

Call = tuple[Sequence[str], bytes]  # arguments and input

REQUEST = struct.Struct("<2i")  # bytes of arguments, bytes of input
REPLY = struct.Struct("<6i")  # ending, status, CPU µs, peak KiB, bytes of output, bytes of stderr
_GOES_ON, _LAST, _UNUSUAL = range(3)  # with the third, standard error holds the reason

_START_SECONDS = 10
_PATIENCE = 0.5  # seconds for the runs that were asked for at once; the rest are given up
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
        stdout, self._from = pipes.from_program(binary=True)
        self._stack.callback(self._to.close)
        self._stack.callback(self._from.close)
        self._unsent, self._received = b"", bytearray()
        self.ended = False
        try:
            if slot.command.warm and not slot.starter.warm:
                raise Unusual("its interpreter cannot be kept warm")
            self._child = slot.start(args, limits._replace(time=_CPU_BACKSTOP), stdin, stdout)
            self._stack.callback(self._end)
            self._next_execution(limits._replace(time=_START_SECONDS))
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

    def run(self, calls: Sequence[Call], limits: Limits) -> list[Execution]:
        """All of them, unless it has `ended`."""
        self._unsent = b"".join(map(_request, calls))
        deadline, executions = time.monotonic() + _PATIENCE, [self._next_execution(limits)]
        while len(executions) < len(calls) and not self.ended:
            if time.monotonic() > deadline and not self._has_reply():
                self.ended = True
            else:
                executions.append(self._next_execution(limits))
        return executions

    def _next_execution(self, limits: Limits) -> Execution:
        child, received = self._child, self._received
        if not self._has_reply() and not self._reply_came(limits):
            assert child.usage
            self.ended = True
            return Execution(child.usage._replace(cpu=child.usage.cpu - child.earlier_cpu), b"")
        ending, status, cpu_us, peak_kib, size, error_size = REPLY.unpack_from(received)
        middle = REPLY.size + size
        output = bytes(received[REPLY.size : middle])
        stderr = bytes(received[middle : middle + error_size])
        del received[: middle + error_size]
        self.ended = ending != _GOES_ON or child.stopped is not None
        if ending == _UNUSUAL:
            raise Unusual(stderr.decode(errors="replace"))
        seconds, stderr = cpu_us / 1e6, stderr[-2 * STDERR_KEPT :]
        stopped: Stop | None = "output" if size > limits.output else None
        peak = peak_kib * 1024 or child.tree.peak  # for an adapter that cannot tell
        return Execution(Usage(seconds, seconds, peak, status, stopped, stderr), output)

    def _has_reply(self) -> bool:
        if len(self._received) < REPLY.size:
            return False
        size, error_size = REPLY.unpack_from(self._received)[-2:]
        return bool(len(self._received) >= REPLY.size + size + error_size)

    def _reply_came(self, limits: Limits) -> bool:
        """False if the process ended first."""
        child = self._child
        self._send()
        if pipes.ready([self._from], [], TICK):
            self._receive()
        if self._has_reply() or child.usage:
            return self._has_reply()
        child.count_anew(limits)
        supervisor, readers = Supervisor(child), [self._from]
        while not self._has_reply() and not child.usage:
            supervisor.wait(readers, [self._to] if self._unsent else [])
            self._send()
            if not self._receive():
                readers = []
            if supervisor.elapsed and not self._has_reply():
                supervisor.enforce()
        return self._has_reply()

    def _send(self) -> None:
        try:
            if self._unsent:
                self._unsent = self._unsent[self._to.write(self._unsent) or 0 :]
        except OSError:  # it has ended
            self._unsent = b""

    def _receive(self) -> bool:
        """Whether more may come."""
        while data := self._from.read(1 << 16):
            self._received += data
        return data is None

    def close(self) -> None:
        self._stack.close()

    def _end(self) -> None:
        if not self._child.usage:
            self._child.stop("unneeded")
            with contextlib.suppress(KeeperLost):
                self._child.collect()


def _request(call: Call) -> bytes:
    args, input = call
    words = os.fsencode("\0".join((*args, ""))) if args else b""
    return REQUEST.pack(len(words), len(input)) + words + input
