"""Fills the table: finds the files, prepares the problems, and has the solutions judged."""

import os
from collections.abc import Collection, Sequence
from pathlib import Path

from judge.formats.yaml import location
from judge.model.errors import ConfigError, ProblemError
from judge.model.files import shown
from judge.model.problem import Problem, Solution, Source
from judge.model.results import SolutionResult
from judge.model.verdict import Verdict
from judge.programs import languages
from judge.programs.executable import BuildRequest
from judge.workflows.context import Context
from judge.workflows.grade.judging import Grading, ReadyProblem, Submission
from judge.workflows.grade.memory import ResultMemory
from judge.workflows.grade.people import (
    Person,
    holds_problems,
    loose_sources,
    people_in,
    problems_named,
)
from judge.workflows.grade.privacy import Privacy
from judge.workflows.grade.result import Cell, GradeResult, PersonRow
from judge.workflows.grade.scores import with_standings
from judge.workflows.judging.testset import TestSet
from judge.workflows.problem import target
from judge.workflows.problem.builds import (
    solution_request,
)
from judge.workflows.problem.hidden_files import confines
from judge.workflows.problem.options import Options, existing
from judge.workflows.problem.prepare import needed_roles, prepare, require_interactor
from judge.workflows.problem.time_limit import with_time_limit

_STRAYS_NAMED = 5


def grade(
    context: Context, word: str, chosen: Sequence[str], options: Options, rejudge: bool = False
) -> GradeResult:
    """`word` is the folder, and `chosen` are the problems if not all are wanted."""
    folder = existing(word)
    people, problems, names = _people_and_problems(context, folder, chosen, options)
    files = {(p.name, one.name): p.files_for(one, names) for p in people for one in problems}
    handed_in = [path for paths in files.values() for path in paths]
    if not handed_in:
        raise ConfigError(
            f"no file in {shown(folder)} is named for a problem; lay them out as "
            f"{shown(folder / 'PERSON' / problems[0].name)}.cpp"
        )
    cells: dict[tuple[str, str], Cell] = {}
    submissions, columns = [], []
    for problem in problems:
        privacy = Privacy(context, problem, folder, people, handed_in)
        requests = {}
        for person in people:
            found = _request(problem, person, files[person.name, problem.name], names, privacy)
            if isinstance(found, Cell):
                cells[person.name, problem.name] = found
            else:
                requests[person] = found
        if not requests:
            continue
        try:
            column = _column(context, problem, options, privacy)
        except ConfigError as error:
            raise ConfigError(f"problem {problem.name}: {error}") from None
        except ProblemError as error:
            for person, request in requests.items():
                path = shown(request.source.path)
                broken = SolutionResult(path, Verdict.JE, False, message=str(error))
                cells[person.name, problem.name] = _cell(problem, broken)
            continue
        columns.append(column)
        for person, request in requests.items():
            solution = Solution(Source(request.source.path))
            submissions.append(Submission(person, column, solution, request))
    grading = Grading(context, submissions, rejudge)
    for (person, column, *_), result in zip(submissions, grading.results()):
        cells[person.name, column.problem.name] = _cell(column.problem, result)
    for column in columns:
        if objective := column.problem.objective:
            places = [(person.name, column.problem.name) for person in people]
            scored = with_standings(objective, column.tests, [cells[place] for place in places])
            cells.update(zip(places, scored))
    return GradeResult(
        shown(folder),
        tuple(problem.name for problem in problems),
        tuple(
            PersonRow(person.name, tuple(cells[person.name, one.name] for one in problems))
            for person in people
        ),
        tests_run=grading.tests_run,
        tests_reused=grading.tests_reused,
    )


def _people_and_problems(
    context: Context, folder: Path, chosen: Sequence[str], options: Options
) -> tuple[list[Person], list[Problem], list[str]]:
    """Also the names of all the problems that a file may be for, chosen or not."""
    unreadable: list[OSError] = []
    people = people_in(folder, unreadable)
    for error in unreadable:
        context.warn(f"cannot read {shown(error.filename)}: {error.strerror}")
    config = options.config or location.nearest_workspace(folder) or location.nearest_workspace()
    names = list(target.workspaces(config)[0].entries)
    if not config and not chosen:
        names = [n for n in names if any(problems_named(f, [n]) for p in people for f in p.files)]
    problems = {}
    for word in chosen or names:
        found = target.resolve(context, [word], options._replace(config=config))
        if not found.named:
            raise ConfigError(f"{word} is not a problem; 'judge list' shows them")
        problems[found.problem.name] = found.problem
    if not problems:
        raise ConfigError(
            "there are no problems to grade: list them in a problems.yaml at or above "
            f"{shown(folder)}, or name packages after the folder"
        )
    graded = list(problems.values())
    if unclaimed := loose_sources(folder, graded):
        listed = ", ".join(map(shown, unclaimed[:_STRAYS_NAMED]))
        context.warn(f"not graded, as they are in no person's folder: {listed}")
    if others := [person for person in people if holds_problems(person.folder, graded)]:
        listed = ", ".join(person.name for person in others)
        context.note(f"left out, for holding the problems' own files: {listed}")
    return [person for person in people if person not in others], graded, [*{*names, *problems}]


def _request(
    problem: Problem, person: Person, paths: list[Path], names: Collection[str], privacy: Privacy
) -> BuildRequest | Cell:
    """What to build, or the cell that says why there is nothing."""
    files = tuple(map(shown, paths))
    if not paths:
        strays = [shown(path) for path in person.strays(problem, names)][:_STRAYS_NAMED]
        message = f"named for no problem: {', '.join(strays)}" if strays else ""
        return Cell(problem.name, "missing", message=message)
    if len(paths) > 1:
        return Cell(problem.name, "ambiguous", files, f"keep one of {', '.join(files)}")
    (path,) = paths
    if not os.path.isfile(path):
        reason = f"{shown(path)} is not a file that can be read"
    elif privacy.links_to_another(person, path):
        reason = f"{shown(path)} is a link to {shown(os.path.realpath(path))}"
    elif not languages.by_extension(path, problem.languages):
        reason = (
            f"{shown(path)} is in no known language; add one under 'languages' in problems.yaml"
        )
    else:
        try:
            return solution_request(problem, Solution(Source(path)))
        except ConfigError as error:
            reason = str(error)
    return Cell(problem.name, "skipped", files, reason)


def _column(context: Context, problem: Problem, options: Options, privacy: Privacy) -> ReadyProblem:
    require_interactor(problem)
    prepared = prepare(context, problem, (), options, needed_roles(problem), spare_reference=True)
    test_set = TestSet(context, problem, prepared, options.seed)
    test_set.require_answers()
    built = prepared.built._replace(hidden=privacy.hidden if confines(context, options) else None)
    built = with_time_limit(context, problem, built, problem.tests)
    order = [test.name for stage in test_set.stages() for test in stage]
    # A test may have joined more subtasks since its stage.
    by_name = {test.name: test for test in test_set.tests}
    return ReadyProblem(
        problem,
        built,
        tests=test_set.tests,
        quickest_first=[by_name[name] for name in order],
        privacy=privacy,
        memory=ResultMemory(context.cache, built, test_set.tests),
    )


def _cell(problem: Problem, result: SolutionResult) -> Cell:
    if result.verdict is None:
        return Cell(problem.name, "skipped", (result.path,), result.message)
    message, failure = result.message, result.first_failure
    if failure and result.verdict != Verdict.JE:
        message = f"test {failure.name}: {failure.message}"
    return Cell(problem.name, "judged", (result.path,), message, result)
