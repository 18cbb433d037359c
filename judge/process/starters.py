"""The things that start programs: keepers, or plain `subprocess` where there is no fork."""

import contextlib
import functools
import os
import socket
import struct
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from typing import Protocol

from judge.model.caps import MIB
from judge.model.errors import JudgeError
from judge.model.problem import Limits
from judge.process import syscalls
from judge.process.broker import Broker
from judge.process.command import Command, Setup, as_mapping
from judge.process.keeper import REPORT, REQUEST
from judge.process.tree import Tree

_HERE = os.path.dirname(__file__)
_STOP = bytes(REQUEST.size)


class KeeperLost(JudgeError):
    """The process that starts programs died, so the run tells nothing."""


class Starter(Protocol):
    control: socket.socket  # a REPORT arrives here when the program has ended
    broker: Broker | None
    warm: bool  # it starts forks of an interpreter
    unfiltered: bool  # the system refused its seccomp filter

    def start(
        self, command: Command, args: Sequence[str], folder: str, fds: list[int], limits: Limits
    ) -> Tree: ...

    def stop(self) -> None: ...

    def close(self) -> None: ...


def new_starter(setup: Setup, command: Command, limits: Limits) -> Starter:
    if not hasattr(os, "fork"):
        return SubprocessStarter()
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


def _cold_argv(command: Command, args: Sequence[str]) -> tuple[str, ...]:
    if command.hook:
        python, file = command.argv
        return (python, os.path.join(_HERE, "script.py"), file, command.hook, *args)
    clock = (*command.clock, str(len(command.argv))) if command.clock else ()
    return (*clock, *command.argv, *args)


@functools.lru_cache(maxsize=16)
def _encoded(env: tuple[str, ...]) -> bytes:
    return b"".join(os.fsencode(entry) + b"\0" for entry in env)


class KeeperStarter:
    """The judge's side of launcher.c or keeper.py."""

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
        self.broker = Broker(listeners[0]) if listeners else None
        self.unfiltered = greeting == b"-"
        if not greeting:
            self.close()
            raise KeeperLost(f"{program[0]} did not start; try again with JUDGE_PORTABLE=1")

    def start(
        self, command: Command, args: Sequence[str], folder: str, fds: list[int], limits: Limits
    ) -> Tree:
        argv = args if self.warm else _cold_argv(command, args)
        words = os.fsencode("\0".join((folder, *argv, "")))
        if not self.warm:
            words += _encoded(command.env)
        # The kernel's CPU limit is only a backstop, for a judge that is suspended.
        backstop = int(limits.kill_time) + 3
        head = REQUEST.pack(len(words), len(argv), _stack(limits), limits.output + 1, backstop)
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
        return Tree(self.process.pid, keeper=True)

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
        broker, self.broker = self.broker, None
        if broker:
            broker.close()


class SubprocessStarter:
    """Starts programs itself. Its figures are psutil's samples, taken while they run."""

    broker: Broker | None = None
    warm = unfiltered = False

    def __init__(self) -> None:
        self.control, self._reports = socket.socketpair()
        self._process: subprocess.Popen[bytes] | None = None

    def start(
        self, command: Command, args: Sequence[str], folder: str, fds: list[int], limits: Limits
    ) -> Tree:
        import threading

        began = time.monotonic()
        process = self._process = subprocess.Popen(
            _cold_argv(command, args),
            stdin=fds[0],
            stdout=fds[1],
            stderr=fds[2],
            cwd=folder,
            env=as_mapping(command.env),
        )
        tree = self._tree = Tree(process.pid, keeper=False)
        tree.measure([process.pid])

        def report() -> None:
            status = process.wait()
            wall = int((time.monotonic() - began) * 1e6)
            with contextlib.suppress(OSError):
                self._reports.sendall(REPORT.pack(status, 0, 0, wall, 0))

        threading.Thread(target=report, daemon=True).start()
        return tree

    def stop(self) -> None:
        if self._process:
            self._tree.kill()
            self._process.kill()

    def close(self) -> None:
        self.stop()
        self.control.close()
        self._reports.close()
