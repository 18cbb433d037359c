"""Looks at a running process tree on a POSIX system, through psutil."""

from __future__ import annotations

import contextlib
import os
import sys
from typing import TYPE_CHECKING, Any

from judge.process.measures import RUNNING, Activity, Stillness

if TYPE_CHECKING:
    import psutil

_HAS_CHILDREN_FILE = os.path.exists(f"/proc/self/task/{os.getpid()}/children")
# Counting shared pages takes milliseconds, which would slow a compiler beside its small driver.
_NEGLIGIBLE = 4 << 20  # bytes
_HAS_THREAD_STATES = os.path.exists("/proc/self/task")


class Descendants:
    """The tree below a keeper."""

    young = 0.06  # psutil is slow to import

    def __init__(self, keeper: int) -> None:
        self._keeper = keeper
        self.cpu = 0.0
        self.peak = 0
        self._seen: dict[int, psutil.Process] = {}
        self._own_cpu: dict[int, float] = {}
        self._live: list[psutil.Process] = []
        self._stillness = Stillness(_idle_time)

    def pids(self) -> list[int]:
        found = [self._keeper]
        if _HAS_CHILDREN_FILE:  # psutil would read every process of the machine
            for pid in found:
                for thread in _threads(pid):
                    found += map(int, _read(f"/proc/{pid}/task/{thread}/children").split())
        else:
            import psutil

            with contextlib.suppress(psutil.Error, OSError):
                found += (
                    child.pid for child in psutil.Process(self._keeper).children(recursive=True)
                )
            found += (pid for pid, process in self._seen.items() if process.is_running())
        return [pid for pid in dict.fromkeys(found) if pid != self._keeper]

    def measure(self, pids: list[int], memory_limit: int = 0) -> None:
        import psutil

        self._live = []
        with_reaped, resident, largest = 0.0, 0, 0
        for pid in pids:
            with contextlib.suppress(psutil.Error, OSError):
                process = self._seen.get(pid) or self._seen.setdefault(pid, psutil.Process(pid))
                times, memory = process.cpu_times(), process.memory_info()
                self._own_cpu[pid] = times.user + times.system
                with_reaped += sum(times[:4])
                resident, largest = resident + memory.rss, max(largest, memory.rss)
                self._live.append(process)
        self.cpu = max(self.cpu, with_reaped, sum(self._own_cpu.values()))
        self.peak = max(self.peak, largest)
        if resident > max(self.peak, min(self.peak + _NEGLIGIBLE, memory_limit)):
            # Forks share pages, which count once. Looking twice avoids the moment of a fork.
            self.peak = max(self.peak, min(self._proportional(), self._proportional()))

    def _proportional(self) -> int:
        import psutil

        total = 0
        for process in self._live:
            with contextlib.suppress(psutil.Error, OSError):
                try:
                    memory = process.memory_full_info()
                    total += getattr(memory, "pss", memory.rss)
                except (psutil.AccessDenied, OSError):  # on macOS it is for root alone
                    total += process.memory_info().rss
        return total

    def activity(self, pids: list[int]) -> Activity:
        if not _HAS_THREAD_STATES:
            return self._stillness.activity(self.cpu)
        places = []
        for pid in pids:
            for thread in _threads(pid):
                state = _read(f"/proc/{pid}/task/{thread}/stat").rpartition(b")")[2][1:2]
                if state in (b"R", b"D"):
                    return RUNNING
                if state in (b"S", b"T", b"t"):
                    places.append(_read(f"/proc/{pid}/task/{thread}/wchan"))
        if not places:
            return RUNNING  # just starting, or just ended
        return Activity(
            piped=any(b"pipe_" in place for place in places),
            # Some kernels do not name the place.
            polling=any(
                len(place) < 2 or b"poll" in place or b"select" in place for place in places
            ),
            napping=any(b"nanosleep" in place for place in places),
        )

    def traffic(self) -> tuple[int, int]:
        import psutil

        read = written = 0
        for process in self._live:
            with contextlib.suppress(psutil.Error, OSError, AttributeError):
                counters: Any = process.io_counters()
                read, written = read + counters.read_chars, written + counters.write_chars
        return read, written

    def kill(self) -> None:
        """End all that was ever seen, for systems where the keeper cannot find orphans.
        A child that detaches between two looks is missed."""
        if not self._seen:
            return
        import psutil

        for process in self._seen.values():
            with contextlib.suppress(psutil.Error, OSError):
                process.kill()  # psutil checks that the id was not reused


def _threads(pid: int) -> list[str]:
    try:
        return os.listdir(f"/proc/{pid}/task")
    except OSError:
        return []


def _read(path: str) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.readall()
    except OSError:
        return b""


def _idle_time() -> float:
    import psutil

    return psutil.cpu_times().idle


def is_running(pid: int) -> bool:
    if sys.platform == "win32":
        from judge.process.windows import jobs

        return jobs.is_running(pid)
    import psutil

    try:
        return bool(psutil.Process(pid).status() != psutil.STATUS_ZOMBIE)
    except psutil.Error:
        return False
