"""Finding compilers and interpreters, and telling when one has changed."""

import contextlib
import os
import re
import shutil
import subprocess
import sys
import time

from judge.model.errors import MissingToolchain
from judge.model.problem import Language
from judge.programs.cache import Cache, digest

_STAND_INS = {
    "gcc": ("cc", "clang"),
    "g++": ("c++", "clang++"),
    "node": ("nodejs",),
    "pypy3": ("pypy",),
}
# These pick one of several installed versions, so their own file says nothing about the compiler.
_PROXIES = {"rustc": "--version", "go": "version"}
_SHIM_TRUST = 300
_MOST_STACK = 512 << 20  # that the linker allows on Apple's own processors


def find(name: str, language: Language, cache: Cache) -> str:
    if os.sep in name:
        name = os.path.join(language.home, name)
    found = next(filter(None, map(shutil.which, (name, *_STAND_INS.get(name, ())))), None)
    if found and language.family == "python":
        found = _behind_shim(os.path.abspath(found), cache)
    if found and name == "g++" and _is_clang(found, cache):
        found = _newest_gcc() or found
    if found:
        return os.path.abspath(found)
    if name == "python3":
        return sys.executable
    raise MissingToolchain(
        f"{language.title} needs '{name}', which is not installed or not on PATH; install it, "
        f"or set 'languages: {language.name}' in problems.yaml"
    )


def is_installed(name: str) -> bool:
    return any(map(shutil.which, (name, *_STAND_INS.get(name, ()))))


def c_compiler() -> str | None:
    """For the judge's own small programs."""
    return next(filter(None, map(shutil.which, ("cc", "gcc", "clang"))), None)


def _is_clang(path: str, cache: Cache) -> bool:
    key = digest("clang", identity(path))
    if (known := cache.recall(key)) is None:
        known = {"clang": "clang" in ask([path, "--version"])}
        cache.remember(key, known)
    return bool(known["clang"])


def _newest_gcc() -> str | None:
    """Homebrew leaves the name g++ to Apple's clang, and installs g++-14 or the like."""
    versions: set[int] = set()
    for folder in os.get_exec_path():
        with contextlib.suppress(OSError):
            names = (re.fullmatch(r"g\+\+-(\d+)", name) for name in os.listdir(folder))
            versions.update(int(name[1]) for name in names if name)
    paths = (shutil.which(f"g++-{version}") for version in sorted(versions, reverse=True))
    return next(filter(None, paths), None)


def stack_flags(family: str) -> list[str]:
    """On macOS the linker, and no limit, sets the size of the main thread's stack."""
    if sys.platform != "darwin":
        return []
    flag = f"-Wl,-stack_size,{_MOST_STACK:#x}"
    return [f"-Clink-arg={flag}" if family == "rust" else flag]


def _behind_shim(path: str, cache: Cache) -> str | None:
    """Version managers put a shell script on PATH, whose time would count as the solution's.
    Windows puts an empty or unreadable alias there, which may lead only to its Store."""
    with contextlib.suppress(OSError), open(path, "rb") as file:
        if file.read(2) not in (b"#!", b""):
            return path
    choices = [item for item in os.environ.items() if item[0].endswith("_VERSION")]
    key = digest("shim", identity(path), os.getcwd(), os.environ.get("PATH"), sorted(choices))
    known = cache.recall(key)
    if known and time.time() - known["time"] < _SHIM_TRUST and os.path.exists(known["path"]):
        return str(known["path"])
    real = ask([path, "-c", "import sys; print(sys.executable)"])
    if not os.path.isfile(real):
        return None
    cache.remember(key, {"path": real, "time": time.time()})
    return real


def identity(path: str) -> tuple[object, ...]:
    info = os.stat(path)
    question = _PROXIES.get(os.path.basename(path))
    version = ask([path, question]) if question else ""
    return path, os.path.realpath(path), info.st_size, info.st_mtime_ns, version


def ask(argv: list[str]) -> str:
    """What a tool prints, or nothing if it fails."""
    try:
        done = subprocess.run(argv, capture_output=True, stdin=subprocess.DEVNULL, timeout=60)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return "" if done.returncode else os.fsdecode(done.stdout or done.stderr).strip()
