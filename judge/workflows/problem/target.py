"""From a command's words and options to a problem and its solutions."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from judge.formats import failures, loose, strengthened
from judge.formats.yaml import location
from judge.model import files
from judge.model.errors import ConfigError, suggest
from judge.model.files import shown
from judge.model.problem import (
    Problem,
    Solution,
    Source,
)
from judge.programs import folders, recipe
from judge.workflows.context import Context
from judge.workflows.problem import case_functions, file_names
from judge.workflows.problem.options import Options, compiler_flags, existing, overridden

if TYPE_CHECKING:
    from judge.formats.yaml.workspace import Workspace


class Target(NamedTuple):
    problem: Problem
    solutions: tuple[Solution, ...]  # the given ones, if any were
    named: bool  # the first word is the problem
    inferred_from: Path | None = None  # the workspace, if a solution's name told the problem

    @property
    def judged(self) -> tuple[Solution, ...]:
        """The given solutions, or else the listed ones, or else the reference."""
        reference = (Solution(self.problem.reference),) if self.problem.reference else ()
        return self.solutions or self.problem.solutions or reference

    def only_solution(self, command: str) -> Solution:
        if len(self.solutions) != 1:
            raise ConfigError(f"name one solution, as in: judge {command} astral my.cpp")
        return self.solutions[0]


def require_generator(problem: Problem) -> None:
    if not problem.generator and problem.obstacle:
        raise ConfigError(problem.obstacle)
    if not problem.generator and not problem.description:
        raise ConfigError(
            "there is nothing to make tests with: give --generator, or --input and --constraints, "
            f"or put the statement beside the solution as {problem.name}.md, or a generator as "
            f"{problem.name}_gen.py"
        )


def user_defaults() -> Workspace | None:
    """The languages and `include` of the user's settings file, if there is one."""
    if not os.path.exists(path := location.settings_file()):
        return None
    from judge.formats.yaml import settings

    return settings.read(Path(path)).defaults


def workspaces(config: Path | None, bundled: bool = True) -> list[Workspace]:
    """The user's workspace, if there is one, and then the bundled problems'."""
    found = (config or location.nearest_workspace(), bundled and location.bundled_workspace())
    paths = dict.fromkeys(Path(os.path.abspath(path)) for path in found if path)
    if not paths:
        return []
    from judge.formats.yaml.workspace import Workspace

    defaults = user_defaults()
    return [Workspace(path, defaults=defaults) for path in paths]


def resolve(
    context: Context, words: Sequence[str], options: Options, helpers: bool = False, name: str = ""
) -> Target:
    """The first word is a problem if it can be. `helpers` looks for brute.* and gen.* files.
    `name` is for a problem that is made up, in place of the solution's."""
    own = next(iter(workspaces(options.config, bundled=False)), None)
    problem = _problem(context, words[0], own, options) if words else None
    named, inferred = problem is not None, None
    names = words[1:] if named else words
    paths = list(map(existing, names))
    if problem is None:
        problem = _amended(Problem(name or (paths[0].stem if paths else "input"), Path.cwd()), own)
        if paths:
            problem = problem._replace(failures_path=failures.path_for(paths[0], problem.home))
            if options.tests is None and not helpers:
                tests = loose.beside(paths[0])
                problem = problem._replace(tests=tests, notes=loose.notes_beside(paths[0], tests))
            if own := _workspace_of(paths[0], own, options):
                private = tuple(dict.fromkeys((*problem.private, own.path)))
                problem = problem._replace(
                    languages=own.languages, include=own.include, private=private
                )
                given = bool(options.tests or options.generator or options.input)
                inferred = file_names.problem_of(context, own, paths, problem, inputs_given=given)
    problem, declared = inferred or problem, named or inferred is not None
    if paths:
        problem = _with_files_beside(context, problem, paths[0], options, helpers, named, declared)
    elif own and problem.name in own.entries and named:
        beside = problem.home / files.safe_name(problem.name)
        problem = _with_files_beside(context, problem, beside, options, helpers, named, declared)
    else:
        problem = overridden(context, _with_statement(context, problem, options), options)
    problem = case_functions.in_their_roles(context, problem)
    if declared and not options.tests:
        problem = problem._replace(tests=problem.tests + strengthened.tests(problem))
    if problem.generator and problem.is_assumed and not case_functions.are_used(problem):
        # Assumed bounds must not reject the generator's inputs.
        caveats = problem.stated_caveats._replace(unread=(), guesses=())
        problem = problem._replace(description=None, stated_caveats=caveats)
    if not problem.description and case_functions.are_used(problem):
        problem = _with_saved_description(context, problem, helpers)
    if problem.caveats.several_answers:
        context.note("the statement allows several answers, so without a checker few can be judged")
    listed = {os.path.realpath(solution.source.path): solution for solution in problem.solutions}
    solutions = []
    for word, path in zip(names, paths):
        if os.path.realpath(path) not in listed:
            folders.require_one_program(path, problem.languages)
        solution = listed.get(os.path.realpath(path), Solution(Source(path)))
        source = solution.source._replace(language=options.language or solution.source.language)
        solutions.append(solution._replace(source=source, label=word))
    for note in problem.notes:
        context.warn(note)
    target = Target(problem, tuple(solutions), named, own.path if own and inferred else None)
    return _with_flags(context, target, options.flags) if options.flags else target


def _with_statement(
    context: Context, problem: Problem, options: Options, candidates: Sequence[Path] = ()
) -> Problem:
    if not options.statement and not candidates:
        return problem
    from judge.workflows.problem import stated

    return stated.with_statement(context, problem, options, candidates)


def _with_files_beside(
    context: Context,
    problem: Problem,
    solution: Path,
    options: Options,
    helpers: bool,
    named: bool,
    declared: bool,
) -> Problem:
    # Beside a solution to a problem that was named, a.md may be another problem's.
    owners = [problem.name] if named else [solution.stem, problem.name]
    is_described = options.statement or options.input
    statements = (
        [] if is_described else file_names.statements_beside(problem, solution.parent, owners)
    )
    has_checker = bool(
        options.checker or (problem.checkers and not problem.caveats.several_answers)
    )
    problem = _with_statement(context, problem, options, statements)
    wants_more = options.reference or options.batch_size or problem.reference or problem.generator
    wants_more = wants_more or not solution.exists() or file_names.has_generator(problem, solution)
    if problem.has_statement and not wants_more:
        problem = problem._replace(plan=problem.plan or ())  # a run has only its samples
    problem = overridden(context, problem, options)
    problem = file_names.with_programs_beside(
        context,
        problem,
        solution,
        owners,
        any_name=helpers,
        declared=declared,
        has_checker=has_checker,
    )
    return problem


def _with_saved_description(context: Context, problem: Problem, makes_tests: bool) -> Problem:
    """The one that was typed for `stress` need not be typed again."""
    for path in failures.saved_inputs(problem):
        with contextlib.suppress(ConfigError):
            if description := failures.read(path).ruling.description:
                context.note(f"using the input's description from {shown(path)}")
                return problem._replace(
                    description=description, plan=problem.plan if makes_tests else ()
                )
    return problem


def _workspace_of(solution: Path, own: Workspace | None, options: Options) -> Workspace | None:
    """The one nearest to the file, which need not be the current folder's."""
    if options.config or solution.parent == Path.cwd():
        return own
    nearest = location.nearest_workspace(solution.parent)
    if nearest is None or (own and nearest == own.path):
        return own
    return workspaces(nearest, bundled=False)[0]


def _with_flags(context: Context, target: Target, text: str) -> Target:
    flags = compiler_flags(text)

    def flagged(solutions: Sequence[Solution]) -> tuple[Solution, ...]:
        return tuple(one._replace(source=one.source._replace(flags=flags)) for one in solutions)

    if not target.solutions:
        return target._replace(problem=target.problem._replace(solutions=flagged(target.judged)))
    for solution in target.solutions:
        if not recipe.language_of(solution.source, target.problem.languages).takes_compiler_flags:
            context.warn(f"--flags is for a compiler, so {solution.name} runs without it")
    return target._replace(solutions=flagged(target.solutions))


def _amended(problem: Problem, own: Workspace | None) -> Problem:
    """A problem from elsewhere still gets the workspace's languages, and saves failures there."""
    problem = problem._replace(home=own.home if own else Path.cwd())
    if (own := own or user_defaults()) is None:
        return problem
    return problem._replace(
        languages=own.languages + problem.languages,
        include=problem.include + own.include,
        private=(*problem.private, own.path),
    )


def _problem(
    context: Context, word: str, own: Workspace | None, options: Options
) -> Problem | None:
    if own and word in own.entries:
        return own.problem(word, context.cache)
    path = Path(os.path.abspath(word))
    packed = path.suffix.lower() in (".zip", ".kpp")
    if path.is_file() and path.suffix and not packed:
        return None
    from judge.formats import packages

    if packages.is_package(path, context.cache):
        return _amended(packages.read(path, context.cache), own)
    from judge.formats.yaml.workspace import Workspace

    bundled = Workspace(location.bundled_workspace())
    if word in bundled.entries:
        return _amended(bundled.problem(word, context.cache), own)
    if path.is_dir() or (packed and path.exists()):
        return _amended(loose.as_problem(path, path.stem, context.cache), own)
    if path.exists():
        return None
    if path.suffix or os.sep in word:
        raise ConfigError(f"{word}: no such file")
    if own and (name := file_names.completed(context, word, own.entries)):
        return own.problem(name, context.cache)
    # One letter is a contest's problem that is not here, sooner than a bundled one.
    if len(word) > 1 and (name := file_names.completed(context, word, bundled.entries)):
        return _amended(bundled.problem(name, context.cache), own)
    where = f"in {shown(own.path)}" if own else "and no problems.yaml at or above this folder"
    names = dict.fromkeys([*(own.entries if own else ()), *bundled.entries])
    raise ConfigError(f"there is no problem '{word}' {where}; {suggest(word, names)}")
