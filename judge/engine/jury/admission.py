"""Decides whether an input may be used, and tells what vouches for it."""

from typing import Literal, NamedTuple

from judge.engine import runner
from judge.engine.built_problem import BuiltProblem
from judge.engine.jury import reference
from judge.engine.jury.reference import Allowance, FailedAssertion, ReferenceRun
from judge.engine.jury.validator import invalid, rejection
from judge.engine.problem_programs import failure
from judge.engine.runner import RunSpec
from judge.inputs.draws.request import Request
from judge.model.errors import ProblemError
from judge.model.problem import Test
from judge.model.results import Basis
from judge.programs.executable import Executable

ALLOWANCE = Allowance(2.0)  # of a reference that is the filter, where none has been learnt

# From a person or a file; from the generator or the description, left to itself; from one of
# those with edited draws; or from edits of another input's text.
Origin = Literal["given", "generated", "redrawn", "rewritten"]


class Admission(NamedTuple):
    basis: Basis | None  # None: it may not be used
    refused_by: Literal["", "layout", "validator", "filter"] = ""
    reason: str = ""  # empty if the reference, as the filter, was too slow to tell
    # With the reference as the filter, which then need not be asked again.
    reference_run: ReferenceRun | None = None
    answer: bytes | None = None
    valid_cases: bytes | None = None  # those of a refused input that keep the promise, as an input

    @property
    def undecided(self) -> ReferenceRun | None:
        return self.reference_run if self.answer is None else None

    @property
    def complaint(self) -> str | None:
        """What is wrong with it, if anything is known to be."""
        if self.reason and self.refused_by == "filter":
            return f"the filter rejects it: {self.reason}"
        return self.reason or None


def origin_of(request: Request) -> Origin:
    return "redrawn" if request.small_draws or request.replay is not None else "generated"


def basis_of(built: BuiltProblem, origin: Origin) -> Basis:
    """Of an input that is admitted."""
    if built.vouches_for_edits:
        return "validated"
    return "generated" if origin in ("given", "generated") else "edited"


def admit(
    built: BuiltProblem,
    input: bytes,
    origin: Origin,
    subtask: str | None = None,
    allowance: Allowance = ALLOWANCE,
    test: Test | None = None,
) -> Admission:
    """Raises `ProblemError` if the generator's own input is not valid, or if a program fails on an
    input that it should cope with. `test` has arguments and files for the validators."""
    edited = origin in ("redrawn", "rewritten")
    if edited and built.layout and not built.layout.fits(input):
        return Admission(None, "layout", "it is not laid out as the generator's inputs are")
    try:
        reason = _why_invalid(built, input, origin, subtask, test)
    except ProblemError as error:
        if not edited:
            raise
        reason = error.reason  # a validator need not cope with every kind of nonsense
    if reason and origin == "generated":
        maker = built.generator or "the problem's 'input'"
        raise ProblemError(f"{maker} made an invalid test", reason)
    if reason:
        return Admission(None, "validator", reason)
    basis = basis_of(built, origin)
    try:
        return _filtered(built, input, basis, allowance) if built.filter else Admission(basis)
    except ProblemError as error:
        if basis != "edited":
            raise
        return Admission(None, "filter", error.reason)


def _why_invalid(
    built: BuiltProblem, input: bytes, origin: Origin, subtask: str | None, test: Test | None
) -> str | None:
    from_description = origin in ("generated", "redrawn") and not built.generator
    if from_description and not built.validators:  # it is valid by construction
        return None
    if test and test.vetted and not subtask:
        return None
    return invalid(built, input, built.subtask(subtask), test)


def _filtered(built: BuiltProblem, input: bytes, basis: Basis, allowance: Allowance) -> Admission:
    assert built.filter
    if built.filter.role != "reference" and built.filter.of_one_case:
        return _by_cases(built, input, basis, allowance)
    if built.filter.role != "reference":
        reason = rejection(built, built.filter, input)
        return Admission(None, "filter", reason) if reason else Admission(basis)
    try:
        answer, run = reference.ask_quickly(built, input, allowance)
    except FailedAssertion as error:
        return Admission(None, "filter", error.assertion)
    if answer is None:
        return Admission(None, "filter", reference_run=run)
    return Admission(basis, reference_run=run, answer=answer)


def _by_cases(built: BuiltProblem, input: bytes, basis: Basis, allowance: Allowance) -> Admission:
    """A `valid` function may be a brute force itself, so it has the reference's allowance."""
    from judge.engine import cases

    program, run = built.filter, ReferenceRun.of(input)
    assert program and isinstance(program.code, Executable)
    if not allowance.offers(run):
        return Admission(None, "filter", reference_run=run)
    seconds = max(allowance.seconds_for(run.size), ALLOWANCE.seconds)
    spec = RunSpec(program.code, built.program_limits._replace(time=seconds))
    usage, output = next(runner.run_many(spec, [((), input)]))
    if usage.stopped:
        return Admission(None, "filter", reference_run=run._replace(gave_up_after=seconds))
    if usage.status:
        raise failure(built, program, usage)
    found = cases.of(built, input)
    verdicts = [line == b"1" for line in output.split()[-len(found.cases) :]]
    if all(verdicts):
        return Admission(basis)
    kept = [case for case, is_valid in zip(found.cases, verdicts) if is_valid]
    reason = f"case {verdicts.index(False) + 1} is not valid for {program}"
    return Admission(None, "filter", reason, valid_cases=found.joined(kept) if kept else None)
