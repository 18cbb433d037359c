"""Problem packages, as a folder or a zip: which format one is in, and its reader."""

import importlib
import re
from pathlib import Path
from typing import Any

from judge.formats import archive
from judge.model import caps, files
from judge.model.errors import ConfigError
from judge.model.files import shown
from judge.model.problem import Problem, Source, Test
from judge.programs.cache import Cache

_CMS_KEYS = rb"(?m)^(?:time_limit|timeout|memlimit|n_input|infile|output_only|max_score) *:"
_TPS_KEYS = rb'(?i)"(?:task_)?type"\s*:\s*"(?:Batch|Communication|Output-?Only|Two-?Steps)'
# A file, its reader, and the keys that tell it from other tools' files of that name.
_FORMATS = (
    ("problem.yaml", "icpc.read.package", b""),
    ("problem.xml", "polygon.reader", b""),
    ("task.yaml.orig", "cms.reader", b""),
    ("task.yaml", "cms.reader", _CMS_KEYS),
    ("task.toml", "cms.reader", rb"(?m)^time_limit\b"),
    ("problem.json", "tps.reader", _TPS_KEYS),
)


def folder_of(path: Path, cache: Cache) -> Path:
    return archive.unpacked(path, cache) if archive.is_archive(path) else path


def is_package(path: Path, cache: Cache) -> bool:
    return _format(folder_of(path, cache)) is not None


def _format(folder: Path) -> str | None:
    """The module that reads it."""
    for name, reader, mark in _FORMATS:
        path = folder / name
        if path.is_file() and (not mark or re.search(mark, files.read(path, caps.YAML_BYTES))):
            return None if name == "task.yaml" and _has_only_loose_tests(folder) else reader
    return None


def _has_only_loose_tests(folder: Path) -> bool:
    """Some CMS tasks name their tests in a way that only their own loader knows."""
    from judge.formats.loose.namings import paired, walk

    known = ("gen/GEN", "gen/cases.gen", "input/input0.txt", "managers", "task.toml")
    has_known = any((folder / name).exists() for name in known)
    return not has_known and bool(paired(folder, list(walk(folder))))


def read(path: Path, cache: Cache) -> Problem:
    folder = folder_of(path, cache)
    name = path.name if folder == path else path.stem
    try:
        problem = _as_package(_read_folder(folder, name))
    except ConfigError as error:
        raise ConfigError(str(error).replace(shown(folder), shown(path))) from None
    if folder == path:
        return problem
    # The folder that a zip is unpacked into means nothing to the user.
    notes = tuple(note.replace(shown(folder), shown(path)) for note in problem.notes)
    return problem._replace(private=(*problem.private, path), notes=notes)


def _as_package(problem: Problem) -> Problem:
    """Says what holds in any package in the model's own terms, so that nothing else need ask."""

    def marked(part: Any) -> Any:
        if isinstance(part, Source):
            return part._replace(standalone=True, skippable=True)
        if isinstance(part, Test):
            return part._replace(vetted=True, answer_is_output=False)
        return part

    plan = (
        b._replace(generator=marked(b.generator), like=marked(b.like)) for b in problem.plan or ()
    )
    return problem._replace(
        tests=tuple(map(marked, problem.tests)),
        plan=tuple(plan),
        validators=tuple(map(marked, problem.validators)),
        checkers=tuple(map(marked, problem.checkers)),
        interactor=marked(problem.interactor),
        passes=problem.passes._replace(fixed=True),
        reference=marked(problem.reference),
        solutions=tuple(one._replace(source=marked(one.source)) for one in problem.solutions),
        subtasks=tuple(subtask._replace(closed=True) for subtask in problem.subtasks),
    )


def _read_folder(folder: Path, name: str) -> Problem:
    if (reader := _format(folder)) is None:
        raise ConfigError(
            f"{shown(folder)} is not a package: it has no problem.yaml (ICPC), problem.xml "
            "(Polygon), task.yaml (CMS) or problem.json (TPS); for tests alone, use 'tests'"
        )
    problem: Problem = importlib.import_module(f"judge.formats.{reader}").read(folder, name)
    return problem
