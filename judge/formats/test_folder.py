"""A folder that `gen --out` fills. A list in it tells the judge's files from anyone else's."""

import contextlib
import json
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path

from judge.model import files
from judge.model.errors import ConfigError
from judge.model.files import shown
from judge.model.text import unix_text

_LIST = ".judge-tests"  # a JSON object of checksums by file name

# Gives a file's content, or None if there must be no such file.
Content = Callable[[], bytes | None]


def write(folder: Path, contents: Mapping[str, Content]) -> None:
    """Replaces what the last call wrote, and nothing else."""
    listed = _listed(folder)
    ours = {name: crc for name, crc in listed.items() if _checksum_at(folder / name) == crc}
    wanted = {name: _checksum(content()) for name, content in contents.items()}
    for name, crc in wanted.items():
        if name not in ours and _checksum_at(folder / name) not in (None, crc):
            raise ConfigError(
                f"{shown(folder / name)} is in the way, and is not as 'judge gen' wrote it; move "
                "it away, or name another folder with --out"
            )
    try:
        for name in [name for name in ours if ours[name] != wanted.get(name)]:
            (folder / name).unlink()
            del ours[name]
        for name, content in contents.items():
            if not (folder / name).exists() and (data := content()) is not None:
                files.write(folder / name, data)
                ours[name] = _checksum(data)
    finally:
        files.write(folder / _LIST, json.dumps(ours, indent=0).encode() + b"\n")


def _listed(folder: Path) -> dict[str, int | None]:
    with contextlib.suppress(ConfigError, ValueError, TypeError):
        listed = dict(json.loads(files.read(folder / _LIST)))
        inside = (n for n in listed if (folder / n).resolve().is_relative_to(folder.resolve()))
        return {name: listed[name] for name in inside if listed[name] is not None}
    return {}


def _checksum(data: bytes | None) -> int | None:
    return None if data is None else zlib.crc32(unix_text(data))


def _checksum_at(path: Path) -> int | None:
    return _checksum(files.read(path)) if path.exists() else None
