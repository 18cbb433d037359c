"""Builds the judge's own small programs on first use: the launcher, the adapters and the like."""

import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

from judge.programs import toolchain
from judge.programs.cache import Cache, digest

_PATIENCE = 120  # seconds for a step


def built(
    cache: Cache, compiler: str | None, sources: Sequence[Path], *steps: Sequence[str | Path]
) -> Path | None:
    """The folder in which `compiler` has been run with each step's arguments. None if that fails:
    the judge can do without any helper."""
    if compiler is None:
        return None
    key = digest("helper", *map(Path.read_bytes, sources), steps, toolchain.identity(compiler))
    if entry := cache.find(key):
        return None if entry.facts["failed"] else entry.folder
    try:
        return cache.or_spare(lambda cache: _compiled(cache, key, compiler, steps))
    except OSError:
        return None


def _compiled(
    cache: Cache, key: str, compiler: str, steps: Sequence[Sequence[str | Path]]
) -> Path | None:
    with cache.draft() as draft:
        for step in steps:
            try:
                subprocess.run(
                    [compiler, *step],
                    cwd=draft,
                    stdin=subprocess.DEVNULL,
                    capture_output=True,
                    check=True,
                    timeout=_PATIENCE,
                )
            except subprocess.CalledProcessError as error:
                # A full disk or a killed compiler may not happen again.
                if b"error:" in error.stderr and not re.search(b"space|quota", error.stderr):
                    cache.remember(key, {"failed": True})
                return None
            except (OSError, subprocess.TimeoutExpired):
                return None
        return cache.commit(draft, key, {"failed": False}).folder
