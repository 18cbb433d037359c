"""Scratch folders.

<temp>/judge-<user>/        sealed from every confined program
    <pid>-<time>-<random>/  one judge; the next judge removes it if this one was killed
        <pid>/              one worker
            <number>/       one run's working folder
"""

from __future__ import annotations

import contextlib
import os
import shutil
import stat
import sys
import tempfile
import time

from judge.process import tree


def new_root() -> str:
    uid = os.getuid() if hasattr(os, "getuid") else None
    shared = os.path.join(tempfile.gettempdir(), f"judge-{uid}")
    os.makedirs(shared, 0o700, exist_ok=True)
    info = os.lstat(shared)
    if uid is not None and (info.st_uid != uid or not stat.S_ISDIR(info.st_mode)):
        shared = tempfile.mkdtemp(prefix="judge-")
    for name in os.listdir(shared):
        pid, _, rest = name.partition("-")
        if pid.isdigit() and rest.startswith(_pid_space()) and not _alive(int(pid)):
            remove(os.path.join(shared, name))
    return tempfile.mkdtemp(prefix=f"{os.getpid()}-{_pid_space()}{int(time.time())}-", dir=shared)


def earliest_start(root: str) -> float:
    """When the oldest of the running judges began, going by `root` and those beside it."""
    starts = [time.time()]
    with contextlib.suppress(OSError):
        names = (name.split("-") for name in os.listdir(os.path.dirname(root)))
        starts += [int(parts[2]) for parts in names if len(parts) == 4 and parts[2].isdigit()]
    return min(starts)


def _pid_space() -> str:
    """Containers can share a temporary folder and still not see each other's processes."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            return f"{os.stat('/proc/self/ns/pid').st_ino}-"
    return "-"


def _alive(pid: int) -> bool:
    if sys.platform == "linux" and os.path.isdir("/proc/self"):
        return os.path.exists(f"/proc/{pid}")
    return tree.is_running(pid)


def remove(folder: str) -> None:
    """Remove a tree, even where a program took away its own permissions or nested it deeply."""
    with contextlib.suppress(RecursionError):
        shutil.rmtree(folder, ignore_errors=True)
    pending = [folder] if os.path.lexists(folder) else []
    moved = 0
    while pending:
        path = pending.pop()
        with contextlib.suppress(OSError):
            os.chmod(path, 0o700)
            for entry in list(os.scandir(path)):
                if not entry.is_dir(follow_symlinks=False):
                    os.unlink(entry.path)
                    continue
                moved += 1
                pending.append(os.path.join(folder, f".{os.getpid()}-{moved}"))
                os.chmod(entry.path, 0o700)
                os.rename(entry.path, pending[-1])
            os.rmdir(path)
    with contextlib.suppress(OSError):
        os.rmdir(folder)
