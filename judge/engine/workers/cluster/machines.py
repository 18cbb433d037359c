"""What must be the same on every machine of a cluster, and what had better be."""

import contextlib
import platform
import re
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.process import confine
from judge.programs.cache import digest

_NAMED = 4


class Traits(NamedTuple):
    kind: str  # its processor and system
    confines: bool
    clock: float


def version() -> str:
    """By its code, since an installation from git keeps one number for many versions."""
    root = Path(__file__).parents[3]
    paths = sorted(
        path for ending in ("py", "c", "h", "java") for path in root.rglob(f"*.{ending}")
    )
    own = [path for path in paths if not path.is_relative_to(root / "bundled")]
    code = digest(*(path.read_bytes() for path in own))
    return f"judge {code[:8]} on Python {sys.version_info.major}.{sys.version_info.minor}"


def traits() -> Traits:
    processor = platform.machine()
    with contextlib.suppress(OSError):
        models = re.findall(r"(?m)^model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
        processor = models[0] if models else processor
    kind = f"{processor}, {platform.system()}"
    return Traits(kind, bool(confine.landlock_version()), time.time())


def inequality(kinds: Mapping[str, str]) -> str:
    """A warning, unless these machines, by name, are all of one kind."""
    names: dict[str, list[str]] = {}
    for name, kind in kinds.items():
        names.setdefault(kind, []).append(name)
    if len(names) < 2:
        return ""
    groups = "; ".join(f"{listed(alike)} ({kind})" for kind, alike in names.items())
    return f"the machines differ, so a time near the limit may pass on only some: {groups}"


def listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
    return ", ".join(names[:_NAMED]) + more
