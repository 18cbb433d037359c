"""A worker's means of running programs: starters and scratch folders, kept for reuse."""

from __future__ import annotations

import contextlib
import itertools
import os
from collections.abc import Iterator, Sequence

from judge.model.problem import Limits
from judge.model.results import Execution, Usage
from judge.process import confine, pipes, scratch
from judge.process.child import Child
from judge.process.command import Command, Setup
from judge.process.starters import KeeperLost, Starter, new_starter
from judge.process.supervisor import Supervisor
from judge.process.tree import Tree

_IDLE_SLOTS = 12
_SHOWN_OF_EXCESS = 1 << 14


class Slot:
    """A starter and an empty folder, for one run at a time. Use it as a context manager."""

    def __init__(self, host: Host, key: object, command: Command, limits: Limits):
        self.host = host
        self.key = key
        self.command = command
        self.starter = self._new_starter(limits)
        self.folder = ""
        self._child: Child | None = None
        self._rules: confine.Ruleset | None = None
        self._readable: list[str] = []
        self._source_id = 0

    def _new_starter(self, limits: Limits) -> Starter:
        starter = new_starter(self.host.setup, self.command, limits)
        self.host.unfiltered |= starter.unfiltered
        return starter

    def __enter__(self) -> Slot:
        view = self.command.view
        if view and not self.command.warm:
            # Rules name files by inode, and editors save by replacing the file.
            with contextlib.suppress(OSError):
                source_id = os.stat(view.needed[0]).st_ino
                if source_id != self._source_id:
                    self._source_id, self._readable = source_id, []
        old = self.folder
        if old and (self._readable or not view):
            if self.command.fresh:  # the rules follow the folder to its new name
                self.folder = self.host.new_name()
                os.rename(old, self.folder)
            return self
        self._discard(old)
        self.folder = self.host.new_name()
        os.mkdir(self.folder, 0o700)
        if view:
            self._readable = self._readable or confine.readable(view, self.host.shared_root)
            self._rules = confine.Ruleset(self._readable, self.folder)
        return self

    def __exit__(self, *_: object) -> None:
        child, self._child = self._child, None
        if child:
            if child.usage is None:
                self.host.retire(self)
            child.close_streams()
            if child.usage is None:
                return
        try:
            used = bool(os.listdir(self.folder))
        except OSError:
            used = True
        # Unconfined, a program could have left a mark on the folder itself.
        if used or (self.command.fresh and not self.command.view):
            self._discard(self.folder)
            self.folder = ""
        self.host.release(self)

    def start(self, args: Sequence[str], limits: Limits, stdin: int, stdout: int) -> Child:
        def start(stderr: int) -> Tree:
            fds = [stdin, stdout, stderr]
            if self._rules is not None:
                fds.append(self._rules.fd)
            return self.starter.start(
                self.command, args, self.command.folder or self.folder, fds, limits
            )

        try:
            self._child = Child(self.starter, start, limits, self.command.argv[0])
        except KeeperLost:  # it was ended between two runs, so nothing is lost
            ended, self.starter = self.starter, self._new_starter(limits)
            ended.close()
            self._child = Child(self.starter, start, limits, self.command.argv[0])
        return self._child

    def run(self, args: Sequence[str], limits: Limits, input: bytes = b"") -> Execution:
        """Run to the end, with files for standard input and output."""
        stdin, stdout = pipes.nameless_file(input), pipes.nameless_file()
        try:
            child = self.start(args, limits, stdin, stdout)
            supervisor = Supervisor(child)
            while child.usage is None:
                supervisor.wait()
                if supervisor.elapsed:
                    if os.fstat(stdout).st_size > limits.output:
                        child.stop("output")
                    supervisor.enforce()
            return _execution(child.usage, stdout, limits)
        finally:
            os.close(stdin)
            os.close(stdout)

    def written(self, name: str, usage: Usage, limits: Limits) -> Execution | None:
        """The execution of a run whose output is a named file; None if it wrote no such file."""
        path = os.path.join(self.folder, name)
        if os.path.islink(path) or not os.path.isfile(path) or not os.access(path, os.R_OK):
            return None
        with open(path, "rb") as file:
            return _execution(usage, file.fileno(), limits)

    def _discard(self, folder: str) -> None:
        if self._rules is not None:
            self._rules.close()
            self._rules = None
        if folder:
            scratch.remove(folder)

    def close(self) -> None:
        self.starter.close()
        self._discard(self.folder)


def _execution(usage: Usage, fd: int, limits: Limits) -> Execution:
    size = os.fstat(fd).st_size
    if size > limits.output:
        return Execution(usage._replace(stopped="output"), pipes.contents(fd, _SHOWN_OF_EXCESS))
    return Execution(usage, pipes.contents(fd, size))


class Host:
    def __init__(self, root: str, setup: Setup) -> None:
        """`root` is a judge's folder from `scratch.new_root`."""
        self.setup = setup
        self.unfiltered = False  # the system has refused a seccomp filter
        self.shared_root = os.path.dirname(root)
        self.folder = os.path.join(os.path.realpath(root), str(os.getpid()))
        os.makedirs(self.folder, exist_ok=True)
        self._numbers = itertools.count()
        self._idle: list[Slot] = []
        self._all: list[Slot] = []

    def new_name(self) -> str:
        return f"{self.folder}{os.sep}{next(self._numbers)}"

    def slot(self, command: Command, limits: Limits) -> Slot:
        key = (command, limits.memory) if command.warm else (command.view, command.private_shm)
        for index, slot in enumerate(self._idle):
            if slot.key == key:
                del self._idle[index]
                slot.command = command
                return slot
        self._all.append(Slot(self, key, command, limits))
        return self._all[-1]

    def release(self, slot: Slot) -> None:
        self._idle.insert(0, slot)
        if len(self._idle) > _IDLE_SLOTS:
            self.retire(self._idle.pop())

    def retire(self, slot: Slot) -> None:
        self._all.remove(slot)
        slot.close()

    def retire_idle(self) -> None:
        while self._idle:
            self.retire(self._idle.pop())

    @contextlib.contextmanager
    def private_folder(self) -> Iterator[str]:
        """A folder for files that solutions must not see."""
        folder = self.new_name()
        os.mkdir(folder)
        try:
            yield folder
        finally:
            scratch.remove(folder)

    def close(self) -> None:
        for slot in list(self._all):
            slot.starter.close()
        scratch.remove(self.folder)
