"""Finds out what a worker, and every program that it starts, reads while it makes a cache entry."""

from __future__ import annotations

import functools
import os
from pathlib import Path
from typing import NamedTuple

from judge.process import observer
from judge.process.host import Host
from judge.process.observer import Access, Observer
from judge.programs import helpers, reads, snapshot, toolchain
from judge.programs.cache import Cache, Entry

_SOURCE = Path(observer.__file__).with_name("observer.c")


class _State:
    allowed = False
    observer: Observer | None = None
    ignored: tuple[str, ...] = ()


_accesses: dict[Access, None] = {}
_written: set[str] = set()
_unreported: list[str] = []


class Report(NamedTuple):
    observed: bool  # then the worker must not time a solution
    files: tuple[str, ...]  # that the entries which it made or found depend on


def allow() -> None:
    """For a process whose owner heeds its `report`."""
    _State.allowed = True


def report() -> Report:
    files = tuple(_unreported)
    _unreported.clear()
    return Report(_State.observer is not None, files)


def find(cache: Cache, key: str) -> Entry | None:
    known = reads.recall(cache, key)
    return cache.find(known[0]) if known and _still_hold(known[1]) else None


@functools.cache
def _still_hold(encoded: str) -> bool:
    """A problem's tests share their reads, and a worker lasts for one run at most."""
    inputs = reads.decoded(encoded)
    _unreported.extend(reads.files(inputs))
    return reads.unchanged(inputs)


def keep(cache: Cache, key: str, entry: Entry, otherwise: list[Access] | None = None) -> None:
    """Lets `find` find it, if all that was read for it is known. `otherwise` is that, where
    nothing can be observed."""
    seen = accesses() if _State.observer else otherwise
    inputs = None if seen is None else reads.settled(seen)
    if inputs is not None and not snapshot.disturbed() and not snapshot.any_mirrored():
        _unreported.extend(reads.files(inputs))
        reads.keep(cache, key, entry, inputs)


def begin(cache: Cache, host: Host) -> None:
    """Does nothing where this system cannot observe."""
    if not _State.allowed or not host.setup.launcher:
        return
    _State.allowed = False
    library = _library(cache)
    _State.observer = Observer.start(library) if library else None
    if _State.observer:
        from judge.process.script import import_without_listing

        host.retire_idle()  # their keepers are not observed
        import_without_listing()
        own = (cache.root, host.shared_root, _SOURCE.parent.parent, *_tool_caches())
        folders = {f"{name}/" for path in map(str, own) for name in (path, os.path.realpath(path))}
        _State.ignored = (*reads.SYSTEM, *folders)


def _tool_caches() -> list[str]:
    caches = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return [
        os.environ.get("GOCACHE") or os.path.join(caches, "go-build"),
        os.environ.get("CCACHE_DIR") or os.path.join(caches, "ccache"),
    ]


def accesses() -> list[Access] | None:
    """All since `begin` or `forget`, as a warm interpreter reads once for many runs. None if
    they are not known."""
    if _State.observer is None:
        return None
    for access in _State.observer.news():
        plain = os.path.normpath(access.path)
        if f"{plain}/".startswith(_State.ignored) or _is_bookkeeping(plain):
            continue
        if access.path.startswith(_State.ignored):  # it leads out of a folder that will be gone
            access = access._replace(path=plain)
        if access.written:
            _written.add(access.path)
        elif access.path not in _written:
            _accesses[access] = None
    return list(_accesses) if _State.observer.complete else None


def _is_bookkeeping(path: str) -> bool:
    """Python's bytecode follows its source, and each JVM lists the others that are running."""
    return "/__pycache__/" in path or "/hsperfdata_" in path


def forget() -> None:
    accesses()
    _accesses.clear()
    _written.clear()


def _library(cache: Cache) -> str | None:
    step: list[str | Path] = ["-shared", "-fPIC", "-pthread", _SOURCE, "-o", "observer.so"]
    folder = helpers.built(cache, toolchain.c_compiler(), [_SOURCE], step)
    return str(folder / "observer.so") if folder else None
