"""Runs a Python file many times in this interpreter, where there is no fork and no adapter.c.

    python adapter.py FILE HOOK

After each run the program's own modules are forgotten, and the others get their globals back. That
misses deeper changes, which is what audits are for. resident.py documents the messages.

It runs under the program's own Python, so it uses only the standard library of 3.8.
"""

from __future__ import annotations

import _contextvars
import _thread
import gc
import io
import os
import struct
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

_REQUEST, _REPLY = struct.Struct("<2i"), struct.Struct("<6i")
_GOES_ON, _LAST, _UNUSUAL = range(3)
_MOST_OUTPUT = 1 << 24
_real_exit, _clock = os._exit, time.process_time


class _Streams:
    """Files for the three standard streams, beside the working folder."""

    def __init__(self) -> None:
        flags = os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0) | getattr(os, "O_TEMPORARY", 0)
        self._files = [io.FileIO(os.open(f"{os.getcwd()}.{n}", flags), "r+") for n in range(3)]

    def open(self, input: bytes) -> None:
        for fd, (file, name) in enumerate(zip(self._files, ("stdin", "stdout", "stderr"))):
            file.seek(0)
            file.truncate(file.write(b"" if fd else input))
            file.seek(0)
            os.dup2(file.fileno(), fd)
            errors = "backslashreplace" if fd == 2 else "surrogateescape"
            stream = open(fd, "w" if fd else "r", -1, "utf-8", errors, closefd=False)  # noqa: SIM115
            vars(sys).update({name: stream, f"__{name}__": stream})

    def written(self, fd: int) -> bytes:
        file = self._files[fd]
        size = file.seek(0, os.SEEK_END)
        file.seek(0)
        return file.read(min(size, _MOST_OUTPUT))


class _State:
    """What a run may change, as it was before the first."""

    def __init__(self, hook: dict[str, Any]) -> None:
        self._globals: dict[str, tuple[Any, dict[str, Any]]] = {}
        self.note_modules()
        containers = [sys.path, *(one for name, one in hook.items() if name != "__builtins__")]
        kept: list[Any] = [one for one in containers if isinstance(one, (list, dict, set))]
        self._copies = [(one, one.copy()) for one in kept]
        self._environment, self._collects = dict(os.environ), gc.get_threshold()
        self._recursion_limit = sys.getrecursionlimit()

    def note_modules(self) -> None:
        for name, module in list(sys.modules.items()):
            if name not in self._globals and name != "__main__" and hasattr(module, "__dict__"):
                self._globals[name] = vars(module), dict(vars(module))

    def restore(self) -> None:
        for now, before in self._globals.values():
            now.update(before)
            for name in now.keys() - before.keys() if len(now) > len(before) else ():
                if not isinstance(now[name], type(sys)):  # a package keeps its submodules
                    del now[name]
        for container, copy in self._copies:
            container.clear()
            (container.extend if isinstance(container, list) else container.update)(copy)
        if dict(os.environ) != self._environment:
            os.environ.clear()
            os.environ.update(self._environment)
        sys.setrecursionlimit(self._recursion_limit)
        _thread.stack_size(0)
        gc.set_threshold(*self._collects)
        gc.enable()


class _Adapter:
    def __init__(self, file: str, hook: str) -> None:
        self._requests, self._replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
        self._streams, self._folder = _Streams(), os.getcwd()
        self._streams.open(b"")
        sys.path[0] = os.path.join(os.path.dirname(os.path.dirname(__file__)), "process")
        vars(os).update(_exit=self._exit)
        self._script = __import__("script").Script(file, hook)
        self._script.enter()
        self._hooked, self._began = bool(hook), _clock()
        self._state = _State(self._script.hook)

    def serve(self) -> None:
        self._reply(_GOES_ON, 0)
        while head := self._requests.read(_REQUEST.size):
            words, input = map(self._requests.read, _REQUEST.unpack(head))
            self._streams.open(input)
            self._began = _clock()
            args = [os.fsdecode(word) for word in words.split(b"\0")[:-1]]
            status = _contextvars.Context().run(self._run, args)  # which holds decimal's precision
            self._reply(_LAST if _thread._count() > 0 else _GOES_ON, status)

    def _run(self, args: list[str]) -> int:
        script = self._script
        if not self._hooked and (random := sys.modules.get("random")):
            getattr(random, "seed", int)()
        status = script.execute(args)
        threading = sys.modules.get("threading")
        while threading and (others := [t for t in threading.enumerate()[1:] if not t.daemon]):
            others[0].join()
        script.known.update(name for name in list(sys.modules) if _is_library(name))
        status = script.finish(status)
        self._state.restore()
        self._state.note_modules()
        script.new_main()
        return int(status)

    def _exit(self, status: int) -> NoReturn:
        self._reply(_LAST, status)
        _real_exit(status)

    def _reply(self, ending: int, status: int) -> None:
        cpu = int((_clock() - self._began) * 1e6)
        output, errors = map(self._streams.written, (1, 2))
        if _MOST_OUTPUT in (len(output), len(errors)):
            ending, output, errors = _UNUSUAL, b"", b"it prints very much"
        elif os.getcwd() != self._folder or os.listdir(self._folder):
            ending, errors = _UNUSUAL, b"it writes a file, or leaves its folder"
        elif not self._hooked and sys.platform == "win32":
            output, errors = (text.replace(b"\r\n", b"\n") for text in (output, errors))
        head = _REPLY.pack(ending, status, cpu, 0, len(output), len(errors))
        self._replies.write(head + output + errors)
        self._replies.flush()


def _is_library(name: str) -> bool:
    """Many of those cannot be loaded twice."""
    module = sys.modules[name]
    path = getattr(module, "__file__", None) or "".join(list(getattr(module, "__path__", ()))[:1])
    installed = "-packages" in path or path.startswith(os.path.dirname(os.__file__) + os.sep)
    return name != "__main__" and (installed or not path or path.endswith((".pyd", ".so")))


if __name__ == "__main__" and sys.implementation.name == "cpython":
    _Adapter(*sys.argv[1:3]).serve()
