"""Answers the calls that the seccomp filter holds back, because their paths decide.

A filter sees no paths, and Landlock neither covers `chmod` nor tells what it refused.
"""

import contextlib
import os
import select
import stat
import struct
import sys

from judge.process import syscalls

assert sys.platform != "win32"

_RECEIVE, _SEND, _ADD_FD = 0xC0502100, 0xC0182101, 0x40182103
_CALL = struct.Struct("QI4xi12x6Q")  # id, thread, the call's number, its arguments
_REPLY = struct.Struct("QqiI")  # id, result, error, flags
_NEW_FD = struct.Struct("Q4xI4xI")  # id, our descriptor, its flags there
_CONTINUE = 1
_AT_FDCWD = -100
_PATH_MAX = 4096
_TEMPORARY = ("/tmp", "/var/tmp")
_PER_PROCESS = ("/dev/", "/proc/")  # such a path means one thing to the caller and another here


class Broker:
    def __init__(self, listener: int) -> None:
        self._listener = listener
        self._scratch = ""
        self.refused = ""  # the first file that this run was not let write

    def begin(self, scratch: str) -> None:
        """`scratch` is a real path."""
        self._scratch, self.refused = scratch + os.sep, ""

    def fileno(self) -> int:
        return self._listener

    def close(self) -> None:
        os.close(self._listener)

    def answer(self) -> None:
        import fcntl

        # A listener whose keeper has died is ready too, and receiving from it would block.
        waiting = select.poll()
        waiting.register(self._listener, select.POLLIN)
        if not any(events & select.POLLIN for _, events in waiting.poll(0)):
            return
        with contextlib.suppress(OSError):  # the caller may have ended meanwhile
            fcntl.ioctl(self._listener, _RECEIVE, call := bytearray(_CALL.size))
            ticket, thread, number, *args = _CALL.unpack(call)
            name = syscalls.brokered_name(number)
            if name in ("open", "chmod"):
                args.insert(0, _AT_FDCWD)
            elif name == "fchmod":
                args.insert(1, 0)
            folder, address, mode = args[:3]
            opens = name in ("open", "openat")
            result = None if opens else 0
            with contextlib.suppress(OSError, OverflowError):
                path = _path(thread, folder, address)
                if not opens:
                    self._chmod(path, mode)
                elif mode & os.O_TMPFILE == os.O_TMPFILE and os.path.normpath(path) in _TEMPORARY:
                    result = self._temporary_file(ticket, mode)
                else:
                    self._note_write(path, mode)
            reply = _REPLY.pack(ticket, result or 0, 0, _CONTINUE if result is None else 0)
            fcntl.ioctl(self._listener, _SEND, reply)

    def _chmod(self, path: str, mode: int) -> None:
        """Only for a file that ends with the run, such as a program that it has compiled."""
        fd = os.open(path, os.O_PATH)
        try:
            held = f"/proc/self/fd/{fd}"  # unlike the path, this cannot change once it is checked
            if stat.S_ISREG(os.fstat(fd).st_mode) and os.readlink(held).startswith(self._scratch):
                os.chmod(held, mode & 0o777)
        finally:
            os.close(fd)

    def _temporary_file(self, ticket: int, flags: int) -> int:
        """C's `tmpfile()` ignores TMPDIR, so it is handed a file of the scratch folder."""
        import fcntl

        fd = os.open(self._scratch, flags & (os.O_TMPFILE | os.O_ACCMODE | os.O_EXCL), 0o600)
        try:
            request = bytearray(_NEW_FD.pack(ticket, fd, flags & os.O_CLOEXEC))
            return int(fcntl.ioctl(self._listener, _ADD_FD, request))
        finally:
            os.close(fd)

    def _note_write(self, path: str, flags: int) -> None:
        """Landlock still decides. A refused read or append does not come here, so is not noted."""
        path = os.path.normpath(path)
        if self.refused or f"{path}/".startswith((self._scratch, *_PER_PROCESS)):
            return
        real = os.path.realpath(path)
        if real.startswith((self._scratch, *_PER_PROCESS)):
            return
        # Otherwise the call would fail without confinement too.
        if os.path.exists(os.path.dirname(real) if flags & os.O_CREAT else real):
            self.refused = real


def _path(thread: int, folder: int, address: int) -> str:
    """The path at `address` in the caller's memory, taken from its descriptor `folder`."""
    name = ""
    if address:
        with open(f"/proc/{thread}/mem", "rb", buffering=0) as memory:
            name = os.fsdecode(os.pread(memory.fileno(), _PATH_MAX, address).partition(b"\0")[0])
    if os.path.isabs(name):
        return name
    (fd,) = struct.unpack("i", struct.pack("I", folder & 0xFFFFFFFF))
    start = os.readlink(f"/proc/{thread}/cwd" if fd == _AT_FDCWD else f"/proc/{thread}/fd/{fd}")
    return os.path.join(start, name) if name else start
