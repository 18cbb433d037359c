"""The order of a test's runs, and who decides on them. Exported packages run this same code."""

from __future__ import annotations

import contextlib
import random
import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager

from judge.checking.decision import ACCEPT, UNCHECKED, Decision, from_reject
from judge.checking.dialogue import Session
from judge.checking.protocols import Files
from judge.checking.reader import jury_reader
from judge.engine import verdict
from judge.engine.built_problem import BuiltProblem, Program
from judge.engine.problem_programs import call, input_reader, returned
from judge.engine.referee.checker import SharedFiles, check, claimed, require_score
from judge.engine.verdict import Fault
from judge.model.errors import ProblemError, Reject
from judge.model.problem import Test
from judge.model.results import Queries
from judge.programs.functions import Function


class Runs(ABC):
    """The runs of one solution on one test. Each of the three methods makes one more."""

    def __init__(self, built: BuiltProblem, test: Test) -> None:
        self.built, self.test = built, test
        self.count = 0
        self.output = self.stderr = b""  # of the last run
        self.fault: Fault | None = None  # a broken limit or a crash, after which no run follows
        self.saw_end = False  # the interactor met the end of that run's output before it decided

    @abstractmethod
    def on_files(self, input: bytes) -> None: ...

    @abstractmethod
    def with_program(self, interactor: Program, files: Files) -> Decision: ...

    @abstractmethod
    def with_function(self) -> AbstractContextManager[Session]: ...


def referee(
    runs: Runs, input: bytes, answer: bytes | None, checks: bool = True
) -> Decision | Fault:
    """Without `checks`, the last output is taken as it is."""
    interactor = runs.built.interactor
    if interactor and isinstance(interactor.code, Function):
        decision = _interact(runs, interactor, input, answer)
    else:
        decision = _passes(runs, input, answer, checks)
    ruling = verdict.settle(decision, runs.saw_end, runs.fault)
    if checks and isinstance(ruling, Decision):
        if runs.built.scores_are_claimed:
            return claimed(runs.stderr)
        require_score(runs.built, ruling)
    return ruling


def _passes(runs: Runs, input: bytes, answer: bytes | None, checks: bool) -> Decision:
    """An ICPC validator asks for each further run. Otherwise the number of runs is fixed, and
    each one's output is the next one's input."""
    built, passes = runs.built, runs.built.passes
    validator = None if built.is_batch else built.interactor or built.custom_checker
    asks = validator is not None and validator.source.protocol == "icpc"
    decision, current = ACCEPT, input
    with SharedFiles(built, input, answer) as files:
        for number in range(1, passes.most + 1):
            if built.interactor and (passes.interactive is None or number in passes.interactive):
                files().input.write_bytes(current)
                files().output.unlink(missing_ok=True)
                decision = runs.with_program(built.interactor, files())
                runs.output = files().output.read_bytes() if files().output.is_file() else b""
            else:
                runs.on_files(current)
                if asks and not runs.fault:
                    files().input.write_bytes(current)
                    decision = check(built, runs.test, current, runs.output, answer, files)
            following = files().take("nextpass.in") if asks else runs.output
            if runs.fault or not decision.accepted or following is None:
                return decision
            current = following
    if asks:
        raise ProblemError(
            f"{validator} asked for more than the {passes.most} passes that are allowed"
        )
    if not checks or not built.checkers:
        return decision
    if answer is None and built.needs_answer and (built.reference or not built.can_check_alone):
        return UNCHECKED
    checked = check(built, runs.test, input, runs.output, answer)
    if checked.accepted and checked.score is None and decision.score is not None:
        return checked._replace(score=decision.score)  # the interactor's
    return checked


class _NoMoreRuns(Reject):
    """Ends an `interact` function that launches the solution again after a fault."""


def _interact(runs: Runs, interactor: Program, input: bytes, answer: bytes | None) -> Decision:
    sessions: list[Session] = []

    @contextlib.contextmanager
    def launch() -> Iterator[Session]:
        if runs.fault:
            raise _NoMoreRuns
        with runs.with_function() as session:
            sessions.append(session)
            yield session

    assert isinstance(interactor.code, Function)
    built, taken = runs.built, max(2, len(interactor.code.parameters))
    arguments = (input_reader(built, input), launch, jury_reader(answer or b"", "answer"))
    random.seed(zlib.crc32(input))  # so that an interactor that uses it is repeatable
    seconds = built.program_time + 10 * built.limits.time
    try:
        if interactor.of_one_case:
            from judge.engine.referee import case_by_case

            decision = case_by_case.interact(built, interactor, input, launch, seconds)
        else:
            decision = returned(built, interactor, call(interactor, seconds, *arguments[:taken]))
    except _NoMoreRuns:
        return ACCEPT  # the fault stands
    except Reject as reason:
        decision = from_reject(reason)
        if decision.assertion and not runs.count:
            raise ProblemError(
                f"{interactor} crashed before it started the solution: {decision.message}"
            ) from None
    if not runs.count and decision.accepted:
        raise ProblemError(
            f"{interactor} never started the solution; use 'with launch() as session:'"
        )
    return decision._replace(queries=Queries.most(session._most for session in sessions))
