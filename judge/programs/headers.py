"""The precompiled `bits/stdc++.h`, built after a command ends so that no run waits for it.

It lies in the cache's folder, but is no entry and has no checksum.
"""

import contextlib
import os
import re
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from judge.programs import toolchain
from judge.programs.cache import Cache, digest
from judge.programs.recipe import Recipe

_INCLUDE = re.compile(rb"#\s*include\s*[<\"]bits/stdc\+\+\.h")
_PATIENCE = 900  # seconds, after which one that was begun is taken for lost
_SCRIPT = Path(__file__).with_name("precompile.py")


def _command(recipe: Recipe) -> list[str] | None:
    words = recipe.language.compile
    if recipe.language.family != "c" or "{flags}" not in words or "clang" in words[0]:
        return None
    if not hasattr(os, "fork") or not any(map(_INCLUDE.search, recipe.contents.values())):
        return None
    flags = list(recipe.language.flags)
    at = flags.index("-iquote")
    return [*words[: words.index("{flags}")], *flags[:at], "-pthread"]


def _folder(command: list[str], cache: Cache) -> Path:
    return cache.root / digest("header", command, toolchain.identity(command[0]))


def flags(recipe: Recipe, cache: Cache) -> list[str]:
    """GCC checks that the header suits the build, and reads the plain one if it does not."""
    command = _command(recipe)
    if not command:
        return []
    folder = _folder(command, cache)
    if not (folder / "bits" / "stdc++.h.gch").exists():
        return []
    with contextlib.suppress(OSError):
        os.utime(folder)
    # Or GCC would collect garbage, and so walk through all that the header holds.
    return [f"-I{folder}", "--param=ggc-min-heapsize=500000"]


def discard(recipe: Recipe, cache: Cache) -> None:
    if command := _command(recipe):
        for name in ("bits/stdc++.h.gch", "started"):
            (_folder(command, cache) / name).unlink(missing_ok=True)


def precompile(recipes: Sequence[Recipe], cache: Cache) -> None:
    """Begins those that are missing, and returns at once. Not for a worker: if that is observed,
    its descendants cannot open files once it ends."""
    if not recipes or cache.is_short_of_room:
        return
    jobs = []
    for recipe in recipes:
        if (command := _command(recipe)) and not flags(recipe, cache):
            with contextlib.suppress(OSError):
                jobs.append(_claimed(command, _folder(command, cache), recipe.language.home))
    if jobs:
        import json

        null = subprocess.DEVNULL
        with contextlib.suppress(OSError):
            argv = [sys.executable, "-I", "-S", str(_SCRIPT), json.dumps(jobs)]
            subprocess.run(argv, stdin=null, stdout=null, stderr=null, start_new_session=True)


def _claimed(command: list[str], folder: Path, home: str) -> tuple[list[str], str, str]:
    """A job for precompile.py. Raises `FileExistsError` if it has been begun."""
    header, started = folder / "bits" / "stdc++.h", folder / "started"
    header.parent.mkdir(parents=True, exist_ok=True)
    if started.exists() and time.time() - started.stat().st_mtime > _PATIENCE:
        started.unlink()
    started.touch(exist_ok=False)
    header.write_text("#include_next <bits/stdc++.h>\n")
    (folder / "all.h").write_text("#include <bits/stdc++.h>\n")
    argv = [*command, "-x", "c++-header", str(folder / "all.h"), "-o", str(folder / "draft.gch")]
    return argv, home or str(folder), f"{header}.gch"
