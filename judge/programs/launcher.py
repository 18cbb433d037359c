"""Chooses how processes start, and builds the C launcher on first use."""

import os
import sys
from pathlib import Path

from judge.process import command
from judge.process.command import Setup
from judge.programs import helpers, toolchain
from judge.programs.cache import Cache

_SOURCE = Path(command.__file__).with_name("launcher.c")


def setup(cache: Cache) -> Setup:
    if os.environ.get("JUDGE_PORTABLE", "") not in ("", "0"):
        return Setup(launcher=None, warm=False)
    if sys.platform == "win32":
        return Setup(launcher=None, warm=False, reruns=("python",))
    compiler = toolchain.c_compiler() if sys.platform == "linux" else None

    def built(name: str, *flags: str) -> str | None:
        folder = helpers.built(cache, compiler, [_SOURCE], ["-O1", *flags, _SOURCE, "-o", name])
        return str(folder / name) if folder and os.access(folder / name, os.X_OK) else None

    launcher = built("launcher", "-static") or built("launcher")
    if launcher is None:
        return Setup(None, warm=True)
    library = built("launcher.so", "-shared", "-fPIC") or ""
    return Setup(launcher, True, library, reruns=("native", "python", "jvm"))
