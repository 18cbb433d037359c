"""The judge's side of launcher.c and keeper.py."""

import contextlib
import functools
import os
import socket
import struct
import subprocess
import sys
from collections.abc import Iterator, Sequence

from judge.model.caps import MIB
from judge.model.problem import Limits
from judge.process import broker, keeper, syscalls
from judge.process.command import Command, Setup, as_mapping
from judge.process.measures import Ending, Tree
from judge.process.starters import KeeperLost, Starter
from judge.process.tree import Descendants

assert sys.platform != "win32"

_HERE = os.path.dirname(__file__)
_STOP = bytes(keeper.REQUEST.size)


def new_starter(setup: Setup, command: Command, limits: Limits) -> Starter:
    options = [syscalls.seccomp_filters() if command.view else ""]
    script = os.path.join(_HERE, "keeper.py")
    private_shm = command.private_shm and command.view is not None
    python_options = [*options, str(int(private_shm))]
    if command.warm and setup.warm:
        python, file = command.argv
        # A file that does not even load is started cold, to fail in the usual way.
        with contextlib.suppress(KeeperLost, OSError), _stack_limit(_stack(limits)):
            words = [*python_options, file, command.hook, setup.library, command.adapter]
            return KeeperStarter([python, script], words, as_mapping(command.env), warm=True)
    if setup.launcher and not private_shm:
        return KeeperStarter([setup.launcher], options, {})
    return KeeperStarter([sys.executable, "-I", "-S", script], python_options, None)


def _stack(limits: Limits) -> int:
    """A little over the memory limit, so that endless recursion is past that limit. But each
    thread asks for a stack of this size too, and is refused one that the machine could not hold."""
    return min(limits.memory + 8 * MIB, _machine_memory() // 2)


@functools.cache
def _machine_memory() -> int:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


@contextlib.contextmanager
def _stack_limit(size: int) -> Iterator[None]:
    """The room for the stack is set aside at exec, which a warm fork never does."""
    import resource

    old, hard = resource.getrlimit(resource.RLIMIT_STACK)

    def change(soft: int) -> None:
        with contextlib.suppress(ValueError, OSError):  # macOS refuses even the present value
            resource.setrlimit(resource.RLIMIT_STACK, (soft, hard))

    change(size if hard < 0 else min(size, hard))
    try:
        yield
    finally:
        change(old)


@functools.lru_cache(maxsize=16)
def _encoded(env: tuple[str, ...]) -> bytes:
    return b"".join(os.fsencode(entry) + b"\0" for entry in env)


class KeeperStarter:
    def __init__(
        self, program: list[str], options: list[str], env: dict[str, str] | None, warm: bool = False
    ) -> None:
        self.warm = warm
        self.control, theirs = socket.socketpair()
        null = subprocess.DEVNULL
        with theirs:
            # In a session of its own it outlives a signal to the judge's group, and cleans up.
            self.process = subprocess.Popen(
                [*program, str(theirs.fileno()), *options],
                stdin=null,
                stdout=null,
                stderr=null,
                env=env,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )
        greeting, listeners, _, _ = socket.recv_fds(self.control, 1, 1)
        self.broker = broker.Broker(listeners[0]) if listeners else None
        self.unfiltered = greeting == b"-"
        if not greeting:
            self.close()
            raise KeeperLost(f"{program[0]} did not start; try again with JUDGE_PORTABLE=1")

    def start(
        self, command: Command, args: Sequence[str], folder: str, fds: list[int], limits: Limits
    ) -> Tree:
        argv = args if self.warm else command.cold_argv(args)
        words = os.fsencode("\0".join((folder, *argv, "")))
        if not self.warm:
            words += _encoded(command.env)
        # The kernel's CPU limit is only a backstop, for a judge that is suspended.
        backstop = int(limits.kill_time) + 3
        head = keeper.REQUEST.pack(
            len(words), len(argv), _stack(limits), limits.output + 1, backstop
        )
        rights = (socket.SOL_SOCKET, socket.SCM_RIGHTS, struct.pack(f"{len(fds)}i", *fds))
        if self.broker:
            self.broker.begin(folder)
        try:
            message = head + words
            sent = self.control.sendmsg([message], [rights])
            if sent < len(message):
                self.control.sendall(message[sent:])
        except OSError:
            raise KeeperLost("the process that starts programs was ended from outside") from None
        self._tree = Descendants(self.process.pid)
        return self._tree

    def report(self) -> Ending | None:
        try:
            report = self.control.recv(keeper.REPORT.size)
        except OSError:
            report = b""
        lost = len(report) < keeper.REPORT.size
        if lost or sys.platform != "linux":
            self._tree.kill()
        if lost:
            return None
        status, errno, cpu_us, wall_us, peak_kib = keeper.REPORT.unpack(report)
        failure = os.strerror(errno) if errno else ""
        return Ending(status, cpu_us / 1e6, wall_us / 1e6, peak_kib * 1024, failure)

    def stop(self) -> None:
        with contextlib.suppress(OSError):
            self.control.sendall(_STOP)

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self.control.shutdown(socket.SHUT_WR)
        with contextlib.suppress(ChildProcessError):
            os.waitpid(self.process.pid, 0)
        self.process.returncode = 0
        self.control.close()
        if self.broker:
            self.broker.close()
            self.broker = None
