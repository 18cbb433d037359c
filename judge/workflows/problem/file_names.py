"""What names tell: a.cpp solves problem `a`, with a.md, a1.in and a_brute.py beside it."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from judge.formats import failures, loose
from judge.model.errors import ConfigError
from judge.model.files import shown
from judge.model.problem import Problem, Source, Test
from judge.model.units import count
from judge.programs import functions, languages
from judge.workflows.context import Context

if TYPE_CHECKING:
    from judge.formats.yaml.workspace import Workspace

_ROLE_WORDS = {
    "reference": ("brute",),
    "generator": ("gen", "generator"),
    "checker": ("check", "checker"),
    "interactor": ("interactor",),
    "filter": ("valid",),
}
_STATEMENT_SUFFIXES = (".md", ".html", ".htm", ".txt")
_SEPARATORS = "_-. "


def completed(context: Context, word: str, names: Collection[str]) -> str | None:
    """The one name that starts with the word, in any case."""
    found = _same(word, names) or [name for name in names if name.lower().startswith(word.lower())]
    if not word or not found:
        return None
    if len(found) > 1:
        raise ConfigError(f"'{word}' could be {_either(found)}; type more of the name")
    context.note(f"'{word}' is taken for problem {found[0]}")
    return found[0]


def _same(word: str, names: Collection[str]) -> list[str]:
    return [word] if word in names else [name for name in names if name.lower() == word.lower()]


def _extends(longer: str, start: str) -> bool:
    return longer.lower().startswith(tuple(start.lower() + mark for mark in _SEPARATORS))


def _named_by(stem: str, names: Collection[str]) -> list[str]:
    """Problem `a` for the stems a, A and a_slow."""
    return _same(stem, names) or [name for name in names if _extends(stem, name)]


def _either(names: Sequence[str]) -> str:
    return f"problem {', '.join(names[:-1])} or {names[-1]}"


def problem_of(
    context: Context,
    workspace: Workspace,
    solutions: Sequence[Path],
    alone: Problem,
    inputs_given: bool,
) -> Problem | None:
    """The problem that the first solution is named for, with the tests of `alone` added."""
    solution, names = solutions[0], workspace.entries
    found = _named_by(solution.stem, names)
    # Every contest has an a.cpp. So a name counts for less away from the workspace's folder, or
    # as the first word of a-title: there a solution that has inputs of its own keeps to them.
    doubtful = not found or solution.parent != workspace.home
    found = found or [name for name in names if _extends(name, solution.stem)]
    if not found or (doubtful and (inputs_given or _has_own_inputs(solution, alone))):
        return None
    if len(found) > 1:
        context.warn(f"{shown(solution)} could be for {_either(found)}; name one before it")
        return None
    (name,) = found
    for other in solutions[1:]:
        if (theirs := _named_by(other.stem, names)) and name not in theirs:
            raise ConfigError(
                f"{shown(solution)} is for problem {name} and {shown(other)} for {theirs[0]}; "
                "judge them one at a time, or name the problem before them"
            )
    problem = workspace.problem(name, context.cache)
    more = _tests_to_add(alone.tests, problem, workspace)
    title = f" ({problem.title})" if problem.title else ""
    beside = f", with {count(len(more), 'test')} from beside it" if more else ""
    where = "" if workspace.home == Path.cwd() else f" of {shown(workspace.path)}"
    context.note(f"{shown(solution)} is taken for problem {name}{title}{where}{beside}")
    if failures.saved_inputs(alone):  # from when it had no problem
        problem = problem._replace(home=alone.home, failures_path=alone.failures_path)
    notes = problem.notes + loose.notes_beside(solution, more)
    return problem._replace(tests=loose.merged([problem.tests, more]), notes=notes)


def _has_own_inputs(solution: Path, alone: Problem) -> bool:
    generators = _programs(alone, solution, "generator", "")
    return bool(generators or loose.beside(solution) or failures.saved_inputs(alone))


def _tests_to_add(tests: Sequence[Test], problem: Problem, workspace: Workspace) -> list[Test]:
    """Those that bear no other problem's name, and that no problem lists."""
    listed = [
        Path(os.path.abspath(workspace.home / text))
        for fields, _ in workspace.entries.values()
        for text, _ in fields.get("tests", ())
    ]

    def is_free(test: Test) -> bool:
        owners = [
            name
            for part in test.name.split("/")
            for name in _named_by(part, workspace.entries)
            or _same(part.rstrip("0123456789"), workspace.entries)
        ]
        taken = isinstance(test.input, Path) and any(map(test.input.is_relative_to, listed))
        return not taken and (not owners or problem.name in owners)

    return list(filter(is_free, tests))


def statements_beside(problem: Problem, folder: Path, owners: Sequence[str]) -> list[Path]:
    """Files that may hold its statement, unless it has all that one would give."""
    if problem.description or problem.generator or any(test.vetted for test in problem.tests):
        return []
    names = {name.lower(): name for name in sorted(os.listdir(folder))}
    wanted = (owner.lower() + suffix for owner in owners for suffix in _STATEMENT_SUFFIXES)
    paths = (folder / names[name] for name in dict.fromkeys(wanted) if name in names)
    return [path for path in paths if path not in problem.test_files and _has_words(path)]


def _has_words(path: Path) -> bool:
    """An empty file is only the place for a statement, and a.txt is often an input."""
    if not path.is_file():
        return False
    with open(path, "rb") as file:
        return bool(re.search(rb"[A-Za-z\x80-\xff]{2}|[a-z]\0[a-z]", file.read(1 << 16)))


def has_generator(problem: Problem, solution: Path) -> bool:
    owners = (solution.stem, problem.name)
    return any(_programs(problem, solution, "generator", owner) for owner in owners)


def with_programs_beside(
    context: Context,
    problem: Problem,
    solution: Path,
    owners: Sequence[str],
    *,
    any_name: bool,
    declared: bool,
    has_checker: bool,
) -> Problem:
    """Adds a_brute.*, a_gen.* and their like, for the `owners` such as `a`. With `any_name`,
    brute.* and gen.* will do; without it they may be for another problem, and a reference or
    generator is taken only if a run has a use for it. A problem that is `declared`, and not made
    up of options, needs no reference beside its interactor."""
    found: dict[str, list[Path]] = {}
    for role in _lacking(problem, declared, has_checker):
        candidates = owners
        if role in ("reference", "generator"):
            candidates = [solution.stem, problem.name, *([""] if any_name else [])]
        for owner in dict.fromkeys(candidates):
            if paths := _programs(problem, solution, role, owner):
                found[role] = paths
                break
    if found and not any_name:
        found = {role: paths for role, paths in found.items() if _used(role, problem, found)}
    for role, paths in found.items():
        if len(paths) > 1:
            raise ConfigError(
                f"both {shown(paths[0])} and {shown(paths[1])} could be the {role}; pick one "
                f"with --{role}"
            )
        context.note(f"using {shown(paths[0])} as the {role}")
        source = Source(paths[0])
        change: dict[str, Any] = {"checkers": (source,)} if role == "checker" else {role: source}
        problem = problem._replace(**change)
    return problem


def _lacking(problem: Problem, declared: bool, has_checker: bool) -> list[str]:
    roles = []
    is_packaged = not problem.has_statement and any(test.vetted for test in problem.tests)
    if not problem.reference and not (declared and (problem.interactor or is_packaged)):
        roles.append("reference")
    if not problem.generator and not (problem.description and not problem.has_statement):
        roles.append("generator")
    if not problem.interactor and not is_packaged:
        roles += ["interactor"] if has_checker else ["interactor", "checker"]
    return roles if problem.filter or is_packaged else [*roles, "filter"]


def _used(role: str, problem: Problem, found: Mapping[str, list[Path]]) -> bool:
    if role not in ("reference", "generator") or functions.of_one_case(found[role][0]).keys() - {
        "solve"
    }:
        return True
    generates = problem.plan != ()
    if role == "generator":
        checked = (
            {"reference", "interactor"} & found.keys()
            or problem.reference
            or problem.interactor
            or problem.objective
        )
        return generates and bool(checked) and not any(test.vetted for test in problem.tests)
    if generates and ("generator" in found or problem.generator or problem.description):
        return True
    return any(test.answer is None for test in problem.tests) or bool(
        failures.saved_inputs(problem)
    )


def _programs(problem: Problem, solution: Path, role: str, owner: str) -> list[Path]:
    """Such as a_gen.py, for the owner `a`; gen.py, for none."""
    starts = [owner.lower() + mark for mark in _SEPARATORS] if owner else [""]
    stems = {start + word for start in starts for word in _ROLE_WORDS[role]}
    names = (name for name in os.listdir(solution.parent) if name != solution.name)
    paths = (solution.parent / name for name in names if name.rpartition(".")[0].lower() in stems)
    return sorted(path for path in paths if languages.by_extension(path, problem.languages))
