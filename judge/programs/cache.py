"""The content-addressed cache. An entry is found only if its checksums hold."""

from __future__ import annotations

import contextlib
import json
import os
import tempfile
import time
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from judge.process import scratch

try:
    from _blake2 import blake2b  # the same function, without the time that OpenSSL takes to load
except ImportError:
    from hashlib import blake2b

_MANIFEST = "manifest.json"
_DAY = 86400
_MOST_BYTES = 4 << 30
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


class Cache(NamedTuple):
    root: Path

    @staticmethod
    def open(folder: Path) -> Cache:
        """Raises OSError if the folder cannot be written."""
        root = folder / "judge-cache-1"
        (root / "drafts").mkdir(parents=True, exist_ok=True)
        os.rmdir(tempfile.mkdtemp(dir=root / "drafts"))
        return Cache(root)

    def find(self, key: str) -> Entry | None:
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
        (self.root / "drafts").mkdir(parents=True, exist_ok=True)
        folder = tempfile.mkdtemp(dir=self.root / "drafts")
        try:
            yield Path(folder)
        finally:
            scratch.remove(folder)

    def commit(self, draft: Path, key: str, facts: dict[str, Any], replace: bool = False) -> Entry:
        files = {
            str(path.relative_to(draft)): [checksum(path), bool(path.stat().st_mode & 0o100)]
            for path in draft.rglob("*")
            if path.is_file()
        }
        manifest = json.loads(json.dumps({"files": files, "facts": facts}))
        (draft / _MANIFEST).write_text(json.dumps({**manifest, "crc": digest(manifest)}))
        folder = self.root / key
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
                self._remove(folder)
        return Entry(folder, manifest["facts"])

    def store(self, key: str, name: str, data: bytes, facts: dict[str, Any]) -> Entry:
        """An entry of one file."""
        with self.draft() as draft:
            (draft / name).write_bytes(data)
            return self.commit(draft, key, facts)

    def recall(self, key: str) -> dict[str, Any] | None:
        entry = self.find(key)
        return entry.facts if entry else None

    def remember(self, key: str, facts: dict[str, Any]) -> None:
        with self.draft() as folder:
            self.commit(folder, key, facts, replace=True)

    def _remove(self, folder: Path) -> None:
        with self.draft() as bin, contextlib.suppress(OSError):
            os.rename(folder, bin / "old")

    def prune(self) -> None:
        """Once a day, drop what is long unused or beyond the size limit, least recent first."""
        stamp, now = self.root / "drafts" / "pruned", time.time()
        with contextlib.suppress(OSError):
            if stamp.exists() and now - stamp.stat().st_mtime < _DAY:
                return
            stamp.touch()
            for draft in stamp.parent.iterdir():
                if now - draft.stat().st_mtime > _DAY:
                    scratch.remove(str(draft))
            entries = [(path.stat().st_mtime, path) for path in self.root.iterdir()]
            total = 0
            for used, folder in sorted(entries, reverse=True):
                total += sum(path.stat().st_size for path in folder.rglob("*"))
                stale = now - used > (_DAY if total > _MOST_BYTES else _OLDEST)
                if stale and folder != stamp.parent:
                    self._remove(folder)
