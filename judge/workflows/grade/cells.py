"""From results to the table's cells and rows, with what is doubtful about each."""

import os
import re

from judge.engine import scoring
from judge.model.files import shown
from judge.model.outcome import Doubt
from judge.model.problem import Problem
from judge.model.results import SolutionResult, TestResult
from judge.model.text import first_few
from judge.model.verdict import Verdict
from judge.workflows.grade.judging import ReadyProblem
from judge.workflows.grade.people import Person
from judge.workflows.grade.placement import Placed, Placement
from judge.workflows.grade.result import Cell, PersonRow


def with_own_names(person: Person, message: str) -> str:
    """In place of those of the copies in the cache."""
    for path, label in person.files.items():
        if path.name in message and shown(path) != label:
            for name in sorted({str(path), shown(path)}, key=len, reverse=True):
                message = message.replace(name, label)
    return message


def skipped_cell(problem: Problem, file: str, reason: str) -> Cell:
    doubt = Doubt("toolchain", reason, "mend that and grade again, or mark it by hand")
    return Cell(problem.name, "skipped", (file,), reason, misgiving=doubt)


def judged_cell(
    column: ReadyProblem, person: Person, placed: Placed, result: SolutionResult
) -> Cell:
    result = result._replace(tests=tuple(map(_with_remedy_in_yaml, result.tests)))
    problem, failure = column.problem, result.first_failure
    result = result._replace(message=with_own_names(person, result.message))
    if failure and (evidence := failure.evidence):
        stderr = with_own_names(person, evidence.stderr.decode(errors="replace")).encode(
            errors="replace"
        )
        renamed = failure._replace(evidence=evidence._replace(stderr=stderr))
        tests = tuple(renamed if test is failure else test for test in result.tests)
        result = result._replace(tests=tests)
    if result.verdict is None:
        return skipped_cell(problem, result.path, result.message)
    message = result.message
    if failure and result.verdict != Verdict.JE:
        message = f"test {failure.name}: {failure.message}"
    return Cell(
        problem.name,
        "judged",
        (result.path, *(person.files[path] for path in placed.linked)),
        message,
        result,
        misgiving=_misgiving(problem, person, placed, result),
        points_at_stake=bool(problem.objective) or _could_earn_more(column, result),
    )


def _with_remedy_in_yaml(test: TestResult) -> TestResult:
    """`grade` has no --checker, as each problem has its own."""
    if not test.doubt:
        return test
    remedy = re.sub(r"^give --checker ", "in problems.yaml, set checker: ", test.doubt.remedy)
    return test._replace(doubt=test.doubt._replace(remedy=remedy))


def _misgiving(
    problem: Problem, person: Person, placed: Placed, result: SolutionResult
) -> Doubt | None:
    """A guess stands if the file passes some test, and a choice among versions if it passes all."""
    if result.verdict in (Verdict.AC, Verdict.JE):
        return None
    if placed.rivals:
        rivals = ", ".join(person.files[path] for path in placed.rivals)
        message = f"{result.path} gets {result.verdict}, and {rivals} may be the version to mark"
        return Doubt("assumption", message, "keep one of them")
    if placed.guess and not result.passed and result.verdict != Verdict.CE:
        message = f"{result.path} was taken for it, as {placed.guess}, and passes no test"
        name = problem.name + os.path.splitext(placed.paths[0])[1]
        return Doubt("assumption", message, f"if that is right, rename it {name}")
    return None


def _could_earn_more(column: ReadyProblem, result: SolutionResult) -> bool:
    """Whether its subtasks would give more, were every doubt settled in its favour."""
    doubted = {test.name for test in result.tests if test.doubt or not test.checked}
    if not doubted or result.score is None:
        return False
    hoped = {test.name: TestResult(test.name, Verdict.AC, share=1.0) for test in column.tests}
    hoped |= {test.name: test for test in result.tests if test.name not in doubted}
    return scoring.score(column.built.subtasks, column.tests, hoped)[1] != result.score


def row(person: Person, placement: Placement, cells: list[Cell]) -> PersonRow:
    labels = (person.files[path] for path in placement.left_over)
    unplaced = list(dict.fromkeys([*labels, *person.unopened]))
    empty = [cell.problem for cell in cells if cell.status == "missing"]
    if not unplaced or not empty:
        return PersonRow(person.name, tuple(cells), tuple(unplaced))
    message = f"nothing is for {', '.join(empty)}, and {first_few(unplaced)} could not be placed"
    remedy = "; ".join(person.unopened.values()) or "name a solution for its problem, or remove it"
    doubt = Doubt("incomplete", message, remedy)
    return PersonRow(person.name, tuple(cells), tuple(unplaced), doubt)
