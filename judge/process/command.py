"""What to start, and how."""

import os
import zlib
from typing import NamedTuple

# The rest of the user's environment could change a verdict, as PYTHONUNBUFFERED would.
_INHERITED = (
    "PATH HOME USER LD_LIBRARY_PATH DYLD_LIBRARY_PATH PYTHONPATH PYTHONHOME PYTHONUSERBASE "
    "NODE_PATH JAVA_HOME SYSTEMROOT USERPROFILE APPDATA PATHEXT"
)
_USUAL_HASH_SEED = "PYTHONHASHSEED=0"
# Few, as each needs a warm interpreter of its own. Under CPython 3.11 to 3.13 these put the usual
# pairs of letters, such as 0 and 1 or L and R, into a set in both orders.
_HASH_SEEDS = (1, 2, 3, 35)
_FIXED = (
    "ONLINE_JUDGE=1",
    "LANG=C.UTF-8",
    "TMPDIR=.",
    "TEMP=.",
    _USUAL_HASH_SEED,
    "PYTHONUTF8=1",
    "PYTHONINTMAXSTRDIGITS=0",  # as on AtCoder
    "PYTHONDONTWRITEBYTECODE=1",
    "OPENBLAS_NUM_THREADS=1",  # numpy's idle threads spin, which would count as CPU time
)
# Libraries keep caches beside the source or in the home folder, where a confined run cannot write.
CONFINED_ENVIRONMENT = ("NUMBA_CACHE_DIR=.cache", "XDG_CACHE_HOME=/proc/self/cwd/.cache")


class Hidden(NamedTuple):
    """What a confined program cannot read."""

    private: frozenset[str]  # in such a folder, only source code near its own files shows
    sealed: frozenset[str]  # nothing of these shows


class View(NamedTuple):
    """What one confined program can read: its own files, and all that is not hidden."""

    needed: tuple[str, ...]  # the first is its source
    hidden: Hidden


class Command(NamedTuple):
    argv: tuple[str, ...]
    env: tuple[str, ...]
    view: View | None = None
    warm: bool = False  # argv is (python, file), and runs may be forks of one interpreter
    hook: str = ""  # see script.py
    adapter: str = ""  # quickstart/adapter.c as a library: the fork then stays for many runs
    clock: tuple[str, ...] = ()  # clock.c and its mode, for a generator
    private_shm: bool = False
    folder: str = ""  # where to run, if not in a scratch folder
    fresh: bool = False  # each run needs a folder that no other run has had


class Setup(NamedTuple):
    """How this machine starts processes."""

    launcher: str | None  # None: the portable path
    warm: bool
    library: str = ""  # the launcher as a library, for warm interpreters


def plain_environment() -> tuple[str, ...]:
    kept = (f"{name}={os.environ[name]}" for name in _INHERITED.split() if name in os.environ)
    return (*kept, *_FIXED)


def hash_seed(input: bytes, run: int = 0) -> int:
    """A real judge leaves Python's hashes to chance. Ours follow the test, so that a failure comes
    again. `run` counts the earlier runs on the same test."""
    return _HASH_SEEDS[((zlib.crc32(input) * 2654435761 >> 32) + run) % len(_HASH_SEEDS)]


def with_hash_seed(env: tuple[str, ...], seed: int) -> tuple[str, ...]:
    return tuple(f"PYTHONHASHSEED={seed}" if one == _USUAL_HASH_SEED else one for one in env)


def as_mapping(env: tuple[str, ...]) -> dict[str, str]:
    return {name: value for name, _, value in (entry.partition("=") for entry in env)}
