"""One test of a CMS communication task: a manager, and the solution's processes on named pipes.

The manager is called as `FROM_0 TO_0 FROM_1 TO_1 ...`, with the input on standard input and in
input.txt. It prints what a checker would, or else the output for the task's checker. As in CMS,
the processes share the time limit, and a crash or a broken limit outranks the manager's word.
"""

import contextlib
import os
import shutil
import sys
from typing import NamedTuple

from judge.checking.decision import ACCEPT, Decision, rejected
from judge.checking.protocols import Files
from judge.engine import runner, verdict
from judge.engine.built_problem import Program
from judge.engine.problem_programs import failure
from judge.engine.referee.channels import BarePipe
from judge.engine.referee.checker import decide
from judge.engine.referee.runs import ProcessRuns
from judge.engine.runner import RunSpec
from judge.model.results import Execution, Usage
from judge.process import pipes
from judge.process.child import Child
from judge.process.measures import Activity
from judge.process.supervisor import Supervisor
from judge.programs.executable import Executable

assert sys.platform != "win32"

_STUCK = 0.3  # seconds, after which only the end of a pipe can avert a deadlock


class NamedPipe(BarePipe):
    """One that a program opens by its name. The judge's ends let it do so in any order."""

    def __init__(self, path: str) -> None:
        os.mkfifo(path, 0o600)
        reader = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        super().__init__((reader, os.open(path, os.O_WRONLY)))
        os.set_blocking(reader, True)
        os.utime(path, (0, 0))
        self.path, self._has_ended = path, False

    def was_written(self) -> bool:
        """If not, its writer may have yet to open it."""
        return os.fstat(self.reader).st_mtime > 0

    def writer_ended(self) -> None:
        self._has_ended = True
        self.release()

    def let_reader_in(self) -> None:
        """Opening waits for a writer, so a reader that comes after the last one needs another."""
        if self._has_ended:
            with contextlib.suppress(OSError):
                os.close(os.open(self.path, os.O_WRONLY | os.O_NONBLOCK | os.O_NOFOLLOW))


class _Process(NamedTuple):
    child: Child
    supervisor: Supervisor
    queries: NamedPipe
    replies: NamedPipe


def manage(runs: ProcessRuns, program: Program, files: Files) -> Decision:
    assert isinstance(program.code, Executable)
    built, source = runs.built, program.source
    limits = built.program_limits._replace(time=built.program_time + 4 * runs.limits.time)
    with contextlib.ExitStack() as stack:

        def file(data: bytes = b"") -> int:
            stack.callback(os.close, fd := pipes.nameless_file(data))
            return fd

        own = stack.enter_context(runner.slot(RunSpec(program.code, limits, cold=True)))
        shutil.copyfile(files.input, os.path.join(own.folder, "input.txt"))
        slots = [stack.enter_context(runs.slot()) for _ in range(source.processes)]
        channels: list[list[NamedPipe]] = []
        for slot in slots:
            # A confined program can open only what is in its own folder.
            folder = slot.folder if source.names_pipes else own.folder
            names = (os.path.join(folder, f"{way}{len(channels)}.fifo") for way in ("from", "to"))
            channels.append([stack.enter_context(contextlib.closing(NamedPipe(n))) for n in names])
        paths, stdout = [pipe.path for pair in channels for pipe in pair], file()
        manager = own.start([*paths, *source.args], limits, file(files.input.read_bytes()), stdout)
        processes = []
        for index, (slot, (queries, replies)) in enumerate(zip(slots, channels)):
            runs.add_files(slot)
            args = [*runs.args, *([str(index)] if len(slots) > 1 else [])]
            streams = replies.reader, queries.writer
            if source.names_pipes:
                args, streams = [replies.path, queries.path, *args], (file(), file())
            child = slot.start(args, runs.limits, *streams)
            processes.append(_Process(child, Supervisor(child, manager), queries, replies))
        failed_first = _until_all_end(runs, manager, processes)
        output = pipes.contents(stdout, min(os.fstat(stdout).st_size, limits.output), True)
    assert manager.usage
    runs.ended(_together(runs, processes, failed_first), piped=True)
    runs.saw_end = True
    if failed_first:  # a manager need not cope with a partner that has crashed
        return rejected("the solution failed")
    if not built.checkers:
        return decide(built, program, Execution(manager.usage, output), files, runs.test)
    if manager.usage.status or manager.usage.stopped:
        raise failure(built, program, manager.usage)
    files.output.write_bytes(output)
    return ACCEPT


def _until_all_end(runs: ProcessRuns, manager: Child, processes: list[_Process]) -> Usage | None:
    """Gives the usage of a process that failed while the manager ran. Each side sees the other's
    end only after the judge has, so what ended first is the cause."""
    every = [pipe for one in processes for pipe in (one.queries, one.replies)]
    alone, asleep, traffic = Supervisor(manager), 0.0, (0, 0)
    while not manager.usage or not all(one.child.usage for one in processes):
        live = [one for one in processes if not one.child.usage]
        for supervisor in [one.supervisor for one in live] or [alone]:
            ready = supervisor.wait([end for pipe in every for end in pipe.waitables()[0]])
            for pipe in every:
                pipe.pump(ready)
        for one in processes:
            if one.child.usage:
                if not manager.usage and _fails(runs, one.child.usage):
                    _stop(manager, *(other.child for other in processes))
                    return one.child.usage
                one.queries.writer_ended()
                one.replies.reader_ended()
            if manager.usage:
                one.replies.writer_ended()
                one.queries.reader_ended()
            if one.queries.carried > runs.limits.output:
                one.child.stop("output")
        if not (elapsed := max(s.elapsed for s in [one.supervisor for one in live] or [alone])):
            continue
        for pipe in every:
            pipe.let_reader_in()
        activities = {c: c.look() for c in (manager, *(p.child for p in live)) if not c.usage}
        before, traffic = traffic, manager.tree.traffic()
        for one in live:
            if one.supervisor.elapsed and not one.child.usage:
                others = [seen for child, seen in activities.items() if child is not one.child]
                one.supervisor.enforce(_as_one(others) if others else None, traffic != before)
                # All may be waiting for the end of a pipe that its writer has closed.
                if one.supervisor.blocked and one.replies.was_written():
                    one.replies.release()
                if one.supervisor.blocked > _STUCK:
                    one.queries.release()
                    one.replies.release()
        if (seen := activities.get(manager)) and not seen.running:
            asleep += 0 if live and seen.waits_for_partner else elapsed
            if asleep > runs.built.program_time:
                manager.stop("idle")
    return None


def _as_one(activities: list[Activity]) -> Activity:
    """Nothing can come from several programs only if each of them waits."""
    return Activity(
        running=any(one.running for one in activities),
        piped=all(one.piped for one in activities),
        polling=all(one.waits_for_partner for one in activities),
    )


def _stop(*children: Child) -> None:
    for child in children:
        child.stop("unneeded")
    for child in children:
        supervisor = Supervisor(child)
        while not child.usage:
            supervisor.wait()


def _fails(runs: ProcessRuns, usage: Usage) -> bool:
    return verdict.fault(usage, runs.limits) is not None


def _together(runs: ProcessRuns, processes: list[_Process], failed_first: Usage | None) -> Usage:
    usages = [one.child.usage for one in processes if one.child.usage]
    telling = failed_first or next((one for one in usages if _fails(runs, one)), usages[0])
    return telling._replace(
        cpu=sum(one.cpu for one in usages),
        wall=max(one.wall for one in usages),
        memory=max(one.memory for one in usages),
    )
