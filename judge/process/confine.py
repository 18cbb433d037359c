"""Confinement without root: Landlock rules for files, signals and TCP."""

import contextlib
import functools
import os
import struct
import sys
from collections.abc import Iterator
from typing import Any

from judge.process.command import View

_CREATE_RULESET, _ADD_RULE = 444, 445
_WRITE_FILE, _READ_FILE, _REFER, _TRUNCATE = 1 << 1, 1 << 2, 1 << 13, 1 << 14
_MAKE_AND_REMOVE = sum(1 << bit for bit in range(4, 13))
_MAKE_DEVICE = 1 << 6 | 1 << 11
_BIND_AND_CONNECT_TCP = _ABSTRACT_SOCKETS_AND_SIGNALS = 0b11
_DEVICES = ("/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom")
_CODE = (".py", ".pyc", ".so", ".js", ".mjs", ".cjs", ".rb", "package.json", "pyvenv.cfg")
_CROWDED = 200  # entries, past which a folder shows only code: every rule slows every start
_HOME_LIBRARIES = (".local", "node_modules", ".node_modules")
_LIBRARY_VARIABLES = ("PYTHONUSERBASE", "PYTHONHOME", "NODE_PATH", "JAVA_HOME", "LD_LIBRARY_PATH")
_MOUNTS = "/proc/self/mountinfo"
_REMOTE = (b"9p", b"virtiofs", b"fuse", b"vboxsf", b"cifs", b"smb", b"nfs")


@functools.cache
def _libc() -> Any:
    import ctypes

    return ctypes.CDLL(None, use_errno=True)


@functools.cache
def landlock_version() -> int:
    """0 where the kernel has none. Linux 5.13 has 1, 6.2 has 3, 6.7 has 4 and 6.12 has 6."""
    if sys.platform != "linux":
        return 0
    try:
        return max(0, int(_libc().syscall(_CREATE_RULESET, None, 0, 1)))
    except (ImportError, OSError):
        return 0


def readable(view: View, scratch_root: str) -> list[str]:
    """Landlock can only allow, so hiding a path means allowing all that lies beside it."""
    private = {os.path.realpath(path) for path in view.hidden.private}
    sealed = {os.path.realpath(path) for path in (*view.hidden.sealed, scratch_root, "/dev")}
    needed = [os.path.realpath(path) for path in view.needed]
    above_hidden = {folder for path in private | sealed for folder in _ancestors(path)}
    on_the_way = {folder for path in needed for folder in (path, *_ancestors(path))}
    home, user = os.path.dirname(needed[0]), os.path.realpath(os.path.expanduser("~"))
    libraries = [path for path in _libraries() if sealed.isdisjoint(_ancestors(path))]

    def cover(path: str) -> Iterator[str]:
        if path in sealed or (path in private and path not in on_the_way):
            return
        if path not in above_hidden and (path not in private or os.path.isfile(path)):
            yield path
            return
        try:
            entries = [entry for entry in os.scandir(path) if not entry.is_symlink()]
        except OSError:
            return
        crowded = len(entries) > _CROWDED
        for entry in entries:
            if entry.path in on_the_way:
                shown = True
            elif entry.is_dir():
                importable = path == home and entry.name.isidentifier()
                shown = not crowded or importable or path == user
            else:
                shown = entry.name.endswith(_CODE) or not (crowded or path in private)
            if shown:
                yield from cover(entry.path)

    return list(dict.fromkeys(path for top in ("/", *needed, *libraries) for path in cover(top)))


def _ancestors(path: str) -> Iterator[str]:
    while (parent := os.path.dirname(path)) != path:
        yield parent
        path = parent


def _libraries() -> list[str]:
    """Where runtimes look for what the user has installed."""
    found = [os.path.expanduser(f"~/{name}") for name in _HOME_LIBRARIES]
    for variable in _LIBRARY_VARIABLES:
        found += os.environ.get(variable, "").split(os.pathsep)
    return [os.path.realpath(path) for path in found if os.path.isabs(path) and os.path.isdir(path)]


class Ruleset:
    """Rules that allow reading `paths`, and writing only in `scratch`."""

    def __init__(self, paths: list[str], scratch: str) -> None:
        version = landlock_version()
        truncate = _TRUNCATE if version >= 3 else 0
        files = _READ_FILE | _WRITE_FILE | truncate
        handled = files | _MAKE_AND_REMOVE | (_REFER if version >= 2 else 0)
        network = _BIND_AND_CONNECT_TCP if version >= 4 else 0
        scopes = _ABSTRACT_SOCKETS_AND_SIGNALS if version >= 6 else 0
        attributes = struct.pack("QQQ", handled, network, scopes)
        self.fd = int(_libc().syscall(_CREATE_RULESET, attributes, len(attributes), 0))
        if self.fd < 0:
            raise OSError("the kernel refused a Landlock ruleset")
        self._held: list[int] = []
        grants = [(path, _READ_FILE) for path in paths] + [(path, files) for path in _DEVICES]
        for path, access in (*grants, (scratch, handled & ~_MAKE_DEVICE)):
            self._allow(path, access)

    def _allow(self, path: str, access: int) -> None:
        try:
            fd = os.open(path, os.O_PATH)
        except OSError:
            return
        _libc().syscall(_ADD_RULE, self.fd, 1, struct.pack("=Qi", access, fd), 0)
        if (devices := _remote_devices()) and os.fstat(fd).st_dev in devices:
            self._held.append(fd)
            _leave_room_after(fd)
        else:
            os.close(fd)

    def close(self) -> None:
        for fd in (self.fd, *self._held):
            os.close(fd)


@functools.cache
def _remote_devices() -> frozenset[int]:
    """A rule names an inode, and these file systems, such as WSL's /mnt/c, may make a new inode
    for a path whenever nobody holds it open."""
    devices = set()
    with contextlib.suppress(OSError), open(_MOUNTS, "rb") as mounts:
        for line in mounts:
            if line.partition(b" - ")[2].startswith(_REMOTE):
                major, minor = line.split()[2].split(b":")
                devices.add(os.makedev(int(major), int(minor)))
    return frozenset(devices)


def _leave_room_after(fd: int) -> None:
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if fd > soft // 2:
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(2 * soft, hard), hard))
