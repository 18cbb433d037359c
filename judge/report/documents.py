"""What `--json` prints and the Python API returns. Fields may be added, never changed."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from judge.model.outcome import Conclusion, Doubt, decide
from judge.model.results import (
    Failure,
    RunResult,
    SolutionResult,
    Standing,
    StressResult,
    TestResult,
)
from judge.workflows.events import Note
from judge.workflows.grade.result import Cell, GradeResult

SCHEMA = 1


class DoubtDocument(TypedDict):
    kind: str
    message: str
    remedy: str


class TestDocument(TypedDict):
    name: str
    verdict: str
    cpu_ms: float
    wall_ms: float
    memory_kib: int
    message: str
    checked: bool
    doubt: DoubtDocument | None
    machine: str | None
    score: NotRequired[float | None]
    best: NotRequired[float | None]
    relative: NotRequired[float | None]


class HeadToHeadDocument(TypedDict):
    wins: int
    ties: int
    losses: int
    difference: float
    noise: float | None
    beyond_noise: bool


class SubtaskDocument(TypedDict):
    name: str
    verdict: str | None
    score: float
    points: float | None


class SolutionDocument(TypedDict):
    path: str
    verdict: str | None
    score: float | None
    tests: list[TestDocument]
    ok: bool
    outcome: str
    expected: str
    message: str
    skipped: bool
    tests_not_run: int
    tests_unchecked: int
    subtasks: list[SubtaskDocument]
    diagnosis: str | None
    relative: NotRequired[float]
    new_bests: NotRequired[int]
    worst_tests: NotRequired[list[str]]
    against_first: NotRequired[HeadToHeadDocument]


class CommandDocument(TypedDict):
    schema: int
    problem: str | None
    ok: bool
    outcome: str | None
    doubts: list[DoubtDocument]
    warnings: list[str]
    error: NotRequired[str]


class RunDocument(CommandDocument):
    time_limit_ms: float
    memory_limit_kib: int
    solutions: list[SolutionDocument]
    objective: str | None
    scores_claimed: bool
    interrupted: bool
    unread: list[str]


class FailureDocument(TypedDict):
    verdict: str
    input: str
    output: str
    answer: str | None
    case: int | None
    message: str
    path: str | None
    flaky: bool
    diagnosis: str | None
    basis: str | None
    original: str | None
    original_path: str | None
    unusual: list[str]
    machine: str | None


class AnswerDocument(TypedDict):
    answer: str
    count: int


class SpreadDocument(TypedDict):
    total: int
    commonest: list[AnswerDocument]
    skewed: bool


class StressDocument(CommandDocument):
    tests_run: int
    failure: FailureDocument | None
    seed: int
    distinct_inputs: int
    answers_checked: int
    distinct_checked: int
    largest_checked_bytes: int
    smallest_input_bytes: int
    largest_input_bytes: int
    elapsed_ms: float
    interrupted: bool
    exhaustive: bool
    unreached_lines: list[int] | None
    held_down: dict[str, int]
    answer_spread: SpreadDocument
    unread: list[str]


def milliseconds(seconds: float) -> float:
    return round(seconds * 1000, 3)


def _points(value: float) -> float:
    return int(value) if value == int(value) else value


def _text(data: bytes) -> str:
    return data.decode("utf-8", "backslashreplace")


def _doubt(doubt: Doubt) -> DoubtDocument:
    return {"kind": doubt.kind, "message": doubt.message, "remedy": doubt.remedy}


def document(
    problem: str | None, conclusion: Conclusion, notes: Sequence[Note] = (), error: str = ""
) -> CommandDocument:
    """The fields that every document starts with. After an error there is no outcome."""
    result: CommandDocument = {
        "schema": SCHEMA,
        "problem": problem,
        "ok": conclusion.ok and not error,
        "outcome": None if error else conclusion.outcome.value,
        "doubts": [] if error else list(map(_doubt, conclusion.doubts)),
        "warnings": [note.text for note in notes if note.warning],
    }
    if error:
        result["error"] = error
    return result


def _test(test: TestResult) -> TestDocument:
    return {
        "name": test.name,
        "verdict": test.verdict.value,
        "cpu_ms": milliseconds(test.cpu),
        "wall_ms": milliseconds(test.wall),
        "memory_kib": test.memory // 1024,
        "message": test.message,
        "checked": test.checked,
        "doubt": test.doubt and _doubt(test.doubt),
        "machine": test.machine or None,
    }


def _solution(solution: SolutionResult) -> SolutionDocument:
    return {
        "path": solution.path,
        "verdict": solution.verdict.value if solution.verdict else None,
        "score": None if solution.score is None else _points(solution.score),
        "tests": [_test(test) for test in solution.tests],
        "ok": solution.ok,
        "outcome": decide([] if solution.ok else [solution.doubt]).value,
        "expected": solution.expected,
        "message": solution.message,
        "skipped": solution.verdict is None,
        "tests_not_run": solution.skipped_tests,
        "tests_unchecked": solution.unchecked,
        "subtasks": [
            {
                "name": subtask.name,
                "verdict": subtask.verdict.value if subtask.verdict else None,
                "score": _points(subtask.score),
                "points": None if subtask.points is None else _points(subtask.points),
            }
            for subtask in solution.subtasks
        ],
        "diagnosis": solution.diagnosis or None,
    }


def _with_scores(
    result: SolutionResult, standing: Standing | None, best: dict[str, float]
) -> SolutionDocument:
    solution = _solution(result)
    for test, judged in zip(solution["tests"], result.tests):
        test["score"], test["best"] = judged.score, best.get(judged.name)
        test["relative"] = standing.relatives.get(judged.name) if standing else None
    if standing is None:
        return solution
    solution["score"], solution["relative"] = standing.total, standing.mean_relative
    solution["new_bests"], solution["worst_tests"] = standing.new_bests, list(standing.worst_tests)
    if match := standing.against_first:
        solution["against_first"] = {
            "wins": match.wins,
            "ties": match.ties,
            "losses": match.losses,
            "difference": match.difference,
            "noise": match.noise,
            "beyond_noise": match.beyond_noise,
        }
    return solution


def run_document(result: RunResult, notes: Sequence[Note]) -> RunDocument:
    if board := result.scoreboard:
        pairs = zip(result.solutions, board.standings)
        solutions = [_with_scores(solution, standing, board.best) for solution, standing in pairs]
    else:
        solutions = [_solution(solution) for solution in result.solutions]
    return {
        **document(result.problem, result.conclusion, notes, result.error),
        "time_limit_ms": milliseconds(result.limits.time),
        "memory_limit_kib": result.limits.memory // 1024,
        "solutions": solutions,
        "objective": board.objective if board else None,
        "scores_claimed": bool(board and board.claimed),
        "interrupted": result.interrupted,
        "unread": list(result.unread),
    }


def _cell(cell: Cell) -> dict[str, object]:
    solution = None
    if cell.solution and cell.best is not None:
        solution = _with_scores(cell.solution, cell.standing, cell.best)
    elif cell.solution:
        solution = _solution(cell.solution)
    return {
        "problem": cell.problem,
        "status": cell.status,
        "verdict": cell.verdict.value if cell.verdict else None,
        "points": None if cell.points is None else _points(cell.points),
        "outcome": cell.outcome.value,
        "doubts": list(map(_doubt, cell.doubts)),
        "message": cell.message,
        "files": list(cell.files),
        "solution": solution,
    }


def grade_document(result: GradeResult, notes: Sequence[Note]) -> dict[str, object]:
    return {
        **document(None, Conclusion.of(result.doubts), notes, result.error),
        "problems": list(result.problems),
        "people": [
            {
                "name": row.person,
                "total": None if row.total is None else _points(row.total),
                "cells": list(map(_cell, row.cells)),
                "unplaced": list(row.unplaced),
            }
            for row in result.rows
        ],
        "ownerless": list(result.ownerless),
        "tests_run": result.tests_run,
        "tests_reused": result.tests_reused,
    }


def _failure(failure: Failure) -> FailureDocument:
    evidence, original = failure.result.evidence, failure.original
    return {
        "verdict": failure.result.verdict.value,
        "input": _text(failure.input),
        "output": _text(failure.output),
        "answer": None if failure.answer is None else _text(failure.answer),
        "case": evidence.case.number if evidence and evidence.case else None,
        "message": failure.result.message,
        "path": str(failure.path) if failure.path else None,
        "flaky": bool(failure.flaky),
        "diagnosis": failure.diagnosis or None,
        "basis": failure.basis,
        "original": _text(original.input) if original else None,
        "original_path": str(original.path) if original and original.path else None,
        "unusual": list(failure.unusual),
        "machine": failure.result.machine or None,
    }


def stress_document(result: StressResult, notes: Sequence[Note]) -> StressDocument:
    return {
        **document(result.problem, result.conclusion, notes, result.error),
        "tests_run": result.tests_run,
        "failure": _failure(result.failure) if result.failure else None,
        "seed": result.seed,
        "distinct_inputs": result.distinct,
        "answers_checked": result.tests_run - result.unchecked,
        "distinct_checked": result.distinct_checked,
        "largest_checked_bytes": result.largest_checked,
        "smallest_input_bytes": result.smallest,
        "largest_input_bytes": result.largest,
        "elapsed_ms": milliseconds(result.seconds),
        "interrupted": result.interrupted,
        "exhaustive": result.exhaustive,
        "answer_spread": {
            "total": result.answers.total,
            "commonest": [{"answer": text, "count": n} for text, n in result.answers.commonest],
            "skewed": result.answers.is_skewed,
        },
        "held_down": dict(result.held),
        "unreached_lines": None if result.unreached is None else list(result.unreached),
        "unread": list(result.unread),
    }
