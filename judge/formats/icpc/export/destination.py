"""Puts a package in its folder or zip, in place of the last export and of nothing else.

The package holds a record of the files that were written, each with its checksum. A file that has
been edited since is kept for as long as the export has nothing new for it. Otherwise nothing is
written at all.
"""

import contextlib
import hashlib
import json
import os
import posixpath
import re
import shutil
import stat
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from judge.formats import archive
from judge.model import files
from judge.model.errors import ConfigError
from judge.model.files import shown
from judge.model.text import first_few

NamedFiles = Iterator[tuple[str, bytes]]
RECORD = "judge-export.json"  # problemtools refuses a name that starts with a dot
_VERSION = 1
_NO_FILE = "not a file"  # as a checksum
_ELSEWHERE = "name another place with --out"


class ExportRecord(NamedTuple):
    problem: str
    uuid: str
    files: dict[str, str]  # checksums by name


def last_export(out: Path, problem: str) -> ExportRecord | None:
    """None if there is nothing yet. Raises ConfigError if anything else is there."""
    with _explained(out):
        if not os.path.lexists(out) or (out.is_dir() and not any(out.iterdir())):
            return None
        data = _recorded(out)
    if data is None:
        raise ConfigError(
            f"{shown(out)} already exists, and has no {RECORD} from an earlier export; remove it, "
            f"or {_ELSEWHERE}"
        )
    try:
        fields = json.loads(data)
        if fields["version"] > _VERSION:
            raise ConfigError(f"{shown(out)} is from a later version; upgrade the judge")
        record = ExportRecord(str(fields["problem"]), str(fields["uuid"]), dict(fields["files"]))
        if not all(map(_is_inside, record.files)):
            raise ValueError
    except (ValueError, KeyError, TypeError, RecursionError):
        raise ConfigError(
            f"{shown(out / RECORD)} is damaged; restore it, remove {shown(out)}, or {_ELSEWHERE}"
        ) from None
    if record.problem != problem:
        raise ConfigError(f"{shown(out)} holds {record.problem}; remove it, or {_ELSEWHERE}")
    return record


def write(contents: NamedFiles, out: Path, problem: str, uuid: str) -> list[str]:
    """All of it or nothing. Returns the edited files that were kept."""
    last = last_export(out, problem)
    old, target = last.files if last else {}, Path(os.path.realpath(out))
    is_zip = out.suffix.lower() in archive.SUFFIXES and not out.is_dir()
    with _explained(out):
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".export-") as folder:
            draft = Path(folder, "new")
            new = _drafted(contents, draft)
            record = {"version": _VERSION, **ExportRecord(problem, uuid, new)._asdict()}
            (draft / RECORD).write_bytes(json.dumps(record, indent=1).encode() + b"\n")
            now = _in_zip(target) if is_zip else _in_folder(target, {*old, *new})
            kept = _edits_to_keep(out, old, new, now)
            going = [name for name in {**old, **new} if name not in kept] + [RECORD]
            coming = [name for name in new if name not in kept] + [RECORD]
            if is_zip:
                _replace_zip(target, draft, going, coming)
            else:
                _link_repeated_tests(draft, {name: new[name] for name in coming[:-1]})
                _replace_files(target, draft, going, coming)
    return kept


@contextlib.contextmanager
def _explained(out: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ConfigError(f"cannot write {shown(out)}: {error.strerror}; {_ELSEWHERE}") from None
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise ConfigError(
            f"{shown(out)} is damaged ({error}); remove it, or {_ELSEWHERE}"
        ) from None


def _recorded(out: Path) -> bytes | None:
    if (out / RECORD).is_file():
        return files.read(out / RECORD)
    if archive.is_archive(out) and zipfile.is_zipfile(out):
        with zipfile.ZipFile(out) as packed:
            return packed.read(RECORD) if RECORD in packed.namelist() else None
    return None


def _is_inside(name: str) -> bool:
    return not re.search(r"^/|^.:|\0|(^|[/\\])\.{0,2}([/\\]|$)", name)


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _drafted(contents: NamedFiles, draft: Path) -> dict[str, str]:
    checksums = {}
    for name, data in contents:
        (draft / name).parent.mkdir(parents=True, exist_ok=True)
        (draft / name).write_bytes(data)
        (draft / name).chmod(_mode(name))
        checksums[name] = _checksum(data)
    return checksums


def _mode(name: str) -> int:
    return 0o755 if name.endswith(("/build", "/run")) else 0o644


def _in_zip(path: Path) -> dict[str, str]:
    if not path.exists():
        return {}
    with zipfile.ZipFile(path) as packed:
        return {name: _checksum(packed.read(name)) for name in packed.namelist()}


def _in_folder(folder: Path, names: Iterable[str]) -> dict[str, str]:
    found = {}
    for name in names:
        path = folder / name
        # What lies behind a link to a folder is not the package's.
        above = (folder / parent for parent in Path(name).parents[:-1])
        if any(one.is_symlink() or one.is_file() for one in above) or path.is_dir():
            found[name] = _NO_FILE
        elif path.is_file():
            with open(path, "rb") as file:
                found[name] = hashlib.file_digest(file, "sha256").hexdigest()
    return found


def _edits_to_keep(
    out: Path, old: dict[str, str], new: dict[str, str], now: dict[str, str]
) -> list[str]:
    """The three are checksums: of the last export, of this one, and of what is there."""
    present = [name for name in {**old, **new} if name in now]
    theirs = [name for name in present if now[name] not in (old.get(name), new.get(name))]
    if clashes := [name for name in theirs if old.get(name) != new.get(name)]:
        raise ConfigError(
            f"{shown(out)} is left as it was, since this export would replace or remove what you "
            f"have edited or added: {first_few(clashes)}; move that out of the package, or "
            f"{_ELSEWHERE}"
        )
    return theirs


def _link_repeated_tests(draft: Path, checksums: dict[str, str]) -> None:
    """The format's tools take a copy for a mistake, and a link for a test that groups share."""
    first: dict[str, str] = {}
    for name, checksum in checksums.items():
        if not re.fullmatch(r"data/.*\.in", name):
            continue
        original = first.setdefault(checksum, name)
        for suffix in (".in", ".ans") if original != name else ():
            copy, target = (one.removesuffix(".in") + suffix for one in (name, original))
            if copy in checksums and checksums[copy] == checksums.get(target):
                with contextlib.suppress(OSError):  # Windows allows links only to some users
                    way = posixpath.relpath(target, posixpath.dirname(copy))
                    (draft / "link").symlink_to(Path(way))
                    (draft / "link").replace(draft / copy)


def _replace_zip(path: Path, draft: Path, going: list[str], coming: list[str]) -> None:
    """It holds no links, which some systems would unpack as text."""
    with zipfile.ZipFile(draft.with_suffix(".zip"), "w") as packed:
        for name in coming:
            member = zipfile.ZipInfo(name)
            member.external_attr = (stat.S_IFREG | _mode(name)) << 16
            packed.writestr(member, (draft / name).read_bytes(), zipfile.ZIP_DEFLATED)
        if path.exists():
            with zipfile.ZipFile(path) as last:
                for name in sorted(set(last.namelist()).difference(going)):
                    packed.writestr(last.getinfo(name), last.read(name))
    if path.exists():
        shutil.copymode(path, draft.with_suffix(".zip"))
    draft.with_suffix(".zip").replace(path)


def _replace_files(folder: Path, draft: Path, going: list[str], coming: list[str]) -> None:
    """File by file, so that the folder stays the same one, with all else that it holds."""
    if not folder.exists():
        draft.rename(folder)
        return
    aside = draft.with_name("old")
    present = [name for name in going if os.path.lexists(folder / name)]
    moves = [(folder / name, aside / name) for name in present]
    moves += [(draft / name, folder / name) for name in coming]
    with contextlib.ExitStack() as undo:
        undo.callback(_remove_empty_folders, folder, coming)
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            undo.callback(_move_back, source, target)
            source.rename(target)
        undo.pop_all()
    _remove_empty_folders(folder, going)


def _move_back(source: Path, target: Path) -> None:
    if not os.path.lexists(source):
        target.rename(source)


def _remove_empty_folders(folder: Path, names: list[str]) -> None:
    above = {parent for name in names for parent in Path(name).parents[:-1]}
    for parent in sorted(above, reverse=True):
        with contextlib.suppress(OSError):
            (folder / parent).rmdir()
