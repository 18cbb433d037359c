"""Calls a `check` or `interact` function on each case of a test."""

from __future__ import annotations

import contextlib
import copy
from collections.abc import Callable, Iterator
from typing import Any

from judge.checking.decision import ACCEPT, Decision
from judge.checking.dialogue import Launch
from judge.checking.reader import BadJuryData, Reader
from judge.engine import cases
from judge.engine.built_problem import BuiltProblem, Program
from judge.engine.cases import Case
from judge.engine.problem_programs import returned, spec, using
from judge.model.errors import ProblemError, Reject
from judge.model.text import quote
from judge.programs.functions import Function


class _Calls:
    def __init__(self, built: BuiltProblem, program: Program, input: bytes) -> None:
        assert isinstance(program.code, Function)
        self.built, self.program, self.input = built, program, input
        self.parameters = program.code.parameters
        self.current: Case | None = None
        self.several = False

    def parsed(self) -> cases.Cases:
        """Anew each time, as the function may change its lists."""
        found = cases.of(self.built, self.input, self.parameters)
        self.several = len(found.cases) > 1
        return found

    def call(self, function: Callable[..., Any], case: Case, **given: object) -> Decision:
        self.current = case
        named = {name: value for name, value in given.items() if name in self.parameters}
        return returned(self.built, self.program, function(**case.arguments, **named))

    def total(self, decisions: Iterator[Decision]) -> Decision:
        """The first that earns nothing, or else the least share and the sum of the scores."""
        worst, scores = ACCEPT, []
        for decision in decisions:
            if decision.share < worst.share:
                worst = decision._replace(message=self._with_case(decision.message))
            if not decision.share:
                return worst
            scores += [] if decision.score is None else [decision.score]
        return worst._replace(score=sum(scores) if scores else None)

    def _with_case(self, message: str) -> str:
        return (
            f"case {self.current.number}: {message}" if self.current and self.several else message
        )

    @contextlib.contextmanager
    def naming_the_case(self) -> Iterator[None]:
        try:
            yield
        except Reject as reason:
            reason.args = (self._with_case(str(reason)),)
            raise
        except ProblemError as error:
            if not self.current:
                raise
            text = quote("\n".join(self.current.lines).encode(), 300)
            raise ProblemError(f"{error.reason}\nin case {self.current.number}: {text}") from None


def check(
    built: BuiltProblem, program: Program, input: bytes, output: Reader, answer: Reader
) -> Decision:
    calls = _Calls(built, program, input)

    def decisions(function: Callable[..., Any]) -> Iterator[Decision]:
        found = calls.parsed().cases
        twins = calls.parsed().cases if calls.several and program.takes_answer else None
        for case in found:
            yield calls.call(function, case, output=output, answer=copy.copy(answer))
            if twins and case is not found[-1]:
                # The answer's part ends where the function stops reading it as an output.
                twin = twins[case.number - 1]
                try:
                    is_right = calls.call(function, twin, output=answer, answer=copy.copy(answer))
                except (Reject, AssertionError):
                    is_right = None
                if not is_right or not is_right.accepted:
                    raise BadJuryData("it rejects the answer itself, so one of the two is wrong")

    with calls.naming_the_case():
        decision: Decision = using(program, built.program_time, lambda f: calls.total(decisions(f)))
    return decision


def interact(
    built: BuiltProblem, program: Program, input: bytes, launch: Launch, seconds: float
) -> Decision:
    """One run hears all the cases, unless the function takes `launch` and starts its own."""
    calls = _Calls(built, program, input)

    def decisions(function: Callable[..., Any]) -> Iterator[Decision]:
        found = calls.parsed()
        if "launch" in calls.parameters:
            yield from (calls.call(function, case, launch=launch) for case in found.cases)
            return
        with launch() as session:
            for line in found.head if spec(built).has_cases else ():
                session.send(line)
            for case in found.cases:
                decision = calls.call(function, case, solution=session)
                if not decision.share:  # the run ends here, with whatever it has not read
                    raise Reject(decision.message)
                yield decision

    with calls.naming_the_case():
        decision: Decision = using(program, seconds, lambda f: calls.total(decisions(f)))
    return decision
