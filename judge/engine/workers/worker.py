"""Where a job runs: the machine's cache and host, and the loop of the pool's own workers."""

from __future__ import annotations

import contextlib
import functools
import gc
import os
import signal
import sys
import threading
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from judge.engine.workers import watchdog
from judge.model.files import shown
from judge.process import scratch
from judge.process.command import Setup
from judge.process.host import Host
from judge.programs import launcher, observation, snapshot
from judge.programs.cache import Cache, default_folder

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_BEAT = 0.1
_ENCODING = "utf-8" if sys.platform == "win32" else None
_UNSEEN_JUDGES = 300  # seconds of grace for those that share the cache but not the scratch folder
_thread = threading.local()


class Machine:
    """A scratch folder and the cache. The next judge removes a scratch folder that is left."""

    def __init__(self) -> None:
        self.root = scratch.new_root()
        self.cache_warning = ""
        folder, remedy = default_folder(), "set JUDGE_CACHE_DIR"
        try:
            self.cache = Cache.open(folder, spare=Path(self.root))
        except OSError as error:
            self.cache = Cache.open(Path(self.root))
            self.cache_warning = (
                f"cannot write the cache in {shown(folder)} ({error.strerror}), so nothing is "
                f"kept; {remedy}"
            )
        if _noexec(self.cache.root):
            effect = "compiled programs cannot run"
            if not _noexec(Path(self.root)):
                self.cache, effect = Cache.open(Path(self.root)), "nothing is kept"
            self.cache_warning = self.cache_warning or (
                f"the cache in {shown(folder)} is on a noexec mount, so {effect}; {remedy}"
            )

    def prune_cache(self) -> None:
        self.cache.prune(scratch.earliest_start(self.root) - _UNSEEN_JUDGES)

    @functools.cached_property
    def setup(self) -> Setup:
        return launcher.setup(self.cache)


def _noexec(folder: Path) -> bool:
    return sys.platform == "linux" and bool(os.statvfs(folder).f_flag & os.ST_NOEXEC)


def _settled(machine: Machine | None = None) -> Any:
    """A thread of any executor sets itself up when a job first needs that."""
    if getattr(_thread, "pid", None) != os.getpid():
        machine = machine or Machine()
        _thread.cache, _thread.host = machine.cache, Host(machine.root, machine.setup)
        _thread.pid = os.getpid()
    return _thread


def host() -> Host:
    found: Host = _settled().host
    return found


def cache() -> Cache:
    found: Cache = _settled().cache
    return found


def serve(connection: Connection, machine: Machine) -> None:
    import multiprocessing

    # The judge alone hears Ctrl-C, and a kill of its whole group still leaves this to clean up.
    if sys.platform == "win32":
        from judge.process.windows import console

        console.stand_apart()
    else:
        os.setsid()
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    gc.freeze()  # collecting the judge's own objects would copy their pages
    gc.set_threshold(2000)
    multiprocessing.current_process().daemon = False  # a problem's function may start processes
    own: Host = _settled(machine).host
    watchdog.start(machine.root)
    observation.allow()
    signal.signal(signal.SIGTERM, lambda *_: _leave(own))
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_SETMASK, [])
    # What a checker prints must not end up in `--json`.
    with contextlib.suppress(OSError):
        os.dup2(2, 1)
    sys.stdout = sys.stderr = open(2, "w", 1, _ENCODING, "replace", closefd=False)  # noqa: SIM115
    watched = (multiprocessing.parent_process(), _parent_id(), own, machine.root)
    threading.Thread(target=_watch, args=watched, daemon=True).start()
    with contextlib.suppress(EOFError, OSError):
        while True:
            reply = snapshot.undisturbed(functools.partial(_reply, *connection.recv()))
            connection.send((*reply, own.unfiltered, observation.report()))
    _leave(own)


def _reply(job: Any, args: tuple[Any, ...]) -> tuple[bool, Any]:
    try:
        return True, job(*args)
    except Exception as error:
        import traceback

        error.add_note("".join(traceback.format_tb(error.__traceback__)))  # pickling drops it
        return False, error


def _watch(parent: Any, parent_id: int, own: Host, root: str) -> None:
    """Ends the worker when the judge is gone, or when a guarded function is out of time."""
    last = _unqueued_time()
    while True:
        parent.join(_BEAT)
        if not parent.is_alive() or _parent_id() != parent_id:
            own.close()
            scratch.remove(root)
            os._exit(0)
        before, last = last, _unqueued_time()
        if watchdog.charge(last - before):
            _leave(own)


def _parent_id() -> int:
    """It changes when the parent ends, even if a sibling keeps the parent's pipe open."""
    return 0 if sys.platform == "win32" else os.getppid()


def _unqueued_time() -> float:
    """A clock that stands still while the main thread waits for a core, where the system tells."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError, IndexError, ValueError):
            return (
                time.monotonic() - int(Path("/proc/self/schedstat").read_bytes().split()[1]) / 1e9
            )
    return time.monotonic()


def _leave(own: Host) -> NoReturn:
    try:
        own.close()
    finally:
        os._exit(0)
