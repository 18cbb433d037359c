"""Finding compilers and interpreters, and telling when one has changed."""

import contextlib
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from judge.model.errors import MissingToolchain
from judge.model.problem import Language
from judge.model.text import decoded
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
_CODEFORCES_STACK, _ATCODER_STACK = 256 << 20, 1 << 30


def find(name: str, language: Language, cache: Cache) -> str:
    if os.path.dirname(name):
        name = os.path.join(language.home, name)
    paths = _on_path(name)
    if language.family == "python":
        paths = filter(None, (_behind_shim(os.path.abspath(path), cache) for path in paths))
    found = next(paths, None)
    if found and name == "g++" and "clang" in _answer(found, "--version", cache):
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
    return any(_on_path(name))


def _on_path(name: str) -> Iterator[str]:
    names = (name, *_STAND_INS.get(name, ()))
    if name == "python3" and sys.platform == "win32":
        names = ("python", "py", name)  # python.org's has no python3
    return filter(None, map(shutil.which, names))


def is_executable(path: Path) -> bool:
    if sys.platform == "win32":  # where every file has the permission
        return path.suffix.lower() in (".exe", ".bat", ".cmd")
    return os.access(path, os.X_OK)


def spelled(path: str | Path) -> str:
    """So that any compiler can open it."""
    if sys.platform == "win32":
        from judge.process.windows import paths

        return paths.in_ascii(str(path))
    return str(path)


def c_compiler() -> str | None:
    """For the judge's own small programs."""
    return next(filter(None, map(shutil.which, ("cc", "gcc", "clang"))), None)


def _answer(tool: str, question: str, cache: Cache) -> str:
    key = digest("answer", question, identity(tool))
    if (known := cache.recall(key)) is None:
        known = {"answer": ask([tool, question])}
        cache.remember(key, known)
    return str(known["answer"])


def _newest_gcc() -> str | None:
    """Homebrew leaves the name g++ to Apple's clang, and installs g++-14 or the like."""
    versions: set[int] = set()
    for folder in os.get_exec_path():
        with contextlib.suppress(OSError):
            names = (re.fullmatch(r"g\+\+-(\d+)", name) for name in os.listdir(folder))
            versions.update(int(name[1]) for name in names if name)
    paths = (shutil.which(f"g++-{version}") for version in sorted(versions, reverse=True))
    return next(filter(None, paths), None)


def linked_stack(memory_limit: int) -> int:
    """0 where a limit, and not the linker, sets the size of the main thread's stack. Otherwise it
    is a little over the memory limit if it can be, so that endless recursion is past that limit."""
    if sys.platform == "win32":
        return min(max(memory_limit, _CODEFORCES_STACK), _ATCODER_STACK) + (8 << 20)
    return _MOST_STACK if sys.platform == "darwin" else 0


def stack_flags(family: str, compiler: str, size: int, cache: Cache) -> list[str]:
    if not size:
        return []
    flag = f"-Wl,-stack_size,{size:#x}"
    if sys.platform == "win32":
        target = _answer(compiler, "-vV" if family == "rust" else "-dumpmachine", cache)
        if not re.search("x86_64|aarch64", target):
            size = _CODEFORCES_STACK  # the heap needs the rest of its 2 GiB
        flag = f"-Wl,--stack,{size}"
        if "msvc" in target:
            flag = f"/STACK:{size}" if family == "rust" else f"-Wl,/STACK:{size}"
    return [f"-Clink-arg={flag}" if family == "rust" else flag]


def _behind_shim(path: str, cache: Cache) -> str | None:
    """Version managers put a shell script on PATH, whose time would count as the solution's.
    On Windows it may be a launcher, or an alias that leads only to the Store."""
    question = "import sys; print(sys.executable)"
    if sys.platform == "win32" and Path(path).stem.lower().startswith("py"):
        question = "import sys; sys.stdout.buffer.write(sys.executable.encode())"  # no Python 2
    else:
        with contextlib.suppress(OSError), open(path, "rb") as file:
            if file.read(2) not in (b"#!", b""):
                return path
    choices = [item for item in os.environ.items() if item[0].endswith("_VERSION")]
    key = digest("shim", identity(path), os.getcwd(), os.environ.get("PATH"), sorted(choices))
    known = cache.recall(key)
    if known and time.time() - known["time"] < _SHIM_TRUST and os.path.exists(known["path"]):
        return str(known["path"])
    real = ask([path, "-c", question])
    if not os.path.isfile(real):
        return None
    cache.remember(key, {"path": real, "time": time.time()})
    return real


def identity(path: str) -> tuple[object, ...]:
    info = os.stat(path)
    question = _PROXIES.get(Path(path).stem)
    version = ask([path, question]) if question else ""
    return path, os.path.realpath(path), info.st_size, info.st_mtime_ns, version


def ask(argv: list[str]) -> str:
    """What a tool prints, or nothing if it fails."""
    try:
        done = subprocess.run(argv, capture_output=True, stdin=subprocess.DEVNULL, timeout=60)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return "" if done.returncode else decoded(done.stdout or done.stderr).strip()
