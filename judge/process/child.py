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
from judge.process.keeper import REPORT
from judge.process.starters import KeeperLost, Starter
from judge.process.tree import RUNNING, Activity, Tree

STDERR_KEPT = 1 << 14  # from the start, and again from the end
_YOUNG = 0.06  # seconds


class Child:
    """A running program. `usage` is set once it and all its descendants have ended."""

    def __init__(self, starter: Starter, start: Callable[[int], Tree], limits: Limits, name: str):
        self.starter = starter
        self.limits = limits
        self.name = name
        self.usage: Usage | None = None
        self.stopped: Stop | None = None
        self.stderr_size = 0
        self.earlier_cpu = 0.0  # of a process that serves many runs
        self._head = self._tail = b""
        # Holding the write end saves the judge a wake-up when the program closes its own.
        self._stderr_fd, self.stderr = pipes.from_program()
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
        # The keeper's report covers a lone young process, and psutil is slow to import.
        if len(pids) > 1 or age > _YOUNG or not tree.keeper:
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
        try:
            report = self.starter.control.recv(REPORT.size)
        except OSError:
            report = b""
        lost = len(report) < REPORT.size
        if lost or sys.platform != "linux" or not self.tree.keeper:
            self.tree.kill()
        if lost:
            raise KeeperLost(f"the process that started {self.name} was ended from outside")
        status, errno, cpu_us, wall_us, peak_kib = REPORT.unpack(report)
        if not pipes.CAN_POLL:
            pipes.ready([self.stderr], [], 0.002)
        while self.read_stderr():
            pass
        cut = self.stderr_size > len(self._head) + len(self._tail)
        stderr = self._head + (b"\n...\n" if cut else b"") + self._tail
        cpu, peak = max(cpu_us / 1e6, self.tree.cpu), max(peak_kib * 1024, self.tree.peak)
        refused = self.starter.broker.refused if self.starter.broker else ""
        self.usage = Usage(cpu, wall_us / 1e6, peak, status, self.stopped, stderr, refused)
        if errno:
            raise ConfigError(f"cannot start {self.name}: {os.strerror(errno)}")

    def close_streams(self) -> None:
        self.stderr.close()
        os.close(self._stderr_fd)
