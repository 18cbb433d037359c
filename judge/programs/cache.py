"""The content-addressed cache. An entry is found only if its checksums hold."""

from __future__ import annotations

import contextlib
import json
import os
import shutil
import tempfile
import time
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from judge.process import scratch

try:
    from _blake2 import blake2b  # the same function, without the time that OpenSSL takes to load
except ImportError:
    from hashlib import blake2b

Result = TypeVar("Result")

_MANIFEST = "manifest.json"
_DAY = 86400
_MOST_BYTES = 1 << 30
_LEAST_ROOM = 256 << 20  # on the disk: a precompiled header, or a large test and its answer
_BETWEEN_PRUNINGS = 300  # seconds
_OLDEST = 30 * _DAY


def digest(*parts: object) -> str:
    total = blake2b(digest_size=16)
    for part in parts:
        data = part if isinstance(part, bytes) else ascii(part).encode()
        total.update(b"%d:" % len(data))
        total.update(data)
    return total.hexdigest()


def checksum(path: Path) -> int:
    crc = 0
    with open(path, "rb", buffering=0) as file:
        while block := file.read(1 << 20):
            crc = zlib.crc32(block, crc)
    return crc


def default_folder() -> Path:
    chosen = os.environ.get("JUDGE_CACHE_DIR")
    if chosen:
        return Path(chosen).absolute()
    import platformdirs

    return platformdirs.user_cache_path("judge", appauthor=False)


class Entry(NamedTuple):
    folder: Path
    facts: dict[str, Any]


def _room(folder: Path) -> int:
    try:
        return shutil.disk_usage(folder).free
    except OSError:
        return 0


class Cache(NamedTuple):
    root: Path
    spare: Path | None = None  # takes what `root` cannot, and lasts for one command

    @staticmethod
    def open(folder: Path, spare: Path | None = None) -> Cache:
        """Raises OSError if the folder cannot be written."""
        root = folder / "judge-cache-1"
        (root / "drafts").mkdir(parents=True, exist_ok=True)
        os.rmdir(tempfile.mkdtemp(dir=root / "drafts"))
        return Cache(root, spare and Cache.open(spare).root)

    @property
    def is_short_of_room(self) -> bool:
        return _room(self.root) < _LEAST_ROOM

    def or_spare(self, write: Callable[[Cache], Result]) -> Result:
        """A quota, or a disk that fills meanwhile, shows only when a write fails."""
        try:
            return write(self)
        except OSError:
            if self.spare is None:
                raise
            return write(Cache(self.spare))

    def find(self, key: str) -> Entry | None:
        if self.spare and (entry := Cache(self.spare).find(key)):
            return entry
        folder = self.root / key
        try:
            manifest = json.loads((folder / _MANIFEST).read_bytes())
            crc = manifest.pop("crc")
            if crc != digest(manifest):
                return None
            for name, (crc, executable) in manifest["files"].items():
                if checksum(folder / name) != crc:
                    return None
                if executable and not os.access(folder / name, os.X_OK):
                    return None
            with contextlib.suppress(OSError):
                os.utime(folder)
            return Entry(folder, manifest["facts"])
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            return None

    @contextlib.contextmanager
    def draft(self) -> Iterator[Path]:
        """A folder to fill and then `commit`."""
        roomier = self.spare and self.is_short_of_room and _room(self.spare) > _LEAST_ROOM
        folder = (Cache(self.spare) if self.spare and roomier else self).or_spare(Cache._new_draft)
        try:
            yield Path(folder)
        finally:
            scratch.remove(folder)

    def _new_draft(self) -> str:
        (self.root / "drafts").mkdir(parents=True, exist_ok=True)
        return tempfile.mkdtemp(dir=self.root / "drafts")

    def commit(self, draft: Path, key: str, facts: dict[str, Any], replace: bool = False) -> Entry:
        files = {
            str(path.relative_to(draft)): [checksum(path), bool(path.stat().st_mode & 0o100)]
            for path in draft.rglob("*")
            if path.is_file()
        }
        manifest = json.loads(json.dumps({"files": files, "facts": facts}))
        (draft / _MANIFEST).write_text(json.dumps({**manifest, "crc": digest(manifest)}))
        folder = draft.parent.parent / key
        for attempts_left in reversed(range(5)):
            try:
                os.rename(draft, folder)
                break
            except OSError:
                # Another judge got there first, or what is there is damaged.
                if not replace and (theirs := self.find(key)):
                    return theirs
                if not attempts_left:
                    raise
                _remove(folder)
        return Entry(folder, manifest["facts"])

    def store(self, key: str, name: str, data: bytes, facts: dict[str, Any]) -> Entry:
        """An entry of one file."""

        def write(cache: Cache) -> Entry:
            with cache.draft() as draft:
                (draft / name).write_bytes(data)
                return cache.commit(draft, key, facts)

        return self.or_spare(write)

    def recall(self, key: str) -> dict[str, Any] | None:
        entry = self.find(key)
        return entry.facts if entry else None

    def remember(self, key: str, facts: dict[str, Any]) -> None:
        def write(cache: Cache) -> None:
            with cache.draft() as folder:
                cache.commit(folder, key, facts, replace=True)

        with contextlib.suppress(OSError):
            self.or_spare(write)

    def prune(self, in_use_since: float) -> None:
        """Drops what is long unused or beyond the size limit, least recent first. What was used
        after `in_use_since` stays, as a judge that is running may need it."""
        stamp, now = self.root / "drafts" / "pruned", time.time()
        most = _MOST_BYTES // 4 if self.is_short_of_room else _MOST_BYTES
        with contextlib.suppress(OSError):
            if stamp.exists() and 0 <= now - stamp.stat().st_mtime < _BETWEEN_PRUNINGS:
                return
            stamp.touch()
        for used, _, draft in _by_use(stamp.parent):
            if now - used > _DAY:
                scratch.remove(str(draft))
        total = 0
        for used, size, folder in _by_use(self.root):
            total += size
            unwanted = total > most or now - used > _OLDEST
            if unwanted and used < in_use_since and folder != stamp.parent:
                _remove(folder)


def _by_use(parent: Path) -> list[tuple[float, int, Path]]:
    """Each folder in it, with when it was last used and its size; the latest first."""
    found = []
    with contextlib.suppress(OSError):
        for folder in parent.iterdir():
            with contextlib.suppress(OSError):  # another judge has just removed it
                files = (
                    os.path.join(at, name) for at, _, in_it in os.walk(folder) for name in in_it
                )
                size = sum(max(os.lstat(file).st_size, 4096) for file in files)
                found.append((folder.stat().st_mtime, size, folder))
    return sorted(found, reverse=True)


def _remove(entry: Path) -> None:
    """In one step, and with no need of room on the disk."""
    aside = entry.parent / "drafts" / f"old-{os.urandom(8).hex()}"
    with contextlib.suppress(OSError):
        os.rename(entry, aside)
        scratch.remove(str(aside))
