"""A job object holds all that a program starts: it counts their use, limits them and ends them."""

import _winapi
import contextlib
import ctypes
import sys
import time
from typing import TypeVar

from judge.model import caps
from judge.model.problem import Limits
from judge.process.measures import Activity, Stillness
from judge.process.windows import api

assert sys.platform == "win32"

Facts = TypeVar("Facts", bound=ctypes.Structure)

_ACCOUNTING, _PROCESS_IDS, _EXTENDED_LIMITS = 1, 3, 9
_JOB_TIME, _ACTIVE_PROCESSES, _JOB_MEMORY = 0x4, 0x8, 0x200
_DIE_ON_UNHANDLED_EXCEPTION, _KILL_ON_CLOSE = 0x400, 0x2000
_QUERY_LIMITED, _READ_MEMORY = 0x1000, 0x10
_ALL_PROCESSES, _BUFFER_TOO_SMALL = 5, 0xC0000004
_UNTOUCHED = 4 << 30  # bytes that a program may commit beyond its limit, as it may never use them
_DYING = 5.0  # seconds


class Job:
    """Its processes end when it is closed, which Windows does if this process is killed."""

    young = 0.0

    def __init__(self, limits: Limits | None = None) -> None:
        """Windows's own limits are backstops, for a judge that is held up. It checks CPU time
        only every few seconds, and counts memory that was never touched."""
        self._handle = api.checked(api.CreateJobObject(None, None))
        self.cpu = 0.0
        self.peak = 0
        self._processes: dict[int, int] = {}  # a handle keeps a process's id and its figures
        self._own_cpu: dict[int, float] = {}
        self._stillness = Stillness(_idle_time)
        extended = api.ExtendedLimits()
        basic = extended.BasicLimitInformation
        basic.LimitFlags = _KILL_ON_CLOSE | _DIE_ON_UNHANDLED_EXCEPTION
        if limits:
            basic.LimitFlags |= _JOB_TIME | _ACTIVE_PROCESSES | _JOB_MEMORY
            basic.PerJobUserTimeLimit = int((limits.kill_time + 3) * api.TICKS)
            basic.ActiveProcessLimit = 2 * caps.PROCESSES
            extended.JobMemoryLimit = min(limits.memory + _UNTOUCHED, 2 * sys.maxsize)
        settings = (_EXTENDED_LIMITS, ctypes.byref(extended), ctypes.sizeof(extended))
        api.checked(api.SetInformationJobObject(self._handle, *settings))

    def add(self, pid: int) -> int:
        """Returns the process's handle, which lasts as long as the job."""
        handle = self._processes[pid] = _winapi.OpenProcess(_winapi.PROCESS_ALL_ACCESS, False, pid)
        api.checked(api.AssignProcessToJobObject(self._handle, handle))
        return handle

    def _query(self, kind: int, facts: Facts) -> Facts:
        """What cannot be read stays zero."""
        size = ctypes.sizeof(facts)
        api.QueryInformationJobObject(self._handle, kind, ctypes.byref(facts), size, None)
        return facts

    def pids(self) -> list[int]:
        ids = self._query(_PROCESS_IDS, api.ProcessIds())
        return list(ids.ProcessIdList[: ids.NumberOfProcessIdsInList])

    def measure(self, pids: list[int], memory_limit: int = 0) -> None:
        """Memory is the working set, which like resident memory elsewhere is what was touched."""
        access = _QUERY_LIMITED | _READ_MEMORY | _winapi.SYNCHRONIZE
        for pid in set(pids).difference(self._processes):
            with contextlib.suppress(OSError):
                self._processes[pid] = _winapi.OpenProcess(access, False, pid)
        together = 0
        for pid, handle in self._processes.items():
            memory = api.MemoryCounters()
            api.GetProcessMemoryInfo(handle, ctypes.byref(memory), ctypes.sizeof(memory))
            together += memory.WorkingSetSize if pid in pids else 0
            self.peak = max(self.peak, memory.PeakWorkingSetSize, together)
        totals = self._query(_ACCOUNTING, api.Accounting())
        cpu = (totals.TotalUserTime + totals.TotalKernelTime) / api.TICKS
        if pids and not cpu and not totals.TotalPageFaultCount:  # Wine keeps no such accounts
            for pid, used in _cpu_times(pids).items():
                self._own_cpu[pid] = max(used, self._own_cpu.get(pid, 0.0))
            cpu = sum(self._own_cpu.values())
        self.cpu = max(self.cpu, cpu)

    def activity(self, pids: list[int]) -> Activity:
        return self._stillness.activity(self.cpu)

    def traffic(self) -> tuple[int, int]:
        return 0, 0

    def kill(self) -> None:
        api.TerminateJobObject(self._handle, 1)

    def end(self) -> None:
        """Also waits, as a folder cannot be removed while a process is in it."""
        self.kill()
        deadline = time.monotonic() + _DYING
        while self.pids() and time.monotonic() < deadline:
            time.sleep(0.001)

    def close(self) -> None:
        for handle in (self._handle, *self._processes.values()):
            _winapi.CloseHandle(handle)


def _idle_time() -> float:
    idle = ctypes.c_uint64()
    api.GetSystemTimes(ctypes.byref(idle), None, None)
    return idle.value / api.TICKS


def _cpu_times(pids: list[int]) -> dict[int, float]:
    size, status = 1 << 15, _BUFFER_TOO_SMALL
    while status == _BUFFER_TOO_SMALL:
        size *= 2
        listing = ctypes.create_string_buffer(size)
        status = api.NtQuerySystemInformation(_ALL_PROCESSES, listing, size, None)
    times, at = {}, 0
    while not status:
        process = api.SystemProcess.from_buffer(listing, at)
        if process.UniqueProcessId in pids:
            times[process.UniqueProcessId] = (process.UserTime + process.KernelTime) / api.TICKS
        if not process.NextEntryOffset:
            break
        at += process.NextEntryOffset
    return times


def is_running(pid: int) -> bool:
    try:
        handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, pid)
    except OSError as error:
        return isinstance(error, PermissionError)
    try:
        return _winapi.WaitForSingleObject(handle, 0) == _winapi.WAIT_TIMEOUT
    finally:
        _winapi.CloseHandle(handle)
