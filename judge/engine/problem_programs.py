"""Runs a problem's own programs. Whatever goes wrong with them is a `ProblemError`."""

from __future__ import annotations

import functools
import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from judge.checking.decision import (
    AssertionReject,
    Decision,
    brief,
    failed_assertion,
    from_return,
    from_returned_score,
)
from judge.checking.reader import BadJuryData, Reader, jury_reader
from judge.engine import verdict
from judge.engine.built_problem import BuiltProblem, Program
from judge.engine.workers.watchdog import Guard
from judge.model.errors import JudgeError, ProblemError, Reject
from judge.model.files import shown
from judge.model.problem import Subtask
from judge.model.results import Execution, Usage
from judge.model.text import last_lines
from judge.programs import snapshot
from judge.programs.executable import Executable
from judge.programs.functions import Function

if TYPE_CHECKING:
    from judge.language import Spec


def call(program: Program, seconds: float, *args: Any, **named: Any) -> Any:
    return using(program, seconds, lambda function: function(*args, **named))


def using(program: Program, seconds: float, use: Callable[[Callable[..., Any]], Any]) -> Any:
    """Gives `use` a program's function. Only `Reject` and the judge's own errors pass through."""
    from judge.programs import isolation

    assert isinstance(program.code, Function)
    if program.role in ("validator", "filter", "checker"):  # the others are seeded for their test
        random.seed(0)
    try:
        with Guard(program.role, program.source.path, seconds):
            return isolation.call(program.code, program.source.args, use)
    except (Reject, JudgeError):
        raise
    except BadJuryData as error:
        raise ProblemError(f"{program} failed: {error}") from None
    except (Exception, SystemExit, KeyboardInterrupt) as error:
        import traceback

        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if frame.filename == str(program.code.path)]
        place = f" at {shown(own[-1].filename)}:{own[-1].lineno}" if own else ""
        if isinstance(error, AssertionError) and program.role in ("validator", "filter"):
            raise Reject(str(error) or f"failed{place}: {own[-1].line if own else ''}") from None
        if isinstance(error, AssertionError) and program.role in ("checker", "interactor") and own:
            line = own[-1].line or ""
            decision = failed_assertion(place.removeprefix(" at "), line, str(error))
            raise AssertionReject(decision) from None
        meant_to_reject = isinstance(error, (AssertionError, SystemExit))
        hint = ""
        if meant_to_reject and program.role != "generator":
            hint = "; to reject, raise judge.Reject(reason)"
        what = brief(f"{type(error).__name__}: {error}".removesuffix(": "))
        line = f"\n    {own[-1].line}" if own and own[-1].line else ""
        raise ProblemError(f"{program} crashed{place}: {what}{hint}{line}") from None


def returned(built: BuiltProblem, program: Program, value: object) -> Decision:
    try:
        return from_returned_score(value) if built.objective else from_return(value)
    except TypeError as error:
        raise ProblemError(f"{program} failed: {error}") from None


def run(
    built: BuiltProblem,
    program: Program,
    args: Sequence[str],
    input: bytes = b"",
    files: Path | None = None,
) -> Execution:
    assert isinstance(program.code, Executable)
    execution = built.runner.run(program.code, args, input, built.program_limits, files)
    if execution.usage.stopped:
        raise failure(built, program, execution.usage)
    return execution


def failure(built: BuiltProblem, program: Program, usage: Usage, reason: str = "") -> ProblemError:
    if usage.stopped in ("time", "idle", "deadlock"):
        what = f"did not finish within {built.program_time:g} s (program_time_limit)"
    elif usage.stopped:
        what = f"went over its {usage.stopped} limit"
    else:
        what = f"failed with {verdict.ending(usage.status)}" + (f": {reason}" if reason else "")
    return ProblemError(f"{program} {what}{last_lines(snapshot.with_own_paths(usage.stderr))}")


def spec(built: BuiltProblem, subtask: Subtask | None = None) -> Spec:
    from judge.language import compile_description

    assert built.description
    more = (subtask.constraints,) if subtask and subtask.constraints else ()
    return compile_description(
        built.description._replace(constraints=built.description.constraints + more)
    )


def input_reader(built: BuiltProblem, data: bytes) -> Reader:
    def values() -> dict[str, Any]:
        try:
            return spec(built).values(data)
        except Reject as error:
            raise BadJuryData(f"the input is not valid: {error}") from None

    return jury_reader(data, "input", functools.cache(values) if built.description else None)
