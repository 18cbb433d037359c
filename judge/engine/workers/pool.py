"""The default executor: worker processes on this machine.

`ProcessPoolExecutor` cannot stop a running job or tell whose job killed a worker, and it hangs
when a worker dies while sending.
"""

import contextlib
import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from multiprocessing.connection import wait
from typing import Any

from judge.engine.workers import watchdog
from judge.engine.workers.executor import Executor, Job, Result, Task
from judge.engine.workers.worker import Machine, serve
from judge.model.errors import ProblemError
from judge.process import scratch
from judge.process.starters import KeeperLost

_TICK = 0.1  # seconds
_MOST_ON_WINDOWS = 60  # it waits for at most 63 things at once


class _Worker:
    def __init__(self, process: Any, connection: Any) -> None:
        self.process, self.connection = process, connection
        self.task: Task[Any] | None = None
        self.is_retry = self.in_background = False  # of that task
        self.observed_for: Job | None = None
        self.core: int | None = None


class Pool(Executor):
    def __init__(
        self, jobs: int, heartbeat: Callable[[], None], machine: Machine, fresh: bool = False
    ) -> None:
        """`fresh` workers are new interpreters, which are slow to start."""
        super().__init__(
            min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs, heartbeat
        )
        self.machine = machine
        self.unfiltered = False  # the system has refused a worker's seccomp filter
        self.files_read: set[str] = set()  # for the cache entries that jobs have made or found
        forks = sys.platform == "linux" and hasattr(os, "fork") and not fresh
        self._context: Any = multiprocessing.get_context("fork" if forks else "spawn")
        self._cores: set[int] = set()
        self._workers: list[_Worker] = []  # the last to finish a job comes first
        self._queue, self._background = deque[Task[Any]](), deque[Task[Any]]()

    @property
    def running(self) -> int:
        return sum(worker.task is not None for worker in self._workers)

    def submit(self, job: Callable[..., Result], *args: Any) -> Task[Result]:
        task = Task(job, args)
        self._queue.append(task)
        self._start_queued()
        return task

    def submit_in_background(self, job: Callable[..., Result], *args: Any) -> Task[Result]:
        """Such tasks run one at a time, and take the only worker only when nothing else does."""
        task = Task(job, args)
        self._background.append(task)
        return task

    def has_room(self, job: Job) -> bool:
        busy = self.running + len(self._queue)
        reserved = 1 if busy and self._background_is_due else 0
        return busy + reserved < self.jobs

    @property
    def _background_is_due(self) -> bool:
        return bool(self._background) and not any(w.task and w.in_background for w in self._workers)

    def wait(self) -> None:
        self.collect(_TICK)
        self.heartbeat()

    def collect(self, seconds: float) -> None:
        """Takes the replies that have come, or the first to come within that time."""
        if self._background_is_due and self.running < self.jobs:
            self._send(self._background.popleft()).in_background = True
        busy = {worker.connection: worker for worker in self._workers if worker.task}
        for connection in wait(list(busy), seconds) if busy else ():
            self._receive(busy[connection])
        self._start_queued()

    def abandon(self, tasks: Iterable[Task[Any]]) -> None:
        if unwanted := {task for task in tasks if not task.done}:
            self._queue = deque(task for task in self._queue if task not in unwanted)
            self._background = deque(task for task in self._background if task not in unwanted)
            self._end([worker for worker in self._workers if worker.task in unwanted])
            self._start_queued()

    def pin(self) -> None:
        """From now on, keep each worker and its programs on one core, if all cores are in use.

        Runs of a millisecond are about a sixth quicker when no wake-up crosses cores.
        """
        if hasattr(os, "sched_getaffinity") and len(cores := os.sched_getaffinity(0)) == self.jobs:
            self._cores = cores
            for worker in self._workers:
                self._pin(worker)

    def close(self) -> None:
        self._queue.clear()
        self._background.clear()
        self._end(self._workers)
        self._cores = set()

    def _pin(self, worker: _Worker) -> None:
        free = self._cores - {other.core for other in self._workers}
        if sys.platform == "linux" and free and worker.core is None:
            worker.core = min(free)
            with contextlib.suppress(OSError):
                os.sched_setaffinity(worker.process.pid, {worker.core})
                # Or each reply of a program on that core would wake the worker in its place.
                os.sched_setscheduler(worker.process.pid, os.SCHED_BATCH, os.sched_param(0))

    def _start_queued(self) -> None:
        while self._queue and self.running < self.jobs:
            self._send(self._queue.popleft())

    def _send(self, task: Task[Any]) -> _Worker:
        # An observed worker would slow the solutions that it starts.
        idle = [worker for worker in self._workers if not worker.task]
        self._end([worker for worker in idle if worker.observed_for not in (None, task.job)])
        worker = next((one for one in self._workers if not one.task), None) or self._start()
        worker.task, worker.is_retry, worker.in_background = task, False, False
        with contextlib.suppress(OSError):  # a dead worker shows when it is read from
            worker.connection.send((task.job, task.args))
        return worker

    def _receive(self, worker: _Worker) -> None:
        task = worker.task
        assert task
        try:
            succeeded, value, unfiltered, report = worker.connection.recv()
        except (EOFError, OSError):
            self._end([worker])
            process = worker.process
            error, retry = watchdog.cause_of_death(self.machine.root, process.pid, process.exitcode)
            self._fail(task, error, retry and not worker.is_retry)
            return
        worker.task = None
        self._workers.sort(key=lambda other: other is not worker)
        self.unfiltered |= unfiltered
        self.files_read.update(report.files)
        if report.observed:
            worker.observed_for = task.job
        if succeeded:
            task.succeed(value)
        elif isinstance(value, KeeperLost):
            self._fail(task, ProblemError(str(value)), not worker.is_retry)
        else:
            task.fail(value)

    def _fail(self, task: Task[Any], error: ProblemError, retry: bool) -> None:
        if retry:
            self._send(task).is_retry = True
        else:
            task.fail(error)

    def _start(self) -> _Worker:
        ours, theirs = self._context.Pipe()
        _ = self.machine.setup  # found once here, not in each worker
        process = self._context.Process(target=serve, args=(theirs, self.machine), daemon=True)
        # A daemonic process may start no other, lest that be orphaned; but ours end by themselves.
        current = multiprocessing.current_process()
        daemonic, current.daemon = current.daemon, False
        try:
            with _uninterrupted():
                process.start()
                self._workers.append(_Worker(process, ours))
            self._pin(self._workers[-1])
        finally:
            theirs.close()
            current.daemon = daemonic
        return self._workers[-1]

    def _end(self, workers: list[_Worker]) -> None:
        for worker in workers:
            worker.process.terminate()
        for worker in workers:
            worker.process.join(1)
            if worker.process.is_alive():
                worker.process.kill()
                worker.process.join()
            worker.connection.close()
            if worker.process.exitcode:
                scratch.remove(os.path.join(self.machine.root, str(worker.process.pid)))
            self._workers = [other for other in self._workers if other is not worker]


@contextlib.contextmanager
def _uninterrupted() -> Iterator[None]:
    """Until a new worker has its own handlers, a signal would run the judge's in it."""
    if sys.platform == "win32":
        from judge.process.windows import console

        with console.unheard():
            yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGTERM])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
