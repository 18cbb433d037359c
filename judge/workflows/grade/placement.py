"""Which of a person's files is for which problem. A file is placed only if one reading fits."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.model.problem import Problem
from judge.workflows.grade.naming import ProblemNames, by_position, without_copy_mark, words
from judge.workflows.grade.parts import SourceFile, sources_among
from judge.workflows.grade.people import Person

# What lies beside solutions: tests, notes, and what compilers and editors leave.
_NO_SOLUTION = re.compile(
    r".*\.(in|inp|out|ans|md|h|hpp|o|obj|class|pyc|exe|iml|sln|cbp|toml|lock|ya?ml|json|xml)"
    r"|(readme|license|makefile|cmakelists|requirements|input\d*|output\d*|onlinetext)(\.\w+)?",
    re.I,
)
_SHORT_NAME = 2  # letters or digits, which a longer name may hold by chance
# How directly a file names its problem.
_ITS_NAME, _IN_ITS_NAME, _AROUND_IT, _GUESSED = range(4)


class _Reading(NamedTuple):
    rank: int
    problem: str
    guess: str = ""


class Placed(NamedTuple):
    paths: tuple[Path, ...]  # several if it is ambiguous
    linked: tuple[Path, ...] = ()  # to be built with it
    guess: str = ""  # the grounds, if the name leaves room for doubt
    rivals: tuple[Path, ...] = ()  # what may be other versions of it


class Placement(NamedTuple):
    placed: dict[str, Placed]  # by problem
    left_over: list[Path]


def place(
    person: Person, problems: Sequence[Problem], names: ProblemNames, class_name: str
) -> Placement:
    known = [language for problem in problems for language in problem.languages]
    sources = sources_among(person.files, known)
    programs = {p: one for p, one in sources.items() if not names.sets_aside(p.stem)}
    parts = {path for one in programs.values() if one.starts for path in one.uses}
    with_grader = {problem.name for problem in problems if problem.has_grader}
    chosen = [problem.name for problem in problems]
    readings: dict[Path, _Reading] = {}
    unnamed = []
    for path, source in programs.items():
        if found := _read(path, person, programs, names, chosen, class_name):
            stands_alone = source.starts or path not in parts or found[0].problem in with_grader
            is_part = path in parts and found[0].rank > _IN_ITS_NAME
            if len(found) == 1 and stands_alone and not is_part:
                readings[path] = found[0]
        elif path not in parts:
            unnamed.append(path)
    placed = {}
    for name in names.order:
        if paths := [path for path, reading in readings.items() if reading.problem == name]:
            placed[name] = _best(paths, readings, sources, name in with_grader)
    empty = [name for name in chosen if name not in placed]
    unnamed = [path for path in unnamed if sources[path].starts] or unnamed
    if len(empty) == 1 and len(_distinct(unnamed, sources)) == 1:
        guess = "it is the only program and problem left" if names.order[1:] else ""
        placed[empty[0]] = Placed((unnamed[0],), sources[unnamed[0]].linked, guess)
    others = [p for p in person.files if p not in sources and not _NO_SOLUTION.fullmatch(p.name)]
    for name in names.order:
        if name not in placed and (paths := [p for p in others if name in names.exactly(p.stem)]):
            placed[name] = Placed(tuple(paths))
    taken = {path for one in placed.values() for path in one.paths}
    texts = {b"", *(sources[path].text for path in taken if path in sources)}
    taken |= {part for path in taken if path in sources for part in sources[path].uses}
    left_over = [path for path, one in sources.items() if one.text not in texts]
    if any(name not in placed for name in chosen):
        left_over += others
    return Placement(placed, [path for path in left_over if path not in taken])


def _read(
    path: Path,
    person: Person,
    programs: dict[Path, SourceFile],
    names: ProblemNames,
    chosen: Sequence[str],
    class_name: str,
) -> list[_Reading]:
    """The readings of the most direct kind that there are."""
    if exact := names.exactly(path.stem):
        return [_Reading(_ITS_NAME, name) for name in exact]
    folders = path.relative_to(person.folder).parts[-2::-1]

    def spelled(text: str, rank: int) -> list[_Reading]:
        if exact := names.exactly(without_copy_mark(text)):
            return [_Reading(rank, name) for name in exact]
        return [
            _Reading(rank, name)
            if len(name) > _SHORT_NAME or not rest
            else _Reading(_GUESSED, name, f"'{text}' has {name} in it")
            for name, rest in names.within(text).items()
        ]

    def kinds() -> Iterator[list[_Reading]]:
        around = [spelled(name, _AROUND_IT) for name in folders if words(name) != own_name]
        libraries = (p for p in programs[path].uses if p in programs and not programs[p].starts)
        around.append([*{one for p in libraries for one in spelled(p.stem, _AROUND_IT)}])
        named = [spelled(path.stem, _IN_ITS_NAME), *around]
        yield from ([one for one in found if not one.guess] for found in named)
        yield from named
        for text in (path.stem, *folders):
            meant = {by_position(text, order) for order in (names.order, chosen)} - {None}
            why = f"'{text}' is its place in the list"
            yield [_Reading(_GUESSED, name, why) for name in meant if name]
        why = f"it is in '{class_name}'"
        yield [_Reading(_GUESSED, name, why) for name in names.within(class_name)]

    own_name = words(person.name)
    return next(filter(None, kinds()), [])


def _best(
    paths: list[Path],
    readings: dict[Path, _Reading],
    sources: dict[Path, SourceFile],
    has_grader: bool,
) -> Placed:
    def standing(path: Path) -> tuple[bool, int, int]:
        rank = readings[path].rank
        is_whole = sources[path].starts or has_grader or rank == _ITS_NAME
        return not is_whole, rank, len(path.parts)

    paths = _distinct(sorted(paths, key=standing), sources)
    first = paths[0]
    best = tuple(path for path in paths if standing(path) == standing(first))
    rivals = tuple(
        path
        for path in paths
        if path not in best and sources[path].starts != has_grader and not readings[path].guess
    )
    return Placed(best, sources[first].linked, readings[first].guess, rivals)


def _distinct(paths: list[Path], sources: dict[Path, SourceFile]) -> list[Path]:
    """Without copies."""
    first: dict[object, Path] = {}
    for path in paths:
        parts = frozenset(sources[part].text for part in sources[path].uses if part in sources)
        first.setdefault((path.suffix, sources[path].text, parts), path)
    return list(first.values())
