"""The executor of `--cluster`.

A task costs Dask milliseconds, so jobs travel in chunks. Each chunk goes to a worker of our
choosing, since Dask knows neither which workers are fit nor which files they have.
"""

import contextlib
import heapq
import itertools
import math
import pickle
import platform
import queue
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from typing import Any, NamedTuple

from judge.engine.workers.cluster import machines, unpack
from judge.engine.workers.cluster.connection import Connection, RemoteWorker, WorkerLost
from judge.engine.workers.cluster.parcel import Parcel
from judge.engine.workers.cluster.tasks import Done
from judge.engine.workers.executor import Executor, Job, Result, Task
from judge.engine.workers.pool import Pool
from judge.model.errors import ConfigError
from judge.model.results import TestResult
from judge.programs.executable import Executable

_CHUNK_SECONDS = 4.0
_LARGEST_CHUNK = 2000
_CHUNKS_AHEAD = 8  # for each thread: how far work may run ahead of the result that is due
_PATIENCE = 60  # seconds with no worker
_LOSSES = 5  # of workers that ran one job, after which it is taken for the cause


class _Packed(NamedTuple):
    number: int
    task: Task[Any]
    parcel: Parcel
    losses: int = 0


class Cluster(Executor):
    def __init__(
        self, address: str, jobs: int | None, pool: Pool, note: Callable[[str, bool], None]
    ) -> None:
        """`jobs` limits how many run at a time. `note` takes a text, and whether it warns."""
        super().__init__(jobs or pool.jobs, pool.heartbeat)
        self.place, self._limit, self.note, self._pool = address, jobs, note, pool
        self.connection = Connection(address, pool.jobs)
        self._own_kind = machines.traits().kind
        self._reviewed: set[RemoteWorker] = set()
        self._kinds = {self._own_kind}
        self.chunk_sizes: dict[Job, int] = defaultdict(lambda: 1)
        self._numbers = itertools.count()
        self._waiting: list[_Packed] = []  # a heap
        self._running: dict[Future[Done], tuple[RemoteWorker, list[_Packed]]] = {}
        self._wanted: set[Task[Any]] = set()  # neither done nor abandoned
        self._replies: queue.SimpleQueue[Future[Done]] = queue.SimpleQueue()
        self._lost_a_worker = False
        self._last_worker = time.monotonic()
        self.fit_workers()

    def close(self) -> None:
        self.connection.close()

    def keep(self, code: Executable) -> None:
        self.connection.packer.listing(code)

    def call(self, job: Callable[..., Result], *args: Any) -> Result:
        """On this machine: shrinking makes thousands in a row, and each would wait for Dask."""
        named = {TestResult: lambda test: test._replace(machine=test.machine or platform.node())}
        result: Result = pickle.loads(unpack.pickled(self._pool.call(job, *args), named))
        return result

    def submit(self, job: Callable[..., Result], *args: Any) -> Task[Result]:
        task, parcel = Task(job, args), self.connection.packer.pack(job, args)
        if not self._wanted:
            self._lost_a_worker, self._last_worker = False, time.monotonic()
        self._wanted.add(task)
        heapq.heappush(self._waiting, _Packed(next(self._numbers), task, parcel))
        return task

    def has_room(self, job: Job) -> bool:
        return len(self._waiting) < self.jobs * self.chunk_sizes[job]

    def most_ahead(self, job: Job) -> int:
        return max(256, _CHUNKS_AHEAD * self.jobs * self.chunk_sizes[job])

    def wait(self) -> None:
        """The pool's tasks go on meanwhile."""
        self._dispatch()
        self._pool.collect(0)
        with contextlib.suppress(queue.Empty):
            self._receive(self._replies.get(timeout=0.1 if self._running else 0.01))
            while True:
                self._receive(self._replies.get_nowait())
        self.heartbeat()

    def abandon(self, tasks: Iterable[Task[Any]]) -> None:
        self._wanted.difference_update(tasks)
        self._waiting = sorted(job for job in self._waiting if job.task in self._wanted)
        for future, (_, jobs) in list(self._running.items()):
            if self._wanted.isdisjoint(job.task for job in jobs):
                del self._running[future]
                future.cancel()

    def fit_workers(self) -> list[RemoteWorker]:
        """It also counts their threads, and tells of each new one that is not as it should be."""
        if self.connection.watch.done():
            self.connection.watch.result()
        workers = self.connection.workers
        for worker in workers:
            if worker not in self._reviewed and (worker.refusal or worker.traits):
                self._reviewed.add(worker)
                self._review(worker)
        fit = [worker for worker in workers if worker.traits and not worker.refusal]
        limit = self._limit
        if self.place == "local":  # it has the pool's cores, some of which may be building
            limit = max(1, self._pool.jobs - self._pool.running)
        if threads := sum(worker.threads for worker in fit):
            self.jobs = min(threads, limit or threads)
        kinds = {worker.name: worker.traits.kind for worker in fit if worker.traits}
        if not self._kinds.issuperset(kinds.values()):
            self._kinds.update(kinds.values())
            self.note(machines.inequality({"this one": self._own_kind, **kinds}), True)
        return fit

    def _review(self, worker: RemoteWorker) -> None:
        name = f"worker {worker.name}"
        if worker.refusal:
            self.note(f"{name} is not used: {worker.refusal}", True)
        if worker.traits and not worker.traits.confines:
            self.note(f"{name} has no Landlock, so solutions are not confined there", True)
        if worker.clock_is_wrong:
            self.note(f"the clock of {name} differs from this one; stress keeps time by it", True)

    def _dispatch(self) -> None:
        workers, waiting = self.fit_workers(), self._waiting
        able = [one for one in workers if not waiting or one.can_run(waiting[0].parcel)]
        if waiting and not able:
            self._wait_for_a_worker(waiting[0].parcel)
            return
        self._last_worker = time.monotonic()
        if not waiting or len(self._running) >= self.jobs:
            return
        busy = Counter(worker for worker, _ in self._running.values())
        free = [(n, worker) for worker in able for n in range(busy[worker], worker.threads)]
        free.sort(key=lambda thread: thread[0])  # one chunk to each worker before a second to any
        chosen = [worker for _, worker in free[: self.jobs - len(self._running)]]
        # The last jobs are shared out evenly.
        size = min(self.chunk_sizes[waiting[0].task.job], math.ceil(len(waiting) / self.jobs))
        for worker, jobs in zip(chosen, self._dealt(chosen, size)):
            if jobs:
                self._send(worker, jobs)

    def _dealt(self, workers: list[RemoteWorker], size: int) -> list[list[_Packed]]:
        """A chunk for each, dealt like cards, since long jobs tend to come together."""
        chunks: list[list[_Packed]] = [[] for _ in workers]
        for _ in range(size):
            for worker, chunk in zip(workers, chunks):
                if self._waiting and worker.can_run(self._waiting[0].parcel):
                    chunk.append(heapq.heappop(self._waiting))
        return chunks

    def _send(self, worker: RemoteWorker, jobs: list[_Packed]) -> None:
        # A chunk that proves slower than was thought is cut short, and the rest comes back.
        work = self.connection.run(worker, [job.parcel for job in jobs], 1.5 * _CHUNK_SECONDS)
        future = self.connection.start(work)
        self._running[future] = worker, jobs
        future.add_done_callback(self._replies.put)

    def _receive(self, future: Future[Done]) -> None:
        if future not in self._running:  # it was abandoned
            return
        worker, jobs = self._running.pop(future)
        try:
            results, error, seconds = future.result()
        except WorkerLost:
            self._retry(worker, jobs)
            return
        except OSError as failure:  # such as a full disk
            results, error, seconds = [], None, 0
            worker.refusal = str(failure)
            self.note(f"worker {worker.name} is not used: {failure}", True)
        for job, result in zip(jobs, results):
            job.task.succeed(pickle.loads(result))
        if isinstance(error, unpack.Unfit):
            worker.unfit_for.add(error.key)
            self.note(f"worker {worker.name} is not used for one program: {error}", True)
        elif error:
            jobs[len(results)].task.fail(error)
        self._wanted.difference_update(job.task for job in jobs if job.task.done)
        self._queue_again(jobs)
        if results:
            function = jobs[0].task.job
            fitting = round(_CHUNK_SECONDS * len(results) / max(seconds, 1e-4))
            most = min(max(self.chunk_sizes[function], 4 * len(results)), _LARGEST_CHUNK)
            self.chunk_sizes[function] = max(1, min(fitting, most))

    def _queue_again(self, jobs: Iterable[_Packed]) -> None:
        for job in jobs:
            if job.task in self._wanted:
                heapq.heappush(self._waiting, job)

    def _retry(self, worker: RemoteWorker, jobs: list[_Packed]) -> None:
        self.fit_workers()  # it may be the scheduler that is lost
        self._lost_a_worker = True
        self.note(f"worker {worker.name} is gone; its tests are run again", False)
        if any(job.losses + 1 == _LOSSES for job in jobs):
            raise ConfigError(f"{_LOSSES} workers died on the same test; is memory short?")
        self._queue_again(job._replace(losses=job.losses + 1) for job in jobs)

    def _wait_for_a_worker(self, parcel: Parcel) -> None:
        workers = self.connection.workers
        refused = [worker.name for worker in workers if not worker.can_run(parcel)]
        if len(refused) < len(workers):  # one has yet to say whether it is fit
            return
        if refused and not self._lost_a_worker:  # which may be restarting
            self.fit_workers()  # one may have been refused just now
            raise ConfigError(f"no worker at {self.place} can be used: {machines.listed(refused)}")
        remedy = f"run 'dask worker {self.place}' on each machine"
        if time.monotonic() - self._last_worker > _PATIENCE:
            raise ConfigError(f"no worker has joined in {_PATIENCE} s; {remedy}")
        self.note(f"waiting for a worker: {remedy}", False)
