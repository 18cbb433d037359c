"""One running program."""

import os
import sys
import time
from collections.abc import Callable

from judge.model import caps
from judge.model.errors import ConfigError
from judge.model.problem import Limits
from judge.model.results import Stop, Usage
from judge.process import pipes
from judge.process.command import Command
from judge.process.measures import RUNNING, Activity, Tree
from judge.process.starters import KeeperLost, Starter

if sys.platform == "win32":
    from judge.process.windows import exits

STDERR_KEPT = 1 << 14  # from the start, and again from the end


class Child:
    """A running program. `usage` is set once it and all its descendants have ended."""

    def __init__(
        self, starter: Starter, start: Callable[[int], Tree], limits: Limits, command: Command
    ) -> None:
        self.starter = starter
        self.limits = limits
        self.name = command.argv[0]
        self.usage: Usage | None = None
        self.stopped: Stop | None = None
        self.stderr_size = 0
        self.earlier_cpu = 0.0  # of a process that serves many runs
        self._head = self._tail = b""
        # Holding the write end saves the judge a wake-up when the program closes its own.
        self._stderr_fd, self.stderr = pipes.from_program(command.binary)
        try:
            self.tree = start(self._stderr_fd)
        except BaseException:
            self.close_streams()
            raise
        self.began = time.monotonic()

    def stop(self, reason: Stop) -> None:
        if self.usage is None and self.stopped is None:
            self.stopped = reason
            self.starter.stop()

    def count_anew(self, limits: Limits) -> None:
        """From now on these limits hold, and the time used so far does not count."""
        self.tree.measure(self.tree.pids())
        self.limits, self.earlier_cpu = limits, self.tree.cpu

    def look(self) -> Activity:
        """Measure the tree and enforce the limits on CPU time, memory and processes."""
        if self.usage or self.stopped:
            return RUNNING
        tree, pids = self.tree, self.tree.pids()
        age = time.monotonic() - self.began
        if len(pids) > 1 or age >= tree.young:
            tree.measure(pids, self.limits.memory)
        if tree.peak > self.limits.memory:
            self.stop("memory")
        elif tree.cpu - self.earlier_cpu > self.limits.kill_time:
            self.stop("time")
        elif len(pids) > caps.PROCESSES:
            self.stop("processes")
        return tree.activity(pids)

    def read_stderr(self) -> int:
        data = self.stderr.read(1 << 16) or b""
        self.stderr_size += len(data)
        room = STDERR_KEPT - len(self._head)
        self._head += data[:room]
        self._tail = (self._tail + data[room:])[-STDERR_KEPT:]
        return len(data)

    def collect(self) -> None:
        """Take the report, which must have arrived or be on its way."""
        report = self.starter.report()
        if report is None:
            raise KeeperLost(f"the process that started {self.name} was ended from outside")
        while self.read_stderr():
            pass
        cut = self.stderr_size > len(self._head) + len(self._tail)
        stderr = self._head + (b"\n...\n" if cut else b"") + self._tail
        cpu, peak = max(report.cpu, self.tree.cpu), max(report.peak, self.tree.peak)
        refused = self.starter.broker.refused if self.starter.broker else ""
        status = report.status
        if sys.platform == "win32":
            status = exits.status(status, stderr)
        self.usage = Usage(cpu, report.wall, peak, status, self.stopped, stderr, refused)
        if report.failure:
            raise ConfigError(f"cannot start {self.name}: {report.failure}")

    def close_streams(self) -> None:
        self.stderr.close()
        os.close(self._stderr_fd)
