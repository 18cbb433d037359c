"""Keeps each person's program from everyone else's files, when it is built and when it runs."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from judge.model import files
from judge.model.errors import CompileError
from judge.model.files import shown
from judge.model.problem import Problem
from judge.process.command import Hidden
from judge.process.observer import version
from judge.programs import mentions
from judge.programs.cache import digest
from judge.programs.executable import Executable
from judge.workflows.context import Context
from judge.workflows.grade.people import Person, jury_files
from judge.workflows.problem.builds import BuildResult
from judge.workflows.problem.hidden_files import hidden_files, without_hidden

_PRECOMPILED = ("stdc++.h", "stdc++.h.gch", "adapter.o")  # the judge's, in its cache
_RECORDS = (".html", ".htm", ".csv", ".json", ".xlsx", ".ods", ".zip")


def _real(paths: Iterable[Path | str]) -> set[Path]:
    return {Path(os.path.realpath(path)) for path in paths}


def _inside(path: Path | str, places: set[Path]) -> bool:
    real = Path(os.path.realpath(path))
    return not places.isdisjoint((real, *real.parents))


def _places(person: Person) -> set[Path]:
    """A loose file that is a link does not make its target theirs."""
    originals = (path for path in person.originals if path.is_dir() or not path.is_symlink())
    return _real([person.folder, *originals])


def _records(folders: Iterable[Path], skipped: set[Path]) -> Iterator[Path]:
    """What may be an earlier report or a download, in these folders or one level down."""
    for top in _real(folders):
        if top.parent == top or _inside(top, skipped):
            continue
        inner = (path for path in _listed(top) if not path.name.startswith("."))
        for path in (path for one in (top, *inner) if one not in skipped for path in _listed(one)):
            if path.suffix.lower() in _RECORDS and path.name != "package.json":
                yield path


def _listed(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except OSError:
        return []


def _with_all_files(person: Person, code: Executable) -> Executable:
    """For a script that may open any of them."""
    known = {str(code.path), *code.dependencies}
    own = _real([person.folder])
    others = [
        p
        for p in map(str, person.files)
        if p not in known and os.path.isfile(p) and _inside(p, own)
    ]
    key = digest(code.key, others, list(map(version, others)))
    return code._replace(key=key, dependencies=(*code.dependencies, *others))


class Privacy:
    """For one problem. `handed_in` are everyone's solutions to every problem, and `reports`
    are those that this command will write."""

    def __init__(
        self,
        context: Context,
        problem: Problem,
        folder: Path,
        people: Sequence[Person],
        handed_in: Iterable[Path],
        reports: Iterable[Path],
    ) -> None:
        self._context = context
        self._folders = {place for person in people for place in _places(person)}
        # A solution may be a link to a file that is kept somewhere else.
        self._handed_in = self._folders | _real(handed_in)
        self._jury = _real(jury_files(problem))
        self._cache = _real([context.cache.root])
        # A zipped package's headers are in the cache too.
        extras = (path for _, paths in problem.solution_extras for path in paths)
        self._for_all = _real([*problem.include, *extras])
        usual, top = hidden_files(context, problem), _real([folder])
        sources = _real(solution.source.path for solution in problem.solutions)
        sources |= _real([problem.reference.path] if problem.reference else [])
        elsewhere = {path for path in self._handed_in if not _inside(path, top)}
        near = (Path.cwd(), folder.parent, problem.home)
        self._records = _real([*reports, *_records(near, top)])
        sealed = usual.sealed | set(map(str, top | elsewhere | sources | self._records))
        self.hidden = Hidden(usual.private, sealed)

    def hidden_from(self, solution: Path) -> Hidden:
        """A solution is itself sealed if it is a link, or one that the problem lists."""
        return self.hidden._replace(sealed=self.hidden.sealed - {os.path.realpath(solution)})

    def links_to_another(self, person: Person, path: Path) -> bool:
        return _inside(path, self._folders) and not _inside(path, _places(person))

    def applied(self, person: Person, code: Executable) -> BuildResult:
        """Compilers are not confined, so a build is refused afterwards, for what it has read."""
        own = _real([person.folder, code.path])
        for path in code.compiled_in:
            if not _inside(path, own) and self._is_secret(path):
                return CompileError(
                    f"{shown(code.path)} includes {shown(os.path.realpath(path))}, which is not "
                    "its author's to read"
                )
        if code.snapshot and mentions.locates_itself(files.read(code.path)):
            code = _with_all_files(person, code)
        # Of its author's folder it may read only what its key covers, or a result could go stale.
        needed = [path for path in code.needed if path != str(code.path.parent)]
        needed += (path for path in code.dependencies if _inside(path, own))
        # On another machine it is given its dependencies, some of which it has only named.
        allowed = (p for p in code.dependencies if _inside(p, own) or not self._is_secret(p))
        code = code._replace(needed=tuple(needed), dependencies=tuple(allowed))
        return without_hidden(self._context, code, self.hidden_from(code.path))

    def _is_secret(self, path: str) -> bool:
        if _inside(path, self._handed_in) or _inside(path, self._jury):
            return True
        for_all = _inside(path, self._for_all) or os.path.basename(path) in _PRECOMPILED
        return _inside(path, self._cache | self._records) and not for_all
