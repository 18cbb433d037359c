"""Keeps a program that is run from its source as it was when the command began.

It runs from the user's own files for as long as they are untouched. Once one is saved, it runs
from a mirror: copies of its files under their whole paths, among links to all that lies around
them. A job during which a file was saved is done again.

Only the files that its text names are kept. One with a computed name is read as it is then.
"""

from __future__ import annotations

import contextlib
import marshal
import os
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from judge.process.observer import Version, version

if TYPE_CHECKING:
    from judge.programs.mentions import File

Result = TypeVar("Result")
_unmirrored: set[Snapshot] = set()  # in use from the user's own files, in this job
_mirrors: dict[Snapshot, Mirror] = {}


class Snapshot(NamedTuple):
    archive: str  # a file that holds the contents
    versions: tuple[tuple[str, Version], ...]

    @staticmethod
    def take(files: Mapping[str, File], folder: str) -> Snapshot | None:
        """None if the disk is full."""
        saved = [
            (path, os.path.realpath(path), os.access(path, os.X_OK), file.data)
            for path, file in files.items()
        ]
        try:
            descriptor, archive = tempfile.mkstemp(dir=folder)
            with open(descriptor, "wb") as stream:
                marshal.dump(saved, stream)
        except OSError:
            return None
        return Snapshot(archive, tuple((path, file.version) for path, file in files.items()))

    def contents(self) -> dict[str, bytes]:
        if not os.path.exists(self.archive):
            return {}
        return {path: data for path, _, _, data in marshal.loads(Path(self.archive).read_bytes())}

    def touched(self) -> bool:
        return any(version(path) != seen for path, seen in self.versions)

    def mirror(self) -> Mirror | None:
        """Call it before each use. None: the user's own files will do."""
        if self not in _mirrors and self.touched() and os.path.exists(self.archive):
            _mirrors[self] = _restored(self.archive)
        if self not in _mirrors:
            _unmirrored.add(self)
        return _mirrors.get(self)


class Mirror(NamedTuple):
    root: str

    def of(self, path: str) -> str:
        return self.root + os.path.splitdrive(path)[1]


def _restored(archive: str) -> Mirror:
    mirror = Mirror(tempfile.mkdtemp(dir=os.path.dirname(archive)))
    around: set[Path] = set()
    for path, real, runs, data in marshal.loads(Path(archive).read_bytes()):
        copy, link = Path(mirror.of(real)), Path(mirror.of(path))
        for file in (copy, link):
            file.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(data)
        copy.chmod(0o755 if runs else 0o644)
        if not link.exists():
            try:
                link.symlink_to(copy)
            except OSError:  # on Windows that takes a privilege
                link.write_bytes(data)
        around.update(Path(path).parents, Path(real).parents)
    for folder in around:
        with contextlib.suppress(OSError):
            for name in set(os.listdir(folder)).difference(os.listdir(mirror.of(str(folder)))):
                if name != "__pycache__":
                    os.symlink(folder / name, mirror.of(str(folder / name)))
    return mirror


def disturbed() -> bool:
    """Whether anything in this job may have run as another version than the command's."""
    return any(snapshot.touched() for snapshot in _unmirrored)


def any_mirrored() -> bool:
    return bool(_mirrors)


def undisturbed(job: Callable[[], Result]) -> Result:
    while True:
        _unmirrored.clear()
        result = job()
        if not any(one.touched() and one.mirror() for one in list(_unmirrored)):
            return result


def with_own_paths(text: bytes) -> bytes:
    for mirror in _mirrors.values():
        for root in (os.path.realpath(mirror.root), mirror.root):
            text = text.replace(os.fsencode(root), b"")
    return text
