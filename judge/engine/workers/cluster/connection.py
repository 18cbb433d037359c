"""The link to a Dask scheduler: which workers it has, and tasks on one of them.

Its coroutines run in a thread of their own, so that the link is served while the judge works.
"""

import asyncio
import contextlib
import logging
import os
import pickle
import threading
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from typing import Any, TypeVar

import dask
import distributed

from judge.engine.workers.cluster import machines, tasks
from judge.engine.workers.cluster.parcel import Packer, Parcel
from judge.model.errors import ConfigError

Value = TypeVar("Value")

_CONNECT_SECONDS = 5
_SILENT_SECONDS = 30  # after which the scheduler counts as lost
_INTERVIEW_SECONDS = 15
_POLL_SECONDS = 1
_CLOSE_SECONDS = 3
_CLOCK_SECONDS = 2  # that a worker's clock may be out by
_UPLOAD_BYTES = 16 << 20  # in one task, unless a single file is larger
_UPLOADS = 4  # at a time, which bounds the memory of the client and the scheduler
_SETTINGS = {
    "distributed.admin.large-graph-warning-threshold": "1 TB",
    "distributed.client.scheduler-info-interval": "1 day",  # `_watch` asks for less
    "distributed.diagnostics.computations.nframes": 0,
    # For `--cluster local`: no web pages, and no sampling of its own threads.
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
    "distributed.worker.profile.enabled": False,
}


class WorkerLost(Exception):
    pass


class RemoteWorker:
    def __init__(self, address: str, name: str, threads: int) -> None:
        self.address, self.name, self.threads = address, name, threads
        self.traits: machines.Traits | None = None  # once it is known to be fit
        self.clock_is_wrong = False
        self.refusal = ""  # why it is not used
        self.unfit_for: set[str] = set()  # the digests of programs
        self.gone: asyncio.Future[None] = asyncio.Future()
        self.uploading = asyncio.Lock()

    def can_run(self, parcel: Parcel) -> bool:
        return not self.refusal and self.unfit_for.isdisjoint(parcel.needs)


class _Call:
    """Unpickling it makes the call, so the scheduler sees only bytes and needs no judge."""

    def __init__(self, function: Callable[..., Any], *args: Any) -> None:
        self.call = function, args

    def __reduce__(self) -> tuple[Any, ...]:
        return self.call


class Connection:
    def __init__(self, address: str, local_threads: int) -> None:
        self.address, self.packer = address, Packer()
        self.workers: list[RemoteWorker] = []  # replaced whole, as another thread reads it
        self._version = tasks.version()
        self._client: Any = None
        self._opened = contextlib.AsyncExitStack()
        self._uploads = asyncio.Semaphore(_UPLOADS)
        self._interviews: set[asyncio.Task[None]] = set()
        for name in list(logging.root.manager.loggerDict):  # the judge says what goes wrong
            if name.startswith(("distributed", "tornado", "asyncio")):
                logging.getLogger(name).setLevel(logging.CRITICAL + 1)
        dask.config.set(_SETTINGS)
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self.start(self._open(local_threads)).result()
        self.watch = self.start(self._watch())  # it ends only with an error

    def start(self, work: Coroutine[Any, Any, Value]) -> Future[Value]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    def close(self) -> None:
        self.watch.cancel()
        with contextlib.suppress(Exception):
            self.start(self._close()).result(2 * _CLOSE_SECONDS)
        self._loop.call_soon_threadsafe(self._loop.stop)

    async def _open(self, local_threads: int) -> None:
        address = self.address
        try:
            if address == "local":
                address = await self._start_local(local_threads)
            client = distributed.Client(
                address, timeout=_CONNECT_SECONDS, asynchronous=True, set_as_default=False
            )
            async with asyncio.timeout(_CONNECT_SECONDS + 1):
                self._client = await self._opened.enter_async_context(client)
                await self._look_for_workers()
        except Exception as error:
            raise ConfigError(
                f"cannot reach a Dask scheduler at {self.address}: {_reason(error)}; give the "
                "address that 'dask scheduler' prints, and for tls:// Dask's TLS settings"
            ) from None
        if self._interviews:  # a worker that takes longer joins late
            await asyncio.wait(self._interviews, timeout=_INTERVIEW_SECONDS)

    async def _start_local(self, threads: int) -> str:
        """In this process, so that nothing is left however it ends. Gives its address."""
        # Dask opens an HTTP port even with no dashboard.
        loopback: dict[str, Any] = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
        scheduler = distributed.Scheduler(port=0, dashboard=False, **loopback)
        await self._opened.enter_async_context(scheduler)
        worker = distributed.Worker(
            scheduler.address, name="local", nthreads=threads, memory_limit=0, **loopback
        )
        await self._opened.enter_async_context(worker)
        return str(scheduler.address)

    async def _close(self) -> None:
        fit = [] if self._lost else [worker for worker in self.workers if worker.traits]
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_CLOSE_SECONDS):
                ends = (self._call(worker, tasks.end) for worker in fit)
                await asyncio.gather(*ends, return_exceptions=True)
        await self._opened.aclose()

    @property
    def _lost(self) -> bool:
        return bool(self._client.status != "running")

    async def _watch(self) -> None:
        try:
            while True:
                await asyncio.sleep(_POLL_SECONDS)
                if self._lost:
                    raise OSError("the connection was closed")
                async with asyncio.timeout(_SILENT_SECONDS):
                    await self._look_for_workers()
        except Exception as error:
            raise ConfigError(
                f"lost the Dask scheduler at {self.address}: {_reason(error)}"
            ) from None

    async def _look_for_workers(self) -> None:
        threads = await self._client.scheduler.ncores()
        for worker in self.workers:
            if worker.address not in threads:
                worker.gone.set_result(None)
        workers = [worker for worker in self.workers if worker.address in threads]
        if new := threads.keys() - {worker.address for worker in workers}:
            known = (await self._client.scheduler.identity(n_workers=-1))["workers"]
            for address in sorted(new & known.keys()):
                workers.append(RemoteWorker(address, str(known[address]["name"]), threads[address]))
                self._interviews.add(asyncio.create_task(self._interview(workers[-1])))
        self.workers = workers

    async def _interview(self, worker: RemoteWorker) -> None:
        try:
            if (version := await self._call(worker, tasks.version)) != self._version:
                worker.refusal = (
                    f"it has {version}, not {self._version}; install the same and restart it"
                )
                return
            asked = time.time()
            traits = await self._call(worker, tasks.begin)
            earliest, latest = asked - _CLOCK_SECONDS, time.time() + _CLOCK_SECONDS
            worker.clock_is_wrong = not earliest < traits.clock < latest
            worker.traits = traits
        except WorkerLost:
            pass
        except Exception as error:
            worker.refusal = f"it lacks this version of the judge ({_reason(error)})"

    async def _call(
        self, worker: RemoteWorker, function: Callable[..., Value], *args: Any
    ) -> Value:
        """Releasing the task, as a cancellation does, is what tells the worker to stop it."""
        call = pickle.dumps(_Call(function, *args))
        try:
            task = self._client.submit(pickle.loads, call, workers=[worker.address], pure=False)
        except Exception:
            if self._lost:
                raise WorkerLost from None
            raise
        # Dask fetches several results together, so cancelling one fetch would cancel the others.
        fetch = asyncio.ensure_future(task)
        try:
            await asyncio.wait([fetch, worker.gone], return_when=asyncio.FIRST_COMPLETED)
            if not fetch.done() or fetch.cancelled() or task.cancelled() or self._lost:
                raise WorkerLost
            result: Value = fetch.result()
            return result
        except distributed.KilledWorker:
            raise WorkerLost from None
        finally:
            task.release()

    async def run(self, worker: RemoteWorker, parcels: list[Parcel], seconds: float) -> tasks.Done:
        needs = frozenset().union(*(parcel.needs for parcel in parcels))
        jobs = [parcel.data for parcel in parcels]
        while True:
            reply = await self._call(
                worker, tasks.run, jobs, needs, seconds, worker.name, os.getcwd()
            )
            if isinstance(reply, tasks.Done):
                return reply
            if reply is None:
                raise WorkerLost
            async with worker.uploading:
                # Another of its threads may have been sent the same files meanwhile.
                missing = await self._call(worker, tasks.lacking, reply.digests)
                while missing:
                    await self._upload_some(worker, missing)

    async def _upload_some(self, worker: RemoteWorker, missing: list[str]) -> None:
        """Takes those that it sends out of `missing`."""
        async with self._uploads:
            contents, size = {}, 0
            while missing and size < _UPLOAD_BYTES:
                key = missing.pop()
                contents[key] = self.packer.content(key)
                size += len(contents[key])
            await self._call(worker, tasks.store, contents)


def _reason(error: BaseException) -> str:
    while error.__cause__:
        error = error.__cause__
    if isinstance(error, (TimeoutError, asyncio.CancelledError)):
        return "it does not answer"
    return str(error).partition("\n")[0] or type(error).__name__
