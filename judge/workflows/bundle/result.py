"""A solution as one file."""

import re
from pathlib import Path
from typing import NamedTuple

# The macros, variables, headers and modules that are meant only for the contestant's machine.
_LOCAL = re.compile(r"local(?!e)|(?<!n)debug|dbg", re.I)


class Bundle(NamedTuple):
    text: bytes
    inlined: tuple[Path, ...] = ()
    notes: tuple[str, ...] = ()  # on what was left as it stands
    origins: tuple[tuple[Path, int], ...] = ()  # the file and line of each of its lines


def sounds_local(name: str) -> bool:
    return bool(_LOCAL.search(name))
