"""The functions and structures of Windows that the standard library does not wrap."""

import ctypes
import sys
from ctypes import c_int64, c_size_t, c_uint64
from ctypes.wintypes import BOOL, DWORD, HANDLE, LONG, LPCWSTR, LPVOID, LPWSTR, UINT, WORD
from typing import Any

assert sys.platform == "win32"

TICKS = 10**7  # in a second
_kernel32, _ntdll = ctypes.WinDLL("kernel32", use_last_error=True), ctypes.WinDLL("ntdll")


def _fields(kind: Any, names: str) -> list[tuple[str, Any]]:
    return [(name, kind) for name in names.split()]


class BasicLimits(ctypes.Structure):
    _fields_ = (
        *_fields(c_int64, "PerProcessUserTimeLimit PerJobUserTimeLimit"),
        ("LimitFlags", DWORD),
        *_fields(c_size_t, "MinimumWorkingSetSize MaximumWorkingSetSize"),
        ("ActiveProcessLimit", DWORD),
        ("Affinity", c_size_t),
        *_fields(DWORD, "PriorityClass SchedulingClass"),
    )


class ExtendedLimits(ctypes.Structure):
    _fields_ = (
        ("BasicLimitInformation", BasicLimits),
        ("IoInfo", c_uint64 * 6),
        *_fields(c_size_t, "ProcessMemoryLimit JobMemoryLimit"),
        *_fields(c_size_t, "PeakProcessMemoryUsed PeakJobMemoryUsed"),
    )


class Accounting(ctypes.Structure):
    _fields_ = (
        *_fields(c_int64, "TotalUserTime TotalKernelTime"),
        *_fields(c_int64, "ThisPeriodTotalUserTime ThisPeriodTotalKernelTime"),
        *_fields(DWORD, "TotalPageFaultCount TotalProcesses"),
        *_fields(DWORD, "ActiveProcesses TotalTerminatedProcesses"),
    )


class ProcessIds(ctypes.Structure):
    _fields_ = (
        *_fields(DWORD, "NumberOfAssignedProcesses NumberOfProcessIdsInList"),
        ("ProcessIdList", c_size_t * 512),
    )


class MemoryCounters(ctypes.Structure):
    _fields_ = (
        *_fields(DWORD, "cb PageFaultCount"),
        *_fields(c_size_t, "PeakWorkingSetSize WorkingSetSize"),
        ("Quotas", c_size_t * 6),
    )


class _String(ctypes.Structure):
    _fields_ = (*_fields(WORD, "Length MaximumLength"), ("Buffer", LPVOID))


class SystemProcess(ctypes.Structure):
    _fields_ = (
        *_fields(DWORD, "NextEntryOffset NumberOfThreads"),
        ("Reserved", c_int64 * 4),
        *_fields(c_int64, "UserTime KernelTime"),
        ("ImageName", _String),
        ("BasePriority", LONG),
        ("UniqueProcessId", c_size_t),
    )


def _declared(library: Any, name: str, result: Any, *arguments: Any) -> Any:
    function = library[name]
    function.restype, function.argtypes = result, arguments
    return function


def checked(result: int) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result


CreateJobObject = _declared(_kernel32, "CreateJobObjectW", HANDLE, LPVOID, LPCWSTR)
SetInformationJobObject = _declared(
    _kernel32, "SetInformationJobObject", BOOL, HANDLE, DWORD, LPVOID, DWORD
)
QueryInformationJobObject = _declared(
    _kernel32, "QueryInformationJobObject", BOOL, HANDLE, DWORD, LPVOID, DWORD, LPVOID
)
AssignProcessToJobObject = _declared(_kernel32, "AssignProcessToJobObject", BOOL, HANDLE, HANDLE)
TerminateJobObject = _declared(_kernel32, "TerminateJobObject", BOOL, HANDLE, UINT)
GetProcessMemoryInfo = _declared(_kernel32, "K32GetProcessMemoryInfo", BOOL, HANDLE, LPVOID, DWORD)
GetSystemTimes = _declared(_kernel32, "GetSystemTimes", BOOL, LPVOID, LPVOID, LPVOID)
GetShortPathName = _declared(_kernel32, "GetShortPathNameW", DWORD, LPCWSTR, LPWSTR, DWORD)
GetConsoleMode = _declared(_kernel32, "GetConsoleMode", BOOL, HANDLE, LPVOID)
SetConsoleMode = _declared(_kernel32, "SetConsoleMode", BOOL, HANDLE, DWORD)
SetConsoleCtrlHandler = _declared(_kernel32, "SetConsoleCtrlHandler", BOOL, LPVOID, BOOL)
SetErrorMode = _declared(_kernel32, "SetErrorMode", UINT, UINT)
NtResumeProcess = _declared(_ntdll, "NtResumeProcess", LONG, HANDLE)
NtQuerySystemInformation = _declared(
    _ntdll, "NtQuerySystemInformation", DWORD, DWORD, LPVOID, DWORD, LPVOID
)
