"""Finds who is in the folder, and which of their files is for which problem."""

import os
import unicodedata
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.model.errors import ConfigError
from judge.model.files import shown
from judge.model.problem import Problem
from judge.model.text import natural_key
from judge.programs import languages

_CLUTTER = ("__MACOSX", "__pycache__", "node_modules")
# What lies beside a solution under the same name: tests, notes, and what compilers leave.
_NOT_SOURCES = (".in", ".out", ".ans", ".md", ".h", ".o", ".obj", ".class", ".pyc")


class Person(NamedTuple):
    folder: Path
    files: tuple[Path, ...]  # at any depth

    @property
    def name(self) -> str:
        return self.folder.name

    def files_for(self, problem: Problem, names: Collection[str]) -> list[Path]:
        """Those that could be the solution. A known language comes first, and then nearness."""
        named = [path for path in self.files if problem.name in problems_named(path, names)]
        known = [path for path in named if languages.by_extension(path, problem.languages)]
        found = known or [path for path in named if path.suffix.lower() not in _NOT_SOURCES]
        return [path for path in found if path.parent == self.folder] or found

    def strays(self, problem: Problem, names: Collection[str]) -> list[Path]:
        """Files that may be a solution under a wrong name, such as task1.cpp or a.cpp.txt."""
        return [
            path
            for path in self.files
            if not problems_named(path, names)
            and any(languages.by_extension(p, problem.languages) for p in (path, Path(path.stem)))
        ]


def problems_named(path: Path, names: Collection[str]) -> list[str]:
    if path.stem in names:
        return [path.stem]
    return [name for name in names if _folded(name) == _folded(path.stem)]


def _folded(name: str) -> str:
    """macOS stores an accent apart from its letter."""
    return unicodedata.normalize("NFC", name).casefold()


def people_in(folder: Path, unreadable: list[OSError]) -> list[Person]:
    """By name. Folders that cannot be listed are added to `unreadable`."""
    if not folder.is_dir():
        raise ConfigError(
            f"{shown(folder)} is not a folder; name one that holds a folder for each person"
        )
    names = sorted(filter(_is_visible, os.listdir(folder)), key=natural_key)
    folders = (folder / name for name in names if os.path.isdir(folder / name))
    return [Person(path, _files_in(path, unreadable)) for path in folders]


def _is_visible(name: str) -> bool:
    return not name.startswith(".") and name not in _CLUTTER


def _files_in(folder: Path, unreadable: list[OSError]) -> tuple[Path, ...]:
    found: list[Path] = []
    for inner, folders, names in os.walk(folder, onerror=unreadable.append):
        folders[:] = sorted(filter(_is_visible, folders))
        found += (Path(inner, name) for name in sorted(names) if _is_visible(name))
    return tuple(found)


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


def holds_problems(folder: Path, problems: Sequence[Problem]) -> bool:
    """Whether it is no person's, though it lies beside theirs and problems.yaml."""
    for problem in problems:
        graders = (path for _, paths in problem.solution_extras for path in paths)
        own = (*jury_files(problem), *graders, *problem.include, *problem.private)
        if folder.parent == problem.home and any(path.is_relative_to(folder) for path in own):
            return True
    return False


def loose_sources(folder: Path, problems: Sequence[Problem]) -> list[Path]:
    """Beside problems.yaml, they may be any problem's own programs."""
    if any(problem.home == folder for problem in problems):
        return []
    paths = (folder / name for name in sorted(filter(_is_visible, os.listdir(folder))))
    return [
        path
        for path in paths
        if path.is_file() and languages.by_extension(path, problems[0].languages)
    ]
