"""Builds the adapters of quickstart/, and makes the command that starts a program with one."""

import functools
import os
import shutil
import subprocess
import sys
from pathlib import Path

from judge.process import command as commands
from judge.process.command import Command
from judge.programs import toolchain
from judge.programs.cache import Cache, digest

MARK = "JUDGE_RERUN=1"  # in the environment, it wakes the adapter of a native program
_SOURCES = Path(commands.__file__).parent.with_name("quickstart")
_C_FILES = ("adapter.c", "calls.h", "messages.h", "snapshot.h", "state.h")
_TRACER = Path(__file__).with_name("tracing") / "tracer.c"
# So that the compiler adds no call of libc.
_C_FLAGS = ("-O1", "-fPIC", "-ffreestanding", "-fno-stack-protector")
_JVM_FLAGS = (
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+DisplayVMOutputToStderr",
    "-XX:TieredStopAtLevel=1",  # each run's classes are new, so long optimising never pays
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",  # it would load classes that the run never uses
)


@functools.cache
def native_version() -> str:
    return digest("adapter", *((_SOURCES / name).read_bytes() for name in _C_FILES), _C_FLAGS)


def native(cache: Cache) -> Path | None:
    """The folder of adapter.o and adapter.so; None on a system that the adapter does not know."""
    compiler = toolchain.c_compiler()
    if sys.platform != "linux" or os.uname().machine != "x86_64" or not compiler:
        return None
    steps = [
        [compiler, *_C_FLAGS, "-c", str(_SOURCES / "adapter.c"), "-o", "adapter.o"],
        [compiler, "-shared", "adapter.o", "-o", "adapter.so"],
    ]
    return _built(cache, native_version(), steps)


@functools.cache
def tracer_version() -> str:
    return digest("tracer", _TRACER.read_bytes(), _C_FLAGS)


def tracer(cache: Cache) -> Path | None:
    """The object that a traced build is linked with."""
    compiler = toolchain.c_compiler()
    if not compiler or not native(cache):
        return None
    steps = [[compiler, *_C_FLAGS, "-c", str(_TRACER), "-o", "tracer.o"]]
    folder = _built(cache, tracer_version(), steps)
    return folder and folder / "tracer.o"


def _jvm(java: str, cache: Cache) -> Path | None:
    javac = shutil.which("javac", path=os.path.dirname(os.path.realpath(java)))
    if not javac:
        return None
    source = _SOURCES / "Adapter.java"
    key = digest("adapter", source.read_bytes(), toolchain.identity(javac))
    return _built(cache, key, [[javac, "-J-XX:TieredStopAtLevel=1", "-d", ".", str(source)]])


def _built(cache: Cache, key: str, steps: list[list[str]]) -> Path | None:
    if entry := cache.find(key):
        return entry.folder
    failed = digest(key, toolchain.identity(steps[0][0]))
    if cache.recall(failed):
        return None
    with cache.draft() as draft:
        for argv in steps:
            done = subprocess.run(argv, cwd=draft, stdin=subprocess.DEVNULL, capture_output=True)
            if done.returncode:
                if b"error:" in done.stderr and b"space" not in done.stderr:
                    cache.remember(failed, {"failed": True})
                return None
        return cache.commit(draft, key, {}).folder


@functools.lru_cache(maxsize=32)
def rerun_command(runtime: str, usual: Command, cache: Cache) -> Command | None:
    """`runtime` is as in `Executable`. None: no adapter fits."""
    if runtime == "native":
        return usual._replace(env=(*usual.env, MARK))
    if runtime == "python" and (folder := native(cache)):
        env = (*usual.env, "LD_BIND_NOW=1")  # or each run would look up the same symbols again
        return usual._replace(warm=True, adapter=str(folder / "adapter.so"), env=env)
    if runtime == "jvm" and (folder := _jvm(usual.argv[0], cache)):
        if usual.argv[-2] == "-jar":
            java, program = usual.argv[:-2], (usual.argv[-1], "")
        else:
            java, program = usual.argv[:-3], (usual.argv[-2], usual.argv[-1])
        argv = (*java, *_JVM_FLAGS, "-cp", str(folder), "judge.rerun.Adapter", *program)
        view = usual.view and usual.view._replace(needed=(*usual.view.needed, str(folder)))
        return usual._replace(argv=argv, view=view)
    return None
