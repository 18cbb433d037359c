"""One run of a solution, as the `Session` that an `interact` function talks to."""

import contextlib
import os
from collections.abc import Iterator

from judge.checking.dialogue import Session
from judge.engine.referee.runs import ProcessRuns
from judge.engine.workers import watchdog
from judge.process import pipes
from judge.process.host import Slot
from judge.process.measures import Activity
from judge.process.supervisor import Supervisor

_BACKLOG = 1 << 20


class _LiveSession(Session):
    def __init__(self, runs: ProcessRuns, slot: Slot, stack: contextlib.ExitStack) -> None:
        super().__init__(b"")
        self._data = self._received = bytearray()
        self._runs, self._run = runs, runs.count
        self._label = f"run {self._run}, " if self._run > 1 else ""
        self._unsent = bytearray()
        self._closing = self._output_closed = self.saw_end = False
        self._talked = False
        stdin, self._to = pipes.to_program()
        stdout, self._from = pipes.from_program()
        stack.callback(self._to.close)
        stack.callback(self._from.close)
        try:
            self.child = slot.start(runs.args, runs.limits, stdin, stdout)
        finally:
            os.close(stdin)
            os.close(stdout)
        self._supervisor = Supervisor(self.child)

    def _write(self, data: bytes) -> None:
        if self._closing:
            raise ValueError("send() after the solution's input was closed")
        if self._runs.transcript:
            self._runs.transcript.add(self._run, "judge", data)
        if not self._to.closed:
            self._unsent += data
        while len(self._unsent) > _BACKLOG:
            self._pump()

    def close_input(self) -> None:
        self._closing = True
        self._flush()

    def _flush(self) -> None:
        if self._to.closed:
            return
        try:
            if self._unsent:
                written = self._to.write(self._unsent) or 0
                del self._unsent[:written]
                self._talked |= written > 0
        except OSError:
            self._unsent.clear()  # the solution has stopped reading
        if self.child.usage or (self._closing and not self._unsent):
            self._unsent.clear()
            self._to.close()

    def _receive(self) -> bool:
        try:
            data = self._from.read(1 << 16)
        except OSError:
            data = b""
        self._output_closed = data == b""
        if len(self._received) > self._runs.limits.output:
            self._output_closed = True
        elif data:
            self._received += data
            if self._runs.transcript:
                self._runs.transcript.add(self._run, "solution", data)
        if len(self._received) > self._runs.limits.output:
            self.child.stop("output")
        return bool(data)

    def _pump(self) -> None:
        """Waits once, for anything to happen."""
        self._flush()
        if self.child.usage:
            while not self._output_closed and self._receive():
                pass
            self._output_closed = True
            return
        watchdog.set_waiting(True)
        readers = [] if self._output_closed else [self._from]
        ready = self._supervisor.wait(readers, [self._to] if self._unsent else [])
        if readers and self._from.fileno() in ready:
            self._talked |= self._receive()
        if self._supervisor.elapsed:
            # While it is in here, the function is waiting for the solution.
            function = Activity(piped=not self._to.closed, polling=True)
            self._supervisor.enforce(function, self._talked)
            self._talked = False
        watchdog.set_waiting(False)

    def _more(self) -> bool:
        before = len(self._received)
        while len(self._received) == before:
            if self._output_closed and self.child.usage:
                self.saw_end = True
                return False
            self._pump()
        return True

    def finish(self) -> None:
        self.child.stop("unneeded")
        while not self.child.usage:
            self._supervisor.wait()
        usage = self.child.usage
        if len(self._received) > self._runs.limits.output:
            usage, self.saw_end = usage._replace(stopped="output"), True
        self._runs.output = bytes(self._received)
        self._runs.ended(usage, piped=True)
        self._runs.saw_end |= self.saw_end and self._runs.fault is not None


@contextlib.contextmanager
def launch(runs: ProcessRuns) -> Iterator[Session]:
    with runs.slot() as slot, contextlib.ExitStack() as stack:
        runs.add_files(slot)
        session = _LiveSession(runs, slot, stack)
        try:
            yield session
            read_to_end = session.saw_end
            session.close_input()
            try:
                session.end()
            finally:
                # Extra output is text that the solution wrote, wherever it stops.
                session.saw_end = read_to_end
        finally:
            session.finish()
