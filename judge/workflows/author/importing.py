"""`judge import`: a package or a folder of tests becomes a problem of the workspace."""

import os
from pathlib import Path
from typing import NamedTuple

from judge.engine.jury.validator import invalid
from judge.formats import loose, packages
from judge.formats.errors import Inexpressible
from judge.formats.yaml import editing, from_package, location
from judge.formats.yaml.workspace import Workspace
from judge.model import files
from judge.model.errors import ConfigError, MissingToolchain, ProblemError
from judge.model.files import shown
from judge.model.problem import Problem, Solution, Source, Test
from judge.programs.executable import Executable
from judge.workflows.context import Context
from judge.workflows.judging.testset import TestSet
from judge.workflows.problem.builds import build_all, solution_request
from judge.workflows.problem.options import Options
from judge.workflows.problem.prepare import needed_roles, prepare
from judge.workflows.problem.time_limit import with_time_limit

_FOLDER = "imported"


class Imported(NamedTuple):
    name: str
    workspace: Path
    folder: Path
    tests: int
    solutions: int
    as_package: bool


def add(context: Context, given: Path, name: str | None, options: Options) -> Imported:
    path = Path(os.path.abspath(given))
    if not path.exists():
        raise ConfigError(f"{given}: no such folder or zip")
    file = (
        options.config or location.nearest_workspace() or Path(location.WORKSPACE_FILE)
    ).absolute()
    own = Workspace(file) if file.exists() else None
    problem, root = _read(context, path), packages.folder_of(path, context.cache)
    is_package = packages.is_package(path, context.cache)
    name = problem.name if name is None else name
    if not name.strip() or not name.isprintable():
        raise ConfigError("the problem's name must be visible text; give one with --name")
    if own and name in own.entries:
        raise ConfigError(
            f"{shown(file)} already has a problem '{name}'; choose another with --name"
        )
    limits = problem.limits._replace(
        time=options.time_limit or problem.limits.time,
        memory=options.memory_limit or problem.limits.memory,
    )
    problem = problem._replace(
        limits=limits,
        inference=None if options.time_limit else problem.inference,
        languages=own.languages if own else (),
    )
    base = f"{_FOLDER}/{files.safe_name(name)}"
    try:
        from_package.check_expressible(problem)
        settled, tests = problem, list(problem.tests)
        if is_package:
            settled, tests = _settled(context, problem, own.include if own else (), options)
        entry = from_package.as_keys(settled, tests, root, base, is_package)
        counts = len(tests), len(settled.solutions)
    except Inexpressible as feature:
        if not is_package:
            raise ConfigError(f"{shown(path)}: cannot copy {feature}; move it in") from None
        context.note(f"problems.yaml has no keys for {feature}, so the package is copied whole")
        entry = from_package.as_package(root, base)
        chosen = {"time_limit": options.time_limit, "memory_limit": options.memory_limit}
        entry.fields.update({"title": problem.title} if problem.title else {})
        entry.fields.update(
            {k: v for k, v in from_package.limit_fields(limits).items() if chosen.get(k)}
        )
        counts = len(problem.tests) + len(problem.plan or ()), len(problem.solutions)
    editing.add_problem(file, context.cache, name, editing.entry(entry.fields), entry.files)
    return Imported(name, file, file.parent / base, *counts, "package" in entry.fields)


def _read(context: Context, path: Path) -> Problem:
    if packages.is_package(path, context.cache):
        problem = packages.read(path, context.cache)
    elif packages.folder_of(path, context.cache).is_dir():
        problem = loose.as_problem(path, path.name if path.is_dir() else path.stem, context.cache)
    else:
        raise ConfigError(
            f"{shown(path)} is not a package or a folder of tests; give a folder or zip"
        )
    for note in problem.notes:
        context.warn(note)
    return problem


def _settled(
    context: Context, problem: Problem, include: tuple[Path, ...], options: Options
) -> tuple[Problem, list[Test]]:
    """With what a package leaves to be worked out: tests, answers and the time limit."""
    buildable = problem._replace(include=problem.include + include)
    prepared = prepare(context, buildable, (), options, needed_roles(problem), spare_reference=True)
    test_set = TestSet(context, buildable, prepared, 0, saved=False)
    test_set.require_answers()
    tests = test_set.whole()
    limits = with_time_limit(context, buildable, prepared.built, tests).limits
    known = [s for s in problem.solutions if from_package.is_known(s, problem)]
    if unknown := [s.label for s in problem.solutions if s not in known]:
        context.warn(f"left out, as their languages are not known: {', '.join(unknown)}")
    solutions = tuple(_with_language(context, problem, solution) for solution in known)
    # A workspace builds these for every run and validates its stored tests, as a package does not.
    validators = (v for v in problem.validators if _usable(context, buildable, tests, v, options))
    reference = problem.reference
    try:
        prepare(context, buildable, (), options, {"reference"})
    except (MissingToolchain, ProblemError) as error:
        context.warn(f"there is no 'reference': {str(error).splitlines()[0]}")
        reference = None
    return problem._replace(
        limits=limits, solutions=solutions, validators=tuple(validators), reference=reference
    ), tests


def _with_language(context: Context, problem: Problem, solution: Solution) -> Solution:
    """Keys have no preferred language, so the one that it runs with here is written down."""
    request = solution_request(problem, solution)
    (code,) = build_all(context, [request]) if request.source.prefers else (None,)
    if not isinstance(code, Executable):
        return solution
    return solution._replace(source=solution.source._replace(language=code.language.name))


def _usable(
    context: Context, problem: Problem, tests: list[Test], validator: Source, options: Options
) -> bool:
    try:
        alone = problem._replace(validators=(validator,))
        built = prepare(context, alone, (), options, {"validator"}).built
        reasons = context.pool.map(invalid, ((built, t.read_input()) for t in tests))
        for done, (test, reason) in enumerate(zip(tests, reasons), 1):
            context.progress("Validating", done, len(tests), test.name)
            if reason:
                raise ProblemError(f"it rejects the test {test.name}: {reason}")
    except (MissingToolchain, ProblemError) as error:
        context.warn(f"{validator.path.name} is left out: {str(error).splitlines()[0]}")
        return False
    return True
