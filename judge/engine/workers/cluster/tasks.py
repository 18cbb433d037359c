"""What runs in a Dask worker's threads. Jobs go on to processes of the judge's own, which can be
stopped, and in which a checker that hangs or exits cannot harm Dask.
"""

import contextlib
import multiprocessing
import time
from collections.abc import Collection, Iterator
from typing import NamedTuple

import distributed

from judge.engine.workers.cluster import machines, unpack
from judge.engine.workers.pool import Pool
from judge.engine.workers.worker import Machine
from judge.process import scratch

_LOADED = machines.version()
_idle: list["_Process"] = []


class Lacking(NamedTuple):
    digests: list[str]


class Done(NamedTuple):
    results: list[bytes]  # of the first jobs
    error: Exception | None  # of the next one
    seconds: float


class _Abandoned(Exception):
    """The client no longer wants the results, or is gone."""


class _Process:
    def __init__(self) -> None:
        # A pool lifts this for a moment to start a process, which would race between threads.
        multiprocessing.current_process().daemon = False
        self.pool = Pool(1, _stop_if_abandoned, Machine(), fresh=True)
        self.verified: set[str] = set()

    def lacking(self, digests: Collection[str]) -> list[str]:
        unknown = set(digests) - self.verified
        self.verified.update(filter(self.pool.machine.cache.find, unknown))
        return sorted(unknown - self.verified)

    def run(
        self, parcels: list[bytes], deadline: float, name: str, client_folder: str
    ) -> tuple[list[bytes], Exception | None]:
        """The results of the first jobs, and the error of the next one."""
        try:
            return self.pool.call(unpack.run, parcels, deadline, name, client_folder), None
        except _Abandoned:
            raise
        except Exception as error:
            if len(parcels) == 1:
                return [], error
        # A process that dies cannot say which job it had reached, so they go one at a time.
        results: list[bytes] = []
        for parcel in parcels:
            result, failure = self.run([parcel], deadline, name, client_folder)
            results += result
            if failure:
                return results, failure
        return results, None

    def close(self) -> None:
        self.pool.close()
        self.pool.machine.prune_cache()
        scratch.remove(self.pool.machine.root)


def _stop_if_abandoned() -> None:
    """Dask cannot stop a running task: it only marks it."""
    worker = distributed.get_worker()
    task = worker.state.tasks.get(worker.get_current_task())
    if task is None or task.state == "cancelled":
        raise _Abandoned


@contextlib.contextmanager
def _process() -> Iterator[_Process]:
    try:
        process = _idle.pop()
    except IndexError:
        process = _Process()
    try:
        yield process
    except BaseException:
        process.close()
        raise
    _idle.append(process)


def version() -> str:
    """Every version of the judge must keep this name, so that any client can ask it."""
    return _LOADED if machines.version() == _LOADED else "a judge that changed after it started"


def begin() -> machines.Traits:
    end()  # a killed client leaves its processes
    return machines.traits()


def end() -> None:
    with contextlib.suppress(IndexError):
        while True:
            _idle.pop().close()


def lacking(digests: Collection[str]) -> list[str]:
    with _process() as process:
        return process.lacking(digests)


def store(contents: dict[str, bytes]) -> None:
    with _process() as process:
        for key, data in contents.items():
            process.pool.machine.cache.store(key, unpack.CONTENT, data, {})


def run(
    parcels: list[bytes], needs: Collection[str], seconds: float, name: str, client_folder: str
) -> Done | Lacking | None:
    """Stops after about `seconds`, or at a job that raises. None: it was abandoned."""
    with contextlib.suppress(_Abandoned), _process() as process:
        if missing := process.lacking(needs):
            return Lacking(missing)
        began = time.monotonic()
        results, error = process.run(parcels, began + seconds, name, client_folder)
        return Done(results, error, time.monotonic() - began)
    return None
