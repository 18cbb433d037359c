"""A test's runs as an ICPC validator meets them: it is started afresh for each pass.

The referee begins again each time. Earlier runs are replayed from their recorded output, the next
one is the live solution, and asking for one more ends the pass.

BAPCtools runs all passes in one folder, so there a solution can carry a file between them.
"""

from __future__ import annotations

import base64
import contextlib
import json
import os
import queue
import subprocess
import threading
import zlib
from collections.abc import Iterator

from judge.checking.decision import ACCEPT, Decision
from judge.checking.dialogue import Session
from judge.checking.protocols import Files
from judge.engine.built_problem import BuiltProblem, Program
from judge.engine.referee.checker import decide
from judge.engine.referee.referee import Runs
from judge.model.problem import Test
from judge.model.results import Execution, Usage
from judge.programs.executable import Executable

_MARK = b"replay of earlier passes\n"


class NextPass(BaseException):
    """Not an `Exception`, so that the function cannot catch it by accident."""


class _Recorded(Session):
    def __init__(self, output: bytes) -> None:
        super().__init__(output)
        self.sent = 0

    def _write(self, data: bytes) -> None:
        self.sent = zlib.crc32(data, self.sent)

    def close_input(self) -> None:
        pass


class _Live(_Recorded):
    """Writes from a thread, since the solution may write much before it reads."""

    def __init__(self) -> None:
        super().__init__(b"")
        self._data = self.received = bytearray()
        self._unsent: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        threading.Thread(target=self._send_all, daemon=True).start()

    def _send_all(self) -> None:
        with contextlib.suppress(OSError):  # the solution has stopped reading
            for data in iter(self._unsent.get, None):
                rest = memoryview(data)
                while rest:
                    rest = rest[os.write(1, rest) :]
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)

    def _write(self, data: bytes) -> None:
        super()._write(data)
        self._unsent.put(data)

    def close_input(self) -> None:
        self._unsent.put(None)

    def _more(self) -> bool:
        data = os.read(0, 1 << 16)
        self.received += data
        return bool(data)


class ReplayedRuns(Runs):
    def __init__(self, built: BuiltProblem, test: Test, data: bytes) -> None:
        """`data` is the test's input, or what `saved` gave in the pass before."""
        super().__init__(built, test)
        self.input = data
        self._outputs: list[bytes] = []
        self._sent: list[int] = []
        if data.startswith(_MARK):
            texts, self._sent = json.loads(data[len(_MARK) :])
            self.input, *self._outputs = map(base64.b64decode, texts)
        self._replayed, self._running = len(self._outputs), False

    def saved(self) -> bytes:
        texts = [base64.b64encode(data).decode() for data in (self.input, *self._outputs)]
        return _MARK + json.dumps([texts, self._sent]).encode() + b"\n"

    def _next_is_live(self) -> bool:
        if self._running:
            raise RuntimeError("an ICPC package cannot run the solution twice at one time")
        if self.count > self._replayed:
            raise NextPass
        self.count += 1
        return self.count > self._replayed

    def on_files(self, input: bytes) -> None:
        if self._next_is_live():
            session = _Live()
            if self.built.interactor:  # or else the contest system gives the solution its input
                session._write(input)
                session.close_input()
            while session._more():
                pass
            self._outputs.append(bytes(session.received))
        self.output = self._outputs[self.count - 1]

    def with_program(self, interactor: Program, files: Files) -> Decision:
        if not self._next_is_live():
            files.output.write_bytes(self._outputs[self.count - 1])
            return ACCEPT
        assert isinstance(interactor.code, Executable)
        files.output.touch()
        argv = [*interactor.code.argv, *files.arguments(interactor.source, ())]
        # It talks on our own streams. With SIGPIPE still ignored, it outlives the solution.
        done = subprocess.run(argv, stderr=subprocess.PIPE, restore_signals=False)
        self._outputs.append(files.output.read_bytes())
        execution = Execution(Usage(status=done.returncode, stderr=done.stderr), b"")
        return decide(self.built, interactor, execution, files, self.test)

    @contextlib.contextmanager
    def with_function(self) -> Iterator[Session]:
        live = self._next_is_live()
        session = _Live() if live else _Recorded(self._outputs[self.count - 1])
        self._running = True
        try:
            yield session
            session.close_input()
            session.end()
        finally:
            self._running = False
            if live:
                self._outputs.append(bytes(session._data))
                self._sent.append(session.sent)
        if session.sent != self._sent[self.count - 1]:
            raise RuntimeError(
                "the interactor did not repeat itself; draw its random numbers from the "
                "'random' module's own functions, or from a seed in the input"
            )
