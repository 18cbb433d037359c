"""The executor of `--cluster`.

A task costs Dask milliseconds, so jobs travel in chunks. Each chunk goes to a worker of our
choosing, since Dask knows neither which workers are fit nor which files they have.
"""

import contextlib
import functools
import heapq
import itertools
import math
import pickle
import platform
import queue
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
from typing import Any, NamedTuple

from judge.engine.workers.cluster import machines, unpack
from judge.engine.workers.cluster.connection import Connection, RemoteWorker, WorkerLost
from judge.engine.workers.cluster.parcel import Parcel
from judge.engine.workers.cluster.tasks import Done
from judge.engine.workers.executor import Executor, Result
from judge.engine.workers.pool import Pool
from judge.model.errors import ConfigError
from judge.model.results import TestResult
from judge.programs.executable import Executable

_CHUNK_SECONDS = 4.0
_LARGEST_CHUNK = 2000
_CHUNKS_AHEAD = 8  # for each thread: how far work may run ahead of the result that is due
_PATIENCE = 60  # seconds with no worker
_LOSSES = 5  # of workers that ran one job, after which it is taken for the cause


class _Job(NamedTuple):
    number: int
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
        # By the job's function, and kept from one `map` to the next, since `stress` makes many.
        self.chunk_sizes: dict[object, int] = defaultdict(lambda: 1)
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

    def map(
        self, job: Callable[..., Result], arguments: Iterable[tuple[Any, ...]]
    ) -> Generator[Result, None, None]:
        with contextlib.closing(_Dispatcher(self, job, arguments)) as dispatcher:
            while (result := dispatcher.next_result()) is not None:
                yield pickle.loads(result)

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
        # A local cluster has the pool's cores, some of which `grade` may have taken for builds.
        limit = self._pool.jobs if self.place == "local" else self._limit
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


class _Dispatcher:
    """One `map`. A job is always in one place: not yet taken, waiting, running or finished."""

    def __init__(
        self, cluster: Cluster, function: Callable[..., Any], arguments: Iterable[tuple[Any, ...]]
    ) -> None:
        self.cluster, self.function = cluster, function
        parcels = map(functools.partial(cluster.connection.packer.pack, function), arguments)
        self.source = itertools.starmap(_Job, enumerate(parcels))
        self.waiting: list[_Job] = []  # a heap
        self.running: dict[Future[Done], tuple[RemoteWorker, list[_Job]]] = {}
        self.finished: dict[int, bytes | Exception] = {}
        self.replies: queue.SimpleQueue[Future[Done]] = queue.SimpleQueue()
        self.taken = self.due = 0
        self.lost_a_worker = False
        self.last_worker = time.monotonic()

    @property
    def chunk_size(self) -> int:
        return self.cluster.chunk_sizes[self.function]

    def close(self) -> None:
        for future in self.running:
            future.cancel()

    def next_result(self) -> bytes | None:
        while self.due not in self.finished:
            self._dispatch()
            if not self.running and not self.waiting:
                return None
            with contextlib.suppress(queue.Empty):
                self._receive(self.replies.get(timeout=0.1 if self.running else 0.01))
                while True:
                    self._receive(self.replies.get_nowait())
            self.cluster.heartbeat()
        result = self.finished.pop(self.due)
        self.due += 1
        if isinstance(result, Exception):
            raise result
        return result

    def _dispatch(self) -> None:
        workers = self.cluster.fit_workers()
        threads = self.cluster.jobs
        self._take(threads)
        able = [one for one in workers if not self.waiting or one.can_run(self.waiting[0].parcel)]
        if self.waiting and not able:
            self._wait_for_a_worker(self.waiting[0].parcel)
            return
        self.last_worker = time.monotonic()
        if not self.waiting or len(self.running) >= threads:
            return
        busy = Counter(worker for worker, _ in self.running.values())
        free = [(n, worker) for worker in able for n in range(busy[worker], worker.threads)]
        free.sort(key=lambda thread: thread[0])  # one chunk to each worker before a second to any
        chosen = [worker for _, worker in free[: threads - len(self.running)]]
        # The last jobs are shared out evenly.
        size = min(self.chunk_size, math.ceil(len(self.waiting) / threads))
        for worker, jobs in zip(chosen, self._dealt(chosen, size)):
            if jobs:
                self._send(worker, jobs)

    def _dealt(self, workers: list[RemoteWorker], size: int) -> list[list[_Job]]:
        """A chunk for each, dealt like cards, since long jobs tend to come together."""
        chunks: list[list[_Job]] = [[] for _ in workers]
        for _ in range(size):
            for worker, chunk in zip(workers, chunks):
                if self.waiting and worker.can_run(self.waiting[0].parcel):
                    chunk.append(heapq.heappop(self.waiting))
        return chunks

    def _take(self, threads: int) -> None:
        wanted = threads * self.chunk_size
        room = self.due + max(256, _CHUNKS_AHEAD * wanted) - self.taken
        for job in itertools.islice(self.source, max(0, min(wanted - len(self.waiting), room))):
            heapq.heappush(self.waiting, job)
            self.taken += 1

    def _send(self, worker: RemoteWorker, jobs: list[_Job]) -> None:
        connection = self.cluster.connection
        # A chunk that proves slower than was thought is cut short, and the rest comes back.
        work = connection.run(worker, [job.parcel for job in jobs], 1.5 * _CHUNK_SECONDS)
        future = connection.start(work)
        self.running[future] = worker, jobs
        future.add_done_callback(self.replies.put)

    def _receive(self, future: Future[Done]) -> None:
        worker, jobs = self.running.pop(future)
        try:
            results, error, seconds = future.result()
        except WorkerLost:
            self._retry(worker, jobs)
            return
        except OSError as failure:  # such as a full disk
            results, error, seconds = [], None, 0
            worker.refusal = str(failure)
            self.cluster.note(f"worker {worker.name} is not used: {failure}", True)
        outcomes: list[bytes | Exception] = list(results)
        if isinstance(error, unpack.Unfit):
            worker.unfit_for.add(error.key)
            self.cluster.note(f"worker {worker.name} is not used for one program: {error}", True)
        elif error:
            outcomes.append(error)
        self.finished.update(zip((job.number for job in jobs), outcomes))
        for job in jobs[len(outcomes) :]:
            heapq.heappush(self.waiting, job)
        if results:
            fitting = round(_CHUNK_SECONDS * len(results) / max(seconds, 1e-4))
            most = min(max(self.chunk_size, 4 * len(results)), _LARGEST_CHUNK)
            self.cluster.chunk_sizes[self.function] = max(1, min(fitting, most))

    def _retry(self, worker: RemoteWorker, jobs: list[_Job]) -> None:
        self.cluster.fit_workers()  # it may be the scheduler that is lost
        self.lost_a_worker = True
        self.cluster.note(f"worker {worker.name} is gone; its tests are run again", False)
        for job in jobs:
            if job.losses + 1 == _LOSSES:
                raise ConfigError(f"{_LOSSES} workers died on the same test; is memory short?")
            heapq.heappush(self.waiting, job._replace(losses=job.losses + 1))

    def _wait_for_a_worker(self, parcel: Parcel) -> None:
        workers, address = self.cluster.connection.workers, self.cluster.place
        refused = [worker.name for worker in workers if not worker.can_run(parcel)]
        if len(refused) < len(workers):  # one has yet to say whether it is fit
            return
        if refused and not self.lost_a_worker:  # which may be restarting
            self.cluster.fit_workers()  # one may have been refused just now
            raise ConfigError(f"no worker at {address} can be used: {machines.listed(refused)}")
        remedy = f"run 'dask worker {address}' on each machine"
        if time.monotonic() - self.last_worker > _PATIENCE:
            raise ConfigError(f"no worker has joined in {_PATIENCE} s; {remedy}")
        self.cluster.note(f"waiting for a worker: {remedy}", False)
