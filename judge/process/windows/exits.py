"""How a program ended. Windows gives an exception's code as the exit code."""

import re
import signal

STACK_OVERFLOW = 0xC00000FD
EXCEPTIONS = {
    0x40000015: "aborted",
    0x80000002: "misaligned data",
    0x80000003: "breakpoint",
    0xC0000005: "access violation",
    0xC0000006: "a page could not be read",
    0xC0000017: "out of memory",
    0xC000001D: "illegal instruction",
    0xC000007B: "a DLL that it needs is for another processor",
    0xC000008C: "index out of bounds",
    0xC000008E: "floating-point division by zero",
    0xC0000090: "invalid floating-point operation",
    0xC0000091: "floating-point overflow",
    0xC0000094: "integer division by zero",
    0xC0000095: "integer overflow in a division",
    0xC0000096: "privileged instruction",
    STACK_OVERFLOW: "stack overflow",
    0xC0000135: "a DLL that it needs was not found",
    0xC0000139: "a DLL that it needs is of another version",
    0xC000013A: "ended from the keyboard",
    0xC0000374: "heap corruption",
    0xC0000409: "aborted, or overran a buffer on the stack",
    0xC0000417: "invalid argument to the C library",
    0xE06D7363: "uncaught C++ exception",
}
_ERRORS = range(0xC0000000, 0xC0100000)
_ABORT = 3
_LAST_WORDS = rb"terminate called|Assertion failed|Runtime to terminate|abnormal program term"


def status(code: int, stderr: bytes) -> int:
    """As in `Usage`: an exception is negative, like a signal."""
    if code in EXCEPTIONS or code in _ERRORS:
        return -code
    if code == _ABORT and re.search(_LAST_WORDS, stderr):
        return -signal.SIGABRT
    return code & 0xFF if code > 0xFFFFFF00 else code  # `return -1` is 255, as elsewhere
