"""Runs one program on the smallest inputs."""

from __future__ import annotations

import contextlib
import re
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from judge.engine.built_problem import BuiltProblem
from judge.engine.evaluate import EXCERPT, result_of
from judge.engine.jury.generator import generate
from judge.engine.problem_programs import spec
from judge.engine.referee.live import LiveRuns
from judge.inputs.draws.request import Request
from judge.model.errors import CompileError, ConfigError, MissingToolchain
from judge.model.problem import Test
from judge.model.verdict import TIMEOUTS, Verdict
from judge.programs.executable import Executable
from judge.workflows.context import Context
from judge.workflows.problem import case_functions
from judge.workflows.problem import target as targets
from judge.workflows.problem.options import Options
from judge.workflows.problem.prepare import prepare
from judge.workflows.table.smallest import Wanted, smallest

DEFAULT_SECONDS = 10.0
_ROWS, _CELLS = 50, 150
_TIMEOUTS = 2  # after which the larger inputs would only take as long
_BRUTE = re.compile(r"(?i)[-_. ]brute$")


class Row(NamedTuple):
    input: bytes  # the whole file
    case: bytes  # without the number of cases
    output: bytes
    verdict: Verdict | None  # if it did not end well
    message: str


class Tabulation(NamedTuple):
    problem: str
    solution: str
    rows: tuple[Row, ...]
    names: tuple[str, ...] = ()  # if each case is just these single values
    stopped: str = ""  # why it is shorter than was asked for
    interrupted: bool = False


def tabulate(
    context: Context,
    words: Sequence[str],
    options: Options,
    count: int | None = None,
    seconds: float | None = None,
    subtask: str | None = None,
) -> Tabulation:
    name = _BRUTE.sub("", Path(words[-1]).stem)  # a.md and a_gen.py are a_brute.py's too
    target = targets.resolve(context, words, options, helpers=True, name=name)
    problem, given = target.problem._replace(plan=()), target.only_solution("table")
    if not problem.reference:  # so its assertions, or its `valid`, can be the filter
        problem = case_functions.in_their_roles(context, problem._replace(reference=given.source))
    if not problem.is_batch:
        raise ConfigError(f"{problem.name} is not one input and one output, so it has no table")
    targets.require_generator(problem)
    built, (solution,), *_ = prepare(context, problem, [given], options, {"generator", "validator"})
    if isinstance(solution, CompileError):
        raise ConfigError(f"{given.name} does not compile:\n{solution}")
    if isinstance(solution, MissingToolchain):
        raise solution
    built, chosen = built._replace(screening=True), built.subtask(subtask)
    described = spec(built, chosen) if built.description else None
    names, seconds = described.single_values if described else (), seconds or DEFAULT_SECONDS
    began = time.time()
    context.progress("Listing inputs")
    request = Request(1, args=chosen.args if chosen else (), subtask=subtask)
    is_grid = len(names) == 2 if described else context.executor.call(_is_pair, built, request)
    most = count or (_CELLS if is_grid else _ROWS)
    wanted = Wanted(most, count is not None, began + seconds / 2)
    listing = context.executor.call(smallest, built, request, wanted)
    inputs, stopped = listing.inputs, listing.stopped
    if not inputs:
        who = "the filter or the validator rejects" if built.filter else "the validator rejects"
        raise ConfigError(f"{who} all the smallest inputs, so there is nothing to show")
    if listing.has_gaps:
        advice = "" if described else "; give --input and --constraints to have every one"
        context.note(f"these are only the smallest of some random inputs{advice}")
    rows, interrupted = list[Row](), False
    has_cases = bool(described and described.has_cases)
    jobs = ((built, solution, text, has_cases) for text in inputs)
    try:
        with contextlib.closing(context.executor.map(_row, jobs)) as results:
            for row in results:
                rows.append(row)
                context.progress("Table", len(rows), len(inputs))
                if len(rows) < len(inputs) and (why := _why_stop(rows, began + seconds)):
                    stopped = why
                    break
    except KeyboardInterrupt:
        interrupted = True
    return Tabulation(problem.name, given.name, tuple(rows), names, stopped, interrupted)


def _is_pair(built: BuiltProblem, request: Request) -> bool:
    return len(generate(built, request._replace(size=9)).text.split(None, 2)) == 2


def _why_stop(rows: list[Row], deadline: float) -> str:
    if rows[-1].verdict and sum(row.verdict in TIMEOUTS for row in rows) >= _TIMEOUTS:
        return f"{_TIMEOUTS} runs were over the time limit (-t)"
    return "the time ran out" if time.time() > deadline else ""


def _row(built: BuiltProblem, solution: Executable, input: bytes, has_cases: bool) -> Row:
    test = Test("table", input, verbatim=True, made_up=True)
    result = result_of(LiveRuns(built, solution, test, quick=True), EXCERPT, always=True)
    output = result.evidence.output.head if result.evidence else b""
    count, _, rest = input.partition(b"\n")
    case = rest if has_cases and count == b"1" else input
    ended_well = result.verdict == Verdict.AC
    verdict, message = (None, "") if ended_well else (result.verdict, result.message)
    stderr = result.evidence.stderr.strip() if result.evidence and verdict == Verdict.RE else b""
    if stderr and solution.runtime == "python":
        message = stderr.splitlines()[-1].decode(errors="replace")
    return Row(input, case, output, verdict, message)
