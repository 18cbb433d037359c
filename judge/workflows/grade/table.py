"""Fills the table: finds the files, prepares the problems, and has the solutions judged."""

import os
import shlex
from collections.abc import Sequence
from pathlib import Path

from judge.formats.yaml import location
from judge.model.errors import ConfigError, ProblemError
from judge.model.files import shown
from judge.model.outcome import Doubt, Retyping
from judge.model.problem import Problem, Solution, Source
from judge.model.results import SolutionResult
from judge.model.verdict import Verdict
from judge.programs import languages
from judge.programs.executable import BuildRequest
from judge.workflows.context import Context
from judge.workflows.grade.cells import judged_cell, row, skipped_cell, with_own_names
from judge.workflows.grade.judging import Grading, ReadyProblem, Submission
from judge.workflows.grade.memory import ResultMemory
from judge.workflows.grade.naming import ProblemNames
from judge.workflows.grade.people import Person, roster
from judge.workflows.grade.placement import Placed, place
from judge.workflows.grade.privacy import Privacy
from judge.workflows.grade.result import Cell, GradeResult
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


def grade(
    context: Context,
    word: str,
    chosen: Sequence[str],
    options: Options,
    rejudge: bool = False,
    reports: Sequence[Path] = (),
) -> GradeResult:
    """`word` is the folder or zip, and `chosen` are the problems if not all are wanted. Solutions
    cannot read the `reports`."""
    folder = existing(word)
    config = options.config or location.nearest_workspace(folder) or location.nearest_workspace()
    problems, names = _problems(context, chosen, options._replace(config=config))
    people, ownerless = roster(context, folder, problems, names)
    placements = {person.name: place(person, problems, names, folder.stem) for person in people}
    if not config and not chosen:  # the bundled problems count only if a file names one
        named = {n for one in placements.values() for n, it in one.placed.items() if not it.guess}
        problems = [problem for problem in problems if problem.name in named]
    if not problems:
        raise ConfigError(
            "there are no problems to grade: list them in a problems.yaml at or above "
            f"{shown(folder)}, or name packages after the folder"
        )
    if not people:
        found = f", and no owner for {', '.join(ownerless)}" if ownerless else ""
        raise ConfigError(
            f"there is no person in {shown(folder)}{found}; lay them out as "
            f"{shown(folder / 'PERSON' / problems[0].name)}.cpp"
        )
    handed_in = [p for one in placements.values() for it in one.placed.values() for p in it.paths]
    cells: dict[tuple[str, str], Cell] = {}
    submissions: list[Submission] = []
    columns = []
    for problem in problems:
        privacy = Privacy(context, problem, folder, people, handed_in, reports)
        requests = []
        for person in people:
            placed = placements[person.name].placed.get(problem.name)
            request = _request(problem, person, placed, privacy)
            if isinstance(request, Cell):
                cells[person.name, problem.name] = request
            else:
                requests.append((person, *request))
        if not requests:
            continue
        try:
            column = _column(context, problem, options, privacy)
        except ConfigError as error:
            raise ConfigError(f"problem {problem.name}: {error}") from None
        except ProblemError as error:
            for person, solution, _ in requests:
                broken = SolutionResult(solution.name, Verdict.JE, False, message=str(error))
                cell = Cell(problem.name, "judged", (solution.name,), str(error), broken)
                cells[person.name, problem.name] = cell
            continue
        columns.append(column)
        submissions += (Submission(who, column, one, build) for who, one, build in requests)
    grading = Grading(context, submissions, rejudge)
    for (person, column, *_), result in zip(submissions, grading.results()):
        placed = placements[person.name].placed[column.problem.name]
        cells[person.name, column.problem.name] = judged_cell(column, person, placed, result)
    for column in columns:
        if objective := column.problem.objective:
            places = [(person.name, column.problem.name) for person in people]
            scored = with_standings(objective, column.tests, [cells[one] for one in places])
            cells.update(zip(places, scored))
    rows = (
        row(person, placements[person.name], [cells[person.name, one.name] for one in problems])
        for person in people
    )
    return GradeResult(
        shown(folder),
        tuple(problem.name for problem in problems),
        tuple(rows),
        tests_run=grading.tests_run,
        tests_reused=grading.tests_reused,
        ownerless=tuple(ownerless),
    )


def _problems(
    context: Context, chosen: Sequence[str], options: Options
) -> tuple[list[Problem], ProblemNames]:
    """Those to grade, and the names of all that a file may be for."""
    listed = list(target.workspaces(options.config)[0].entries)
    problems = {}
    for word in chosen or listed:
        found = target.resolve(context, [word], options)
        if not found.named:
            raise ConfigError(f"{word} is not a problem; 'judge list' shows them")
        problems[found.problem.name] = found.problem
    titles = dict.fromkeys(listed if options.config else (), "")
    titles |= {name: problem.title for name, problem in problems.items()}
    return list(problems.values()), ProblemNames(titles)


def _request(
    problem: Problem, person: Person, placed: Placed | None, privacy: Privacy
) -> tuple[Solution, BuildRequest] | Cell:
    """What to build, or the cell that says why there is nothing."""
    if not placed:
        return Cell(problem.name, "missing")
    files = tuple(person.files[path] for path in placed.paths)
    if len(files) > 1:
        remedy = f"keep one of {', '.join(files)}"
        doubt = Doubt("incomplete", "several files are for it", remedy)
        return Cell(problem.name, "ambiguous", files, remedy, misgiving=doubt)
    (path,), (label,) = placed.paths, files
    if not os.path.isfile(path):
        return skipped_cell(problem, label, f"{label} is not a file that can be read")
    for part in (path, *placed.linked):
        if privacy.links_to_another(person, part):
            reason = f"{person.files[part]} is a link to {shown(os.path.realpath(part))}"
            return Cell(problem.name, "skipped", files, reason)
    if not languages.by_extension(path, problem.languages):
        reason = f"{label} is in no known language; add one under 'languages' in problems.yaml"
        return skipped_cell(problem, label, reason)
    solution = Solution(Source(path, extras=placed.linked), label=label)
    try:
        return solution, solution_request(problem, solution)
    except ConfigError as error:
        return skipped_cell(problem, label, with_own_names(person, str(error)))


def _column(context: Context, problem: Problem, options: Options, privacy: Privacy) -> ReadyProblem:
    require_interactor(problem)
    prepared = prepare(context, problem, (), options, needed_roles(problem), spare_reference=True)
    if prepared.built.scores_are_claimed:
        raise ConfigError("it has an objective, but nothing gives a score: name its checker")
    test_set = TestSet(context, problem, prepared, options.seed, complete=True)
    test_set.require_answers()
    built = prepared.built._replace(hidden=privacy.hidden if confines(context, options) else None)
    retyping = Retyping(target=shlex.quote(problem.name))
    built = built._replace(uncertainty=built.uncertainty._replace(retyping=retyping))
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
