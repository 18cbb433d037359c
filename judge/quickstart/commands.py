"""The command that starts a program with the adapter for its runtime."""

import functools
import os
import shutil
from pathlib import Path

from judge.process.command import Command
from judge.programs import adapters, helpers
from judge.programs.cache import Cache

_JVM_ADAPTER = Path(__file__).with_name("Adapter.java")
_JVM_FLAGS = (
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+DisplayVMOutputToStderr",
    "-XX:TieredStopAtLevel=1",  # each run's classes are new, so long optimising never pays
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",  # it would load classes that the run never uses
)


@functools.lru_cache(maxsize=32)
def with_adapter(runtime: str, usual: Command, cache: Cache) -> Command | None:
    """`runtime` is as in `Executable`. None: no adapter fits."""
    if runtime == "native":
        return usual._replace(env=(*usual.env, adapters.MARK))
    if runtime == "python" and (folder := adapters.native(cache)):
        env = (*usual.env, "LD_BIND_NOW=1")  # or each run would look up the same symbols again
        return usual._replace(warm=True, adapter=str(folder / "adapter.so"), env=env)
    if runtime == "jvm" and (folder := _jvm_adapter(usual.argv[0], cache)):
        if usual.argv[-2] == "-jar":
            java, program = usual.argv[:-2], (usual.argv[-1], "")
        else:
            java, program = usual.argv[:-3], (usual.argv[-2], usual.argv[-1])
        java += ("-Djudge.seededClock=true",) if usual.clock else ()
        argv = (*java, *_JVM_FLAGS, "-cp", str(folder), "judge.rerun.Adapter", *program)
        view = usual.view and usual.view._replace(needed=(*usual.view.needed, str(folder)))
        return usual._replace(argv=argv, view=view, clock=())
    return None


def _jvm_adapter(java: str, cache: Cache) -> Path | None:
    javac = shutil.which("javac", path=os.path.dirname(os.path.realpath(java)))
    step: list[str | Path] = ["-J-XX:TieredStopAtLevel=1", "-d", ".", _JVM_ADAPTER]
    return helpers.built(cache, javac, [_JVM_ADAPTER], step)
