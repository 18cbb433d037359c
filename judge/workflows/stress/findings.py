"""What becomes of a failing input: it is kept at once, then shrunk, then saved."""

from collections.abc import Sequence
from pathlib import Path

from judge.engine import doubts
from judge.engine.built_problem import BuiltProblem
from judge.engine.jury.admission import basis_of
from judge.engine.jury.reference import ReferenceBudget, Size
from judge.formats import failures
from judge.formats.failures import Provenance
from judge.model.errors import ConfigError, ProblemError
from judge.model.problem import Problem, Test
from judge.model.results import Failure
from judge.model.verdict import Verdict
from judge.programs.executable import Executable
from judge.workflows.context import Context
from judge.workflows.explain.failing_case import with_failing_case
from judge.workflows.judging.checker_audit import must_accept_the_reference
from judge.workflows.problem import own_inputs, saved_failures
from judge.workflows.problem.options import Options
from judge.workflows.problem.own_inputs import OwnInputs
from judge.workflows.problem.prepare import prepare
from judge.workflows.stress.candidate import Candidate
from judge.workflows.stress.caution import Requests
from judge.workflows.stress.counterexample import Shrinking
from judge.workflows.stress.samples import SampleRun

_LEARNING_SECONDS = 3.0
_SPARE_REFERENCE_SECONDS = 2.0


class Findings:
    def __init__(
        self,
        context: Context,
        problem: Problem,
        options: Options,
        built: BuiltProblem,
        solution: Executable,
        provenance: Provenance,
        requests: tuple[Requests, Requests],
        shrink_seconds: float,
    ) -> None:
        """`requests` are the search's from its start, and those that it has not come to."""
        self.context, self.problem, self.options = context, problem, options
        self.built, self.solution, self.provenance = built, solution, provenance
        self.request, self.unused_request = requests
        self.shrink_seconds, self.reference = shrink_seconds, ReferenceBudget(1.0)
        self.own: OwnInputs | None = None
        self.interrupted = False
        self.in_hand: Failure | None = None  # the best to report, if it is interrupted
        self.provisional: Path | None = None  # saved as it was found, until it has been shrunk

    def own_inputs(self, known: Sequence[bytes] = ()) -> OwnInputs:
        """They are made only once something has failed, so that a pass costs nothing more."""
        if self.own is None:
            self.own = own_inputs.collect(
                self.context, self.built, self.request, _LEARNING_SECONDS, known
            )
            self.built = self.built._replace(layout=self.own.layout)
        return self.own

    def is_plausible(self, input: bytes) -> bool:
        return self.built.can_validate or self.own_inputs().layout.fits(input)

    def is_typical(self, input: bytes) -> bool:
        """Whether the generator, as it is now, might have made it."""
        return self.is_plausible(input) and not self.own_inputs().unusual(input)

    def of_sample(self, run: SampleRun) -> Failure:
        test, built = run.test, self.built
        input, answer, origin = test.read_input(), test.read_answer(), f"test {test.name}"
        can_answer = run.reference_agrees or not built.needs_answer
        if built.vouches_for_edits and can_answer and run.is_valid and not run.result.doubt:
            found = Candidate(input, answer, run.result, sample=True)
            self.try_the_checker_on(found)
            failure = self.shrunk(built, self.solution, found, self.shrink_seconds, None, origin)
            if failure.input != input:
                return self.saved(failure)
        basis = basis_of(built, "given")
        return Failure(run.result, input, answer, origin, len(input), basis=basis, test=test.name)

    def keep(self, found: Candidate, origin: str = "") -> None:
        """Saves it as it is, so that it outlives a judge that is killed."""
        if found.result.verdict == Verdict.JE:
            return
        basis = "edited" if found.edited else basis_of(self.built, "given")
        failure = Failure(found.result, found.input, found.answer, origin, len(found.input))
        failure = self.with_doubt_of_edits(failure._replace(basis=basis), ())
        is_new = not failures.place_for(self.problem, failure).exists()
        self.in_hand = self.saved(failure._replace(generated=not origin))
        self.provisional = self.in_hand.path if is_new else None

    def with_doubt_of_edits(self, failure: Failure, unusual: tuple[str, ...]) -> Failure:
        failure = failure._replace(unusual=unusual)
        if failure.basis != "edited" or failure.original or failure.doubt:
            return failure
        return failure.doubted(doubts.about_edited(self.built, unusual))

    def try_the_checker_on(self, found: Candidate) -> None:
        """A reference that the checker has no need of is built only now, to see that it passes."""
        unused = self.problem.reference and not self.built.reference and self.built.is_batch
        if unused and found.result.verdict == Verdict.WA and not found.edited:
            built = prepare(
                self.context, self.problem, (), self.options, spare_reference=True
            ).built
            built = built._replace(program_time=min(built.program_time, _SPARE_REFERENCE_SECONDS))
            test = Test("stress", found.input, verbatim=True)
            must_accept_the_reference(self.context, built, test, found.result)

    def counterexample(
        self, found: Candidate, unedited: Candidate | None = None, origin: str = ""
    ) -> Failure:
        """Shrunk and saved."""
        self.try_the_checker_on(unedited or found)
        self.keep(unedited or found, origin)
        doubt = found.result.doubt
        # A smaller input would not have had the second look that raised these.
        is_as_it_is = doubt is not None and doubt.kind in ("limit", "toolchain")
        seconds = 0 if is_as_it_is else self.shrink_seconds
        try:
            failure = self.shrunk(self.built, self.solution, found, seconds, unedited, origin)
        except ProblemError:  # on an input that may not be valid, the reference may do anything
            if not (self.in_hand and self.in_hand.doubt):
                raise
            return self.in_hand
        return self.saved(failure._replace(generated=not origin))

    def shrunk(
        self,
        built: BuiltProblem,
        solution: Executable,
        found: Candidate,
        seconds: float,
        unedited: Candidate | None = None,
        origin: str = "",
    ) -> Failure:
        if own_inputs.are_needed(built) and found.result.verdict != Verdict.JE:
            known = [found.input] if found.request and not found.edited else []
            built = built._replace(layout=self.own_inputs(known).layout)
        shrinking = Shrinking(
            self.context,
            built,
            solution,
            0 if self.interrupted else seconds,
            self.reference.allowance.seconds_for(Size.of(found.input)),
            self.unused_request if built.generator or built.description else None,
        )
        failure, interrupted = shrinking.counterexample(found, unedited, origin)
        self.interrupted |= interrupted
        if failure.basis == "edited":
            unusual = () if built.can_validate else self.own_inputs().unusual(failure.input)
            return self.with_doubt_of_edits(failure, unusual)
        return failure

    def saved(self, failure: Failure) -> Failure:
        """In place of the one that was kept."""
        try:
            if failure.result.verdict != Verdict.JE:
                failure = saved_failures.save(self.problem, self.built, failure, self.provenance)
        except ConfigError as error:
            self.context.warn(f"the input is not saved: {error}")
        self.remove_provisional(but=failure.path)
        return failure

    def explained(self, failure: Failure) -> Failure:
        """With its failing case, and with any doubt of its input beside its own."""
        if not self.interrupted and not failure.shown_by:
            test = Test("stress", failure.input, failure.answer, verbatim=True)
            self.in_hand = failure
            result = with_failing_case(
                self.context, self.built, self.solution, test, failure.result
            )
            failure = failure._replace(result=result)
        if failure.doubt and failure.generated:
            self.context.doubts += filter(None, [doubts.about_input(self.built, failure.input)])
        return failure

    def remove_provisional(self, but: Path | None = None) -> None:
        if self.provisional and self.provisional != but:
            failures.remove(self.provisional)
            self.provisional = None
