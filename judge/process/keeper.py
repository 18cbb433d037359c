"""Starts one program at a time, ends whatever it leaves behind, and reports what it used.

This is launcher.c for machines with no C compiler. Given a Python file it is also the warm
interpreter: each program is then a fork that runs that file (see script.py).

    python keeper.py SOCKET_FD SECCOMP_FILTERS PRIVATE_SHM [FILE HOOK LIBRARY ADAPTER]

LIBRARY, if not empty, is launcher.c built as a library, whose loop then stands in for this one.
ADAPTER, if not empty, is quickstart/adapter.c built as one: the fork then runs the file many times.

SECCOMP_FILTERS is empty, or two filters in hex with a comma between: one that needs a listener,
and one to fall back on. The keeper first sends one byte: "+", with the listener if there is one,
or "-" if both were refused.

A request is REQUEST, then the folder, the arguments and the environment, each word ending in NUL;
it brings the three standard streams and, optionally, a Landlock ruleset. A REQUEST of zeros, or
the end of the socket, ends the program. The reply is REPORT.

It runs under the solution's own Python, so it uses only the standard library of 3.8 and PyPy.
"""

from __future__ import annotations

import _socket
import os
import select
import struct
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from collections.abc import Callable
    from typing import Any
else:
    import _signal as signal  # `signal` would import enum, and every page makes forks slower

assert sys.platform != "win32"

REQUEST = struct.Struct("5q")  # length of the words, argc, stack, file size, CPU seconds
REPORT = struct.Struct("5q")  # status, errno of a failed start, CPU µs, wall µs, peak KiB

_PDEATHSIG, _SUBREAPER, _NO_NEW_PRIVS = 1, 36, 38
_RESTRICT_SELF = 446
_SECCOMP = {"x86_64": 317, "aarch64": 277}
_SET_FILTER, _KEEP_SPECULATION, _NEW_LISTENER = 1, 4, 8
_NEW_MOUNTS, _NEW_USER, _BIND, _ALL_PRIVATE = 0x20000, 0x10000000, 0x1000, 0x44000


class Keeper:
    def __init__(self, control: int, private_shm: bool) -> None:
        import resource

        self.resource = resource
        self.private_shm = private_shm
        self.socket = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM, 0, control)
        self.libc: Any = None
        if sys.platform == "linux":
            try:
                import ctypes
            except ImportError:
                pass
            else:
                self.libc = ctypes.CDLL(None)
                self.libc.prctl(_SUBREAPER, 1, 0, 0, 0)
                self.libc.prctl(_NO_NEW_PRIVS, 1, 0, 0, 0)
                self.libc.syscall  # noqa: B018 - looked up once, not in every fork
        self.limit(resource.RLIMIT_CORE, 0)
        self.ended, self.wake = os.pipe()
        os.set_blocking(self.wake, False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.set_wakeup_fd(self.wake)
        self.events = select.poll()
        self.events.register(self.ended, select.POLLIN)
        self.events.register(control, select.POLLIN)

    def greet(self, filters: str) -> None:
        if filters and not self.libc:
            os._exit(1)  # a Python without ctypes cannot confine, so the judge starts programs cold
        brokered, _, plain = filters.partition(",")
        listener = self.install_filter(brokered, _NEW_LISTENER)
        if listener < 0:
            self.socket.sendall(b"-" if filters and self.install_filter(plain, 0) else b"+")
            return
        rights = (_socket.SOL_SOCKET, _socket.SCM_RIGHTS, struct.pack("i", listener))
        self.socket.sendmsg([b"+"], [rights])
        os.close(listener)

    def install_filter(self, text: str, flags: int) -> int:
        if not text:
            return -1
        import ctypes

        code = bytes.fromhex(text)
        buffer = ctypes.create_string_buffer(code)
        program = struct.pack("HP", len(code) // 8, ctypes.addressof(buffer))
        number = _SECCOMP[os.uname().machine]
        return int(self.libc.syscall(number, _SET_FILTER, _KEEP_SPECULATION | flags, program))

    def limit(self, kind: int, value: int) -> None:
        if value < 0:
            return
        hard = self.resource.getrlimit(kind)[1]
        soft = value if hard < 0 else min(value, hard)
        # Programs raise their own stack limit, and fail if they cannot.
        try:  # noqa: SIM105 - contextlib would make every fork slower
            self.resource.setrlimit(
                kind, (soft, hard if kind == self.resource.RLIMIT_STACK else soft)
            )
        except (ValueError, OSError):
            pass  # macOS refuses some stack sizes

    def read(self, size: int) -> bytes:
        data = self.socket.recv(size, _socket.MSG_WAITALL)
        if len(data) < size:
            os._exit(0)
        return data

    def serve(self, warm: bool) -> list[bytes]:
        """Returns only in a warm fork, with its arguments."""
        while True:
            head, rights, _, _ = self.socket.recvmsg(REQUEST.size, 64, _socket.MSG_WAITALL)
            if len(head) < REQUEST.size:
                os._exit(0)
            length, argc, stack, file_size, cpu = REQUEST.unpack(head)
            if not length:
                continue
            fds = struct.unpack(f"{len(rights[0][2]) // 4}i", rights[0][2])
            words = self.read(length).split(b"\0")[:-1]
            folder, argv = words[0], words[1 : argc + 1]
            failed, failing = (-1, -1) if warm else os.pipe()
            began = time.monotonic()
            pid = os.fork()
            if not pid:
                try:
                    self.enter(folder, fds, file_size, cpu)
                    if warm:
                        return argv
                    self.limit(self.resource.RLIMIT_STACK, stack)
                    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
                    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
                    pairs = (word.partition(b"=") for word in words[argc + 1 :])
                    os.execve(argv[0], argv, {name: value for name, _, value in pairs})
                except OSError as error:
                    os.write(2 if warm else failing, b"%d" % (error.errno or 1))
                    os._exit(127)
            for fd in fds:
                os.close(fd)
            errno = 0
            if not warm:
                os.close(failing)
                errno = int(os.read(failed, 16) or 0)
                os.close(failed)
            self.report(pid, errno, began)

    def enter(self, folder: bytes, fds: tuple[int, ...], file_size: int, cpu: int) -> None:
        signal.set_wakeup_fd(-1)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        os.setsid()
        os.chdir(folder)
        self.limit(self.resource.RLIMIT_FSIZE, file_size)
        self.limit(self.resource.RLIMIT_CPU, cpu)
        if self.libc:
            if self.private_shm:
                self.mount_shm(folder)
            self.libc.prctl(_PDEATHSIG, 9, 0, 0, 0)
            if len(fds) > 3 and self.libc.syscall(_RESTRICT_SELF, fds[3], 0):
                raise PermissionError(1, "Landlock")
        os.dup2(fds[0], 0)
        os.dup2(fds[1], 1)
        os.dup2(fds[2], 2)
        for fd in (*fds, self.ended, self.wake, self.socket.detach()):
            os.close(fd)

    def mount_shm(self, folder: bytes) -> None:
        """`multiprocessing` keeps its locks in /dev/shm, so make that the scratch folder."""
        uid, gid = os.getuid(), os.getgid()
        if self.libc.unshare(_NEW_MOUNTS):
            if self.libc.unshare(_NEW_MOUNTS | _NEW_USER):
                return
            maps = {"setgroups": "deny", "uid_map": f"{uid} {uid} 1", "gid_map": f"{gid} {gid} 1"}
            try:
                for name, text in maps.items():
                    with open(f"/proc/self/{name}", "w") as file:
                        file.write(text)
            except OSError:
                return
        if not self.libc.mount(None, b"/", None, _ALL_PRIVATE, None):
            self.libc.mount(folder, b"/dev/shm", None, _BIND, None)

    def report(self, pid: int, errno: int, began: float) -> None:
        done = 0
        while not done:
            told = False
            for fd, _ in self.events.poll():
                if fd == self.ended:
                    os.read(fd, 4096)
                else:
                    told = True
                    _kill(pid)
            done, status, usage = os.wait4(pid, 0 if told else os.WNOHANG)
        wall = time.monotonic() - began
        cpu, peak = usage.ru_utime + usage.ru_stime, usage.ru_maxrss
        if not self.libc:
            _attempt(os.killpg, pid)  # with no subreaper, the group is all that can be found
        while True:
            try:
                orphan, _, usage = os.wait4(-1, os.WNOHANG)
            except ChildProcessError:
                break
            if orphan:
                cpu, peak = cpu + usage.ru_utime + usage.ru_stime, max(peak, usage.ru_maxrss)
            else:
                _kill_children()
                time.sleep(0.0002)
        code = -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)
        peak //= 1024 if sys.platform == "darwin" else 1
        self.socket.sendall(REPORT.pack(code, errno, int(cpu * 1e6), int(wall * 1e6), peak))


def _attempt(kill: Callable[[int, int], None], pid: int) -> None:
    try:
        kill(pid, signal.SIGKILL)
    except OSError:
        return


def _kill(pid: int) -> None:
    _attempt(os.killpg, pid)
    _attempt(os.kill, pid)


def _kill_children() -> None:
    for name in filter(str.isdigit, os.listdir("/proc")):
        try:
            with open(f"/proc/{name}/stat", "rb") as file:
                parent = int(file.read().rpartition(b")")[2].split()[1])
        except (OSError, IndexError):
            continue
        if parent == os.getpid():
            _kill(int(name))


def _giving_words(library: str, name: str) -> Any:
    """A C function that returns an array of strings; None if it cannot be loaded."""
    try:
        import ctypes

        # Unlike CDLL, PyDLL keeps the interpreter's lock across the call. PyPy has none.
        function = getattr(getattr(ctypes, "PyDLL", ctypes.CDLL)(library), name)
    except (ImportError, OSError):
        return None
    function.restype = ctypes.POINTER(ctypes.c_char_p)
    return function


def _listed(words: Any) -> list[bytes]:
    argv: list[bytes] = []
    while (word := words[len(argv)]) is not None:
        argv.append(word)
    return argv


def main() -> None:
    control, filters, private_shm, *program = sys.argv[1:]
    file, hook, library, adapter = program or [""] * 4
    loops_in_c = library and private_shm == "0" and sys.implementation.name == "cpython"
    serve = _giving_words(library, "serve") if loops_in_c else None
    rerun = _giving_words(adapter, "judge_rerun") if adapter else None
    if adapter and not rerun:
        os._exit(1)
    os.environ.pop("LD_BIND_NOW", None)
    keeper = None if serve else Keeper(int(control), private_shm == "1")
    script: Any = __import__("script").Script(file, hook) if file else None
    reseed = None if hook else getattr(sys.modules.get("random"), "seed", None)
    if keeper:
        keeper.greet(filters)
        argv = keeper.serve(warm=bool(file))
    elif serve:
        # Python's own work after a fork is for other threads, of which there are none, and to
        # reseed `random`.
        argv = _listed(serve(int(control), filters.encode(), 1))
    script.enter()
    if rerun:
        argv = _listed(rerun())
    if reseed:
        reseed()
    script.run([os.fsdecode(word) for word in argv])


if __name__ == "__main__":
    main()
