"""Derives a time limit that a problem does not state from its slowest accepted run."""

import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from judge.engine.built_problem import BuiltProblem
from judge.engine.evaluate import evaluate
from judge.model.errors import ConfigError, ProblemError
from judge.model.problem import Problem, Test
from judge.model.verdict import TIMEOUTS, Verdict
from judge.process.observer import version
from judge.programs.cache import digest
from judge.programs.executable import Executable
from judge.workflows.context import Context
from judge.workflows.problem.builds import build_all, solution_request, with_included_files

_TIME_TO_INFER = 60.0


def with_time_limit(
    context: Context, problem: Problem, built: BuiltProblem, tests: Sequence[Test]
) -> BuiltProblem:
    if problem.inference is None:
        return built
    solutions = [solution for solution in problem.solutions if solution.sets_time_limit]
    compiled = build_all(context, [solution_request(problem, one) for one in solutions])
    # Not `tests`, which may be a selection.
    stored = problem.tests or tests
    runs = [
        (program, test)
        for solution, program in zip(solutions, compiled)
        if isinstance(program, Executable)
        for test in with_included_files(problem, solution, stored)
        if any(re.fullmatch(scope, test.name) for scope in solution.timed_scopes or (".*",))
    ]
    if not runs:
        raise ConfigError(
            f"{problem.name} states no time limit and has no accepted solution that can "
            "run; give -t"
        )
    paths = [t.input for t in stored if isinstance(t.input, Path)]
    paths += [path for _, test in runs if test.files for path in sorted(test.files.rglob("*"))]
    jury = [
        p.key for p in (built.interactor, None if built.is_batch else built.custom_checker) if p
    ]
    rules = (jury, built.passes, built.limits.memory, built.input_file, built.output_file)
    timed = [(program.key, test) for program, test in runs]
    key = digest("slowest", context.executor.place, timed, rules, [version(str(p)) for p in paths])
    known = context.cache.recall(key)
    if known is None:
        context.cache.remember(key, known := {"slowest": _slowest(context, built, runs)})
    factor, resolution = problem.inference
    limit = max(1, math.ceil(known["slowest"] * factor / resolution)) * resolution
    context.note(
        f"the time limit is {limit:g} s, from {factor:g} times the slowest accepted run "
        f"({known['slowest']:.2f} s)"
    )
    return built.with_time(limit)


def _slowest(
    context: Context, built: BuiltProblem, runs: Sequence[tuple[Executable, Test]]
) -> float:
    patient = built.with_time(_TIME_TO_INFER)
    endless: set[str] = set()
    started: list[str] = []

    def jobs() -> Iterator[tuple[BuiltProblem, Executable, Test, int]]:
        for program, test in runs:
            if program.key not in endless:
                started.append(program.key)
                yield patient, program, test, 0

    slowest = 0.0
    for done, result in enumerate(context.executor.map(evaluate, jobs())):
        context.progress("Finding the time limit", done + 1, len(runs))
        if result.verdict == Verdict.JE:
            raise ProblemError(result.message).during(f"test {result.name}")
        if result.verdict in TIMEOUTS:
            endless.add(started[done])
        else:
            slowest = max(slowest, result.cpu)
    return slowest
