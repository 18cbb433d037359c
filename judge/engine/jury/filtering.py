"""Asks a problem's filter whether an input keeps the statement's promises."""

from typing import NamedTuple

from judge.engine.built_problem import BuiltProblem
from judge.engine.jury import reference
from judge.engine.jury.reference import Allowance, FailedAssertion, ReferenceRun
from judge.engine.jury.validator import invalid, rejection
from judge.model.problem import Subtask, Test

ALLOWANCE = Allowance(2.0)  # of a reference that is the filter, where none has been learnt


class Ruling(NamedTuple):
    rejection: str | None = None
    unanswered: ReferenceRun | None = None  # the reference is the filter, and could not tell
    answered: tuple[bytes, ReferenceRun] | None = None  # it is, and need not be asked again

    @property
    def passes(self) -> bool:
        return self.rejection is None and self.unanswered is None


def ruling(built: BuiltProblem, input: bytes, allowance: Allowance = ALLOWANCE) -> Ruling:
    """The input must be valid in all else."""
    if built.filter is None:
        return Ruling()
    if built.filter.role != "reference":
        return Ruling(rejection(built, built.filter, input))
    try:
        answer, run = reference.ask(built, Test("filter", input, verbatim=True), allowance)
    except FailedAssertion as error:
        return Ruling(error.assertion)
    return Ruling(unanswered=run) if answer is None else Ruling(answered=(answer, run))


def refusal(
    built: BuiltProblem, input: bytes, subtask: Subtask | None = None, test: Test | None = None
) -> str | None:
    """Why an input that somebody gave is not valid, or does not pass the filter."""
    if reason := invalid(built, input, subtask, test):
        return reason
    reason = ruling(built, input).rejection
    return reason and f"the filter rejects it: {reason}"
