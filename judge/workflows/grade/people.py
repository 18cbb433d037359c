"""Finds who is in a class's folder, and gives each person one folder with all their files.

That is their own, if it will do. Files from a zip or under a site's names are copied to the cache.
"""

import os
import re
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath
from typing import NamedTuple

from judge.formats import archive
from judge.model.errors import ConfigError
from judge.model.files import shown
from judge.model.problem import Problem
from judge.model.text import natural_key
from judge.programs import languages
from judge.programs.cache import digest
from judge.workflows.context import Context
from judge.workflows.grade import sites
from judge.workflows.grade.naming import ProblemNames, folded, without_copy_mark, words

_CLUTTER = ("__MACOSX", "__pycache__", "node_modules", "CMakeFiles", "Thumbs.db", "desktop.ini")
_PROJECT_NAMES = ("main", "src")  # which no person has
_ARCHIVES = (".zip", ".rar", ".7z", ".tar", ".gz", ".tgz", ".xz", ".bz2")
_MOST_NESTED_ZIPS = 3
_LARGEST_COPIED = 16 << 20


class Person(NamedTuple):
    name: str
    folder: Path
    files: dict[Path, str]  # at any depth, each as the teacher knows it
    originals: tuple[Path, ...]  # what they handed in, as it lies in the class's folder
    unopened: dict[str, str]  # archives and folders, each with the reason


class Roster(NamedTuple):
    people: list[Person]
    ownerless: list[str]  # programs that are in nobody's name


class _Item(NamedTuple):
    """A file or folder."""

    path: Path
    shown: str
    name: str


class _Share(NamedTuple):
    item: _Item
    place: PurePath  # in its owner's folder: a file's name there, or where its contents go


def jury_files(problem: Problem) -> list[Path]:
    """Its tests, its programs and its own solutions."""
    sources = (
        *problem.jury_programs,
        problem.reference,
        *(batch.generator for batch in problem.plan or ()),
        *(solution.source for solution in problem.solutions),
    )
    paths = [source.path for source in sources if source]
    return [*problem.test_files, *paths, problem.home / "failures"]


def roster(
    context: Context, folder: Path, problems: Sequence[Problem], names: ProblemNames
) -> Roster:
    if not folder.is_dir() and not archive.is_archive(folder):
        raise ConfigError(
            f"{shown(folder)} is not a folder or zip; name one that holds a folder for each person"
        )
    reader = _ClassReader(context, problems, names)
    reader.read_class(_Item(folder, shown(folder), folder.name))
    people = [reader.person(name) for name in sorted(reader.shares, key=natural_key)]
    return Roster(people, reader.ownerless)


def _is_visible(path: Path) -> bool:
    hidden = path.name.startswith(".") or path.name in _CLUTTER
    return not hidden and not os.path.isfile(path / "pyvenv.cfg")


def _is_zip(item: _Item) -> bool:
    return item.name.lower().endswith(".zip") and os.path.isfile(item.path)


def _opens(item: _Item) -> bool:
    return os.path.isdir(item.path) or _is_zip(item)


def _stem(item: _Item) -> str:
    if os.path.isdir(item.path):
        return item.name
    return without_copy_mark(PurePath(item.name).stem.removesuffix(".tar")) or item.name


class _ClassReader:
    def __init__(self, context: Context, problems: Sequence[Problem], names: ProblemNames) -> None:
        self._context, self._problems, self._names = context, problems, names
        self._languages = [language for problem in problems for language in problem.languages]
        self._listings: dict[_Item, list[_Item]] = {}
        self._unopened: dict[str, str] = {}
        self.shares: dict[str, list[_Share]] = {}
        self.ownerless: list[str] = []

    def read_class(self, top: _Item) -> None:
        entries = self._inside(top)
        if top.shown in self._unopened:
            raise ConfigError(self._unopened[top.shown])
        if jurys := [entry for entry in entries if self._holds_problems(entry)]:
            listed = ", ".join(entry.name for entry in jurys)
            self._context.note(f"left out, for holding the problems' own files: {listed}")
        entries = [entry for entry in entries if entry not in jurys]
        containers = list(filter(_opens, entries))
        if len(containers) == 1 and not any(map(self._is_source, entries)):
            (only,) = containers
            if (_is_zip(top) or _is_zip(only)) and self._holds_people(only):
                return self.read_class(only)
        by_problem = all(self._names.exactly(_stem(entry)) for entry in containers)
        # There may be a download for each assignment, or a folder for each problem.
        downloads = [entry for entry in containers if by_problem or self._is_download(entry)]
        self._share_out(top, [entry for entry in entries if entry not in downloads], PurePath())
        for download in downloads:
            self._share_out(download, self._unwrapped(download), PurePath(_stem(download)))

    def _inside(self, item: _Item) -> list[_Item]:
        """The entries of a folder or zip."""
        if item not in self._listings:
            self._listings[item] = []
            try:
                folder = item.path
                if _is_zip(item):
                    folder = archive.contents(item.path, self._context.cache)
                self._listings[item] = [
                    _Item(path, os.path.normpath(os.path.join(item.shown, path.name)), path.name)
                    for path in filter(_is_visible, sorted(folder.iterdir()))
                ]
            except ConfigError as error:
                self._unopened[item.shown] = str(error).replace(shown(item.path), item.shown)
            except OSError as error:
                self._unopened[item.shown] = f"cannot read {item.shown}: {error.strerror}"
        return self._listings[item]

    def _unwrapped(self, item: _Item) -> list[_Item]:
        """A zip of a folder holds that folder."""
        entries = self._inside(item)
        if _is_zip(item) and len(entries) == 1 and entries[0].name == _stem(item):
            return self._inside(entries[0])
        return entries

    def _holds_problems(self, entry: _Item) -> bool:
        """Whether it is no person's, though it lies beside theirs and problems.yaml."""
        places = [entry.path]
        if _is_zip(entry):
            places += (inner.path.parent for inner in self._inside(entry)[:1])
        for problem in self._problems:
            graders = (path for _, paths in problem.solution_extras for path in paths)
            own = (*jury_files(problem), *graders, *problem.include, *problem.private)
            beside = entry.path.parent == problem.home or _is_zip(entry)
            if beside and any(path.is_relative_to(place) for path in own for place in places):
                return _opens(entry)
        return False

    def _holds_people(self, item: _Item) -> bool:
        """As opposed to one person's files."""
        entries = self._unwrapped(item)
        if self._is_download(item):
            return True
        if len(entries) == 1 and _opens(entries[0]):
            return self._holds_people(entries[0])
        if any(_stem(entry).lower() in _PROJECT_NAMES for entry in entries):
            return False
        if named := [entry for entry in entries if self._names.exactly(_stem(entry))]:
            return any(_opens(entry) and self._holds_people(entry) for entry in named)
        return sum(_opens(entry) or self._is_source(entry) for entry in entries) > 1

    def _is_download(self, item: _Item) -> bool:
        entries = self._unwrapped(item)
        owners = sites.owners(_stem(item), [entry.name for entry in entries])
        # One student may have kept a site's name on a file in their own folder.
        several = len({owned.person for owned in owners.values()}) > 1
        return several or bool(owners and len(owners) == len(entries) and _is_zip(item))

    def _is_source(self, item: _Item) -> bool:
        name = self._without_txt(item.name)
        return not _opens(item) and bool(languages.by_extension(Path(name), self._languages))

    def _without_txt(self, name: str) -> str:
        """Notepad adds it."""
        plain = Path(without_copy_mark(re.sub(r"(?i)\.txt$", "", name)))
        is_text = name.lower().endswith(".txt")
        return plain.name if is_text and languages.by_extension(plain, self._languages) else name

    def _share_out(self, parent: _Item, entries: list[_Item], under: PurePath) -> None:
        owners = sites.owners(_stem(parent), [entry.name for entry in entries])
        loose = []
        for entry in entries:
            if owned := owners.get(entry.name):
                self._add_download(entry, owned, under)
            elif " - " in entry.name and not os.path.isdir(entry.path):
                loose.append(entry)
            elif _opens(entry) or entry.name.lower().endswith(_ARCHIVES):
                self._add(_stem(entry), entry, under if _opens(entry) else under / entry.name)
            else:
                loose.append(entry)
        # Beside problems.yaml, they may be any problem's own programs.
        if any(problem.home == parent.path for problem in self._problems):
            return
        is_flat = len(loose) == len(entries)
        for entry in loose:
            if not self._is_source(entry) and not entry.name.lower().endswith(_ARCHIVES):
                continue
            if signed := self._signed(entry, is_flat, bool(under.parts)):
                self._add(signed[0], entry, under / signed[1])
            else:
                self.ownerless.append(entry.shown)

    def _add(self, person: str, item: _Item, place: PurePath) -> None:
        known = next((name for name in self.shares if folded(name) == folded(person)), person)
        # Folders that differ only in case are two people's.
        both = os.path.isdir(item.path) and not place.parts and known in self.shares
        is_other = both and any(os.path.isdir(share.item.path) for share in self.shares[known])
        self.shares.setdefault(person if is_other else known, []).append(_Share(item, place))

    def _add_download(self, entry: _Item, owned: sites.Owned, under: PurePath) -> None:
        name = owned.name
        if owned.renumbered:
            plain = re.sub(r"-\d+(?=\.\w+(\.txt)?$)", "", name)
            meant = (self._names.within(PurePath(one).stem).keys() for one in (name, plain))
            name = plain if next(meant) == next(meant) else name
        if name or os.path.isdir(entry.path):
            self._add(owned.person, entry, under.joinpath(*owned.folders, name))
        else:
            self.shares.setdefault(owned.person, [])

    def _signed(self, entry: _Item, is_flat: bool, has_problem: bool) -> tuple[str, str] | None:
        """The owner and the name of a file such as `sum - Ann Lee.py`, which is how Google's
        sites name it, or `ann_sum.py`."""
        path = PurePath(self._without_txt(entry.name))
        stem = without_copy_mark(path.stem)
        if " - " in stem:
            title, _, person = stem.rpartition(" - ")
            if self._names.within(person) and not self._names.within(title):
                person, _, title = stem.partition(" - ")
            return (person.strip(), title + path.suffix) if person.strip() else None
        named = self._names.within(stem)
        if len(named) > 1 or self._names.sets_aside(stem):
            return None
        rest = next(iter(named.values()), words(stem))
        for person in self.shares:
            if rest and words(person) == rest and not is_flat:
                return person, path.name
        if is_flat and named and rest:
            return re.sub(r"(?<=\D) (?=\d)", "", " ".join(rest)), path.name
        if is_flat and not named and (has_problem or len(self._problems) == 1):
            return stem, f"main{path.suffix}"
        return None

    def _files(self, item: _Item, place: PurePath, zips: int = 0) -> Iterator[_Share]:
        if not _opens(item):
            if item.name.lower().endswith(_ARCHIVES):
                self._unopened[item.shown] = f"{item.shown} is not a zip; unpack it"
            yield _Share(item, place.with_name(self._without_txt(place.name or item.name)))
        elif (zips := zips + _is_zip(item)) > _MOST_NESTED_ZIPS:
            self._unopened[item.shown] = f"{item.shown} is inside too many zips; unpack it"
        else:
            if _is_zip(item) and place.suffix.lower() == ".zip":
                place = place.with_suffix("")
            for entry in self._inside(item):
                if not (entry.path.is_symlink() and os.path.isdir(entry.path)):
                    yield from self._files(entry, place / entry.name, zips)

    def person(self, name: str) -> Person:
        shares = self.shares[name]
        placed: dict[PurePath, _Item] = {}
        for item, place in (file for share in shares for file in self._files(*share)):
            free, number = place, 1
            while free in placed:
                number += 1
                free = place.with_stem(f"{place.stem} ({number})")
            placed[free] = item
        originals = tuple(share.item.path for share in shares)
        as_it_is = len(shares) == 1 and os.path.isdir(originals[0])
        if as_it_is and all(item.path == originals[0] / place for place, item in placed.items()):
            folder = originals[0]
        else:
            folder = self._copied(name, placed)
        tops = tuple(os.path.join(share.item.shown, "") for share in shares)
        unopened = {
            path: why for path, why in self._unopened.items() if f"{path}{os.sep}".startswith(tops)
        }
        files = {folder / place: item.shown for place, item in placed.items()}
        return Person(name, folder, files, originals, unopened)

    def _copied(self, person: str, placed: dict[PurePath, _Item]) -> Path:
        """A link stays one, so that it is still seen where it leads."""
        contents: dict[PurePath, Path | str] = {}
        for place, (path, label, _) in placed.items():
            try:
                if path.is_symlink():
                    contents[place] = Path(os.path.realpath(path))
                elif path.is_file() and path.stat().st_size <= _LARGEST_COPIED:
                    contents[place] = digest(path.read_bytes())
            except OSError as error:
                self._unopened[label] = f"cannot read {label}: {error.strerror}"
        cache, key = self._context.cache, digest("person", person, contents)
        if not (entry := cache.find(key)):
            with cache.draft() as draft:
                (draft / "files").mkdir()
                for place, content in contents.items():
                    copy = draft / "files" / place
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    if isinstance(content, Path):
                        copy.symlink_to(content)
                    else:
                        shutil.copy(placed[place].path, copy)
                entry = cache.commit(draft, key, {})
        return entry.folder / "files"
