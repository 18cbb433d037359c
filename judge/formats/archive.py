"""Unpacks a zip into the cache, within stated limits and never outside its folder."""

from __future__ import annotations

import errno
import hashlib
import os
import posixpath
import shutil
import stat
from pathlib import Path
from typing import TYPE_CHECKING

from judge.model import caps
from judge.model.errors import ConfigError
from judge.model.files import shown
from judge.model.text import quote
from judge.model.units import show_size
from judge.programs.cache import Cache, digest

if TYPE_CHECKING:
    import zipfile

SUFFIXES = (".zip", ".kpp")


def is_archive(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and path.is_file()


def unpacked(path: Path, cache: Cache) -> Path:
    """The folder with the archive's contents; its only folder, if it holds nothing else."""
    folder = contents(path, cache)
    inside = [path for path in folder.iterdir() if path.name != ".DS_Store"]
    return inside[0] if len(inside) == 1 and inside[0].is_dir() else folder


def contents(path: Path, cache: Cache) -> Path:
    with open(path, "rb") as file:
        key = digest("archive", hashlib.file_digest(file, "sha256").digest())
    entry = cache.find(key)
    if entry is None:
        with cache.draft() as draft:
            (draft / "files").mkdir()
            _extract(path, draft / "files")
            entry = cache.commit(draft, key, {})
    return entry.folder / "files"


def _extract(path: Path, folder: Path) -> None:
    import zipfile
    import zlib

    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            size = sum(member.file_size for member in members)
            if len(members) > caps.ARCHIVE_FILES or size > caps.ARCHIVE_BYTES:
                raise ConfigError(
                    f"{shown(path)} expands past the limit of {show_size(caps.ARCHIVE_BYTES)} or "
                    f"{caps.ARCHIVE_FILES:,} files; unpack it yourself and give the folder"
                )
            names = [_inside(path, _name(member)) for member in members]
            links = []
            for member, name in zip(members, names):
                if stat.S_ISLNK(_mode(member)) and member.file_size < 4096:
                    links.append((name, os.fsdecode(archive.read(member))))
                elif not name.startswith("__MACOSX"):
                    _write(archive, member, folder / name)
        # Links come last, so that nothing is written through one.
        for name, target in links:
            _inside(path, posixpath.join(posixpath.dirname(name), target))
            if not (folder / name).parent.resolve().is_relative_to(folder.resolve()):
                raise _escape(path, name)
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).symlink_to(target)
        for name, _ in links:
            if _is_a_circle(folder / name):
                raise ValueError(f"the link {quote(name, 100)} leads in a circle")
            if not (folder / name).resolve().is_relative_to(folder.resolve()):
                raise _escape(path, name)
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        RuntimeError,
        ValueError,
        FileExistsError,
        NotADirectoryError,
        IsADirectoryError,
    ) as error:
        raise ConfigError(
            f"{shown(path)} cannot be unpacked: {error}; download or zip it again"
        ) from None


def _name(member: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 without the flag that says so, and zipfile then takes it for CP437."""
    try:
        is_flagged = member.flag_bits & 0x800
        return member.filename if is_flagged else member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename


def _mode(member: zipfile.ZipInfo) -> int:
    return member.external_attr >> 16


def _is_a_circle(link: Path) -> bool:
    try:
        link.stat()
    except OSError as error:
        return error.errno == errno.ELOOP
    return False


def _write(archive: zipfile.ZipFile, member: zipfile.ZipInfo, target: Path) -> None:
    if member.filename.endswith(("/", "\\")):
        target.mkdir(parents=True, exist_ok=True)
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    with archive.open(member) as source, open(target, "wb") as file:
        shutil.copyfileobj(source, file, 1 << 20)  # zipfile stops at the declared size
    if _mode(member) & stat.S_IXUSR:
        target.chmod(0o755)


def _inside(archive: Path, name: str) -> str:
    plain = posixpath.normpath(name.replace("\\", "/"))
    if plain.startswith("/") or plain.split("/")[0] == ".." or plain[1:2] == ":":
        raise _escape(archive, name)
    return plain


def _escape(archive: Path, name: str) -> ConfigError:
    return ConfigError(
        f"{shown(archive)}: {quote(name, 100)} leads outside the archive; remove that entry"
    )
