"""`judge stress` and `judge shrink`: the order of their steps."""

import math
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from judge.engine import doubts, verdict
from judge.engine.built_problem import BuiltProblem
from judge.engine.evaluate import EXCERPT
from judge.engine.jury.admission import admit, basis_of
from judge.engine.jury.reference import Allowance, ReferenceBudget, Size
from judge.formats import failures
from judge.inputs.draws.request import FIRST_LARGEST, Request, size_for, test_seed
from judge.model import files
from judge.model.errors import CompileError, ConfigError, MissingToolchain, ProblemError
from judge.model.files import shown
from judge.model.problem import Source, Test
from judge.model.results import Failure, StressResult, TestResult
from judge.model.text import tidy_input
from judge.model.verdict import Verdict
from judge.programs import functions
from judge.programs.executable import Executable
from judge.workflows.context import Context
from judge.workflows.explain.failing_case import with_failing_case
from judge.workflows.judging.checker_audit import must_accept_the_reference
from judge.workflows.problem import filter_report, own_inputs, saved_failures
from judge.workflows.problem import target as targets
from judge.workflows.problem.builds import solution_request
from judge.workflows.problem.instrumented import InstrumentedBuilds, checked_request
from judge.workflows.problem.options import Options
from judge.workflows.problem.own_inputs import OwnInputs
from judge.workflows.problem.prepare import EVERYTHING, prepare
from judge.workflows.problem.target import Target
from judge.workflows.problem.time_limit import with_time_limit
from judge.workflows.stress import gaps, unreached
from judge.workflows.stress.batch import TestSummary
from judge.workflows.stress.candidate import Candidate, judge_cold
from judge.workflows.stress.caution import Requests, cautious
from judge.workflows.stress.counterexample import Shrinking
from judge.workflows.stress.replay import Replay
from judge.workflows.stress.samples import SampleRun, Samples
from judge.workflows.stress.search_pass import SearchPass
from judge.workflows.stress.self_checks import SelfChecks
from judge.workflows.stress.tally import Tally

DEFAULT_SECONDS = 10.0
DEFAULT_SHRINK_SECONDS = 8.0
_LEAST_CAUTIOUS_SECONDS = 3.0  # to look for a sure failure, if the budget is that long
_LEARNING_SECONDS = 3.0
_SPARE_REFERENCE_SECONDS = 2.0


class Budget(NamedTuple):
    seconds: float | None = None
    tests: int | None = None
    shrink_seconds: float = DEFAULT_SHRINK_SECONDS
    subtask: str | None = None


class _Stress:
    built: BuiltProblem
    solution: Executable

    def __init__(self, context: Context, target: Target, options: Options, budget: Budget) -> None:
        self.context, self.options, self.budget = context, options, budget
        self.problem, self.given = target.problem._replace(plan=()), target.only_solution("stress")
        self.named, self.limits = target.named or bool(target.inferred_from), self.problem.limits
        self.seed, self.reference = options.seed_or_random(), ReferenceBudget(1.0)
        self.passes: list[SearchPass] = []
        self.given_input = Tally()  # of `shrink`
        self.builds = InstrumentedBuilds(context)
        self.own: OwnInputs | None = None
        self.began = time.monotonic()
        self.searched: float | None = None
        self.interrupted = False
        self.stored_tests = 0  # that were run
        self.samples: list[bytes] = []  # that it has passed
        self.for_self_checks: list[bytes] = []
        self.unreached: tuple[int, ...] | None = None
        self.self_checks: list[SelfChecks] = []
        self.in_hand: Failure | None = None  # the best to report, if it is interrupted
        self.provisional: Path | None = None  # saved as it was found, until it has been shrunk

    @property
    def tally(self) -> Tally:
        return self.passes[-1].tests.tally if self.passes else self.given_input

    @property
    def requested(self) -> int:
        return sum(one.tests.requested for one in self.passes)

    def prepare(self) -> None:
        context, problem = self.context, self.problem
        self.provenance = saved_failures.provenance(problem, self.given.source.path)
        # With a checker that needs no answer, the reference is not even built.
        checkers = [
            functions.find(c.path, "check") if isinstance(c, Source) else None
            for c in problem.checkers
        ]
        alone = all(c and not c.takes_answer for c in checkers) and (checkers or problem.interactor)
        roles = EVERYTHING - {"reference"} if alone else EVERYTHING
        # A pass needs this build, and a failure is explained by it.
        usual = solution_request(problem, self.given, self.options.sanitize)
        self.builds.begin(checked_request(usual))
        built, (solution,), *_ = prepare(context, problem, [self.given], self.options, roles)
        if isinstance(solution, (CompileError, MissingToolchain)):
            raise solution
        built = with_time_limit(context, problem, built, problem.tests)
        self.built, self.solution, self.limits = (
            built._replace(screening=True),
            solution,
            built.limits,
        )
        if not built.reference and not built.can_check_alone:
            context.warn(
                "answers are not checked, as there is no reference (--brute) or checker: "
                "only crashes, broken limits and answers that contradict each other can be found"
            )
        self.subtask = built.subtask(self.budget.subtask)

    def request(self, index: int) -> Request:
        last = index + 1 == self.budget.tests and 3 < index < FIRST_LARGEST
        size, generator = None if last else size_for(index), self.built.generator
        # Half of a generator's tests are just what it would make on its own.
        small_draws = (
            bool(generator and generator.recordable) and size is not None and index % 2 == 0
        )
        args = self.subtask.args if self.subtask else ()
        return Request(test_seed(self.seed, index), size, args, self.budget.subtask, small_draws)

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

    def stored_failure(self) -> Failure | None:
        """A saved failure is already small, so it is shown in place of a failing sample."""
        context, problem, built, solution = self.context, self.problem, self.built, self.solution
        samples = Samples(context, problem, built, solution, self.subtask, self.samples)
        failed = samples.first_failure(not self.named, lambda: self.own_inputs().texts)
        replay = Replay(context, problem, built, solution, self.subtask, self.provenance)
        failure = replay.first_failure(self.is_typical)
        self.for_self_checks = replay.for_self_checks
        self.stored_tests = replay.count or (1 if failed else 0)
        if failed and (not failure or (failure.doubt and not failed.result.doubt)):
            return self.of_sample(failed)
        return failure

    def of_sample(self, run: SampleRun) -> Failure:
        test, built = run.test, self.built
        input, answer, origin = test.read_input(), test.read_answer(), f"test {test.name}"
        can_answer = run.reference_agrees or not built.needs_answer
        if built.vouches_for_edits and can_answer and run.is_valid and not run.result.doubt:
            found = Candidate(input, answer, run.result, sample=True)
            self.try_the_checker_on(found)
            failure = self.shrunk(
                built, self.solution, found, self.budget.shrink_seconds, None, origin
            )
            if failure.input != input:
                return self.saved(failure)
        basis = basis_of(built, "given")
        return Failure(run.result, input, answer, origin, len(input), basis=basis, test=test.name)

    def search(self, stored: Failure | None) -> Failure | None:
        """`stored` is doubtful. No doubtful failure ends it, so long as a sure one is possible."""
        self.context.pool.pin()
        self.began, self.in_hand = time.monotonic(), stored
        seconds = self.budget.seconds or (math.inf if self.budget.tests else DEFAULT_SECONDS)
        found = None if stored else self.search_pass(self.built, self.request, seconds)
        suspect = found if isinstance(found, Candidate) and found.is_doubtful else None
        if suspect:
            self.keep(suspect)
        if doubtful := stored or suspect:
            left = self.began + seconds - time.monotonic()
            found = self.sure_failure(
                doubtful.result, max(left, min(seconds, _LEAST_CAUTIOUS_SECONDS))
            )
        self.searched = time.monotonic() - self.began
        if not (found or doubtful):
            found = next(filter(None, (checks.doubtful() for checks in self.self_checks)), None)
        if isinstance(found, Failure):
            return self.saved(found)
        if suspect and not suspect.result.doubt:  # it is edited, and may be the smaller
            return self.counterexample(suspect, found)
        if candidate := found or suspect:
            return self.counterexample(candidate)
        return stored

    def search_pass(
        self, built: BuiltProblem, requests: Requests, seconds: float
    ) -> Candidate | Failure | None:
        context, budget = self.context, self.budget
        subject = self.problem, built, self.solution
        search = SearchPass(
            context, *subject, requests, self.samples, self.builds, self.is_plausible
        )
        self.passes.append(search)

        def self_checks() -> SelfChecks:
            allowance, saved = search.tests.reference.allowance, self.for_self_checks
            self.self_checks.append(
                SelfChecks(
                    context, search.guide, allowance, self.shrunk, budget.shrink_seconds, saved
                )
            )
            return self.self_checks[-1]

        found = search.find(seconds, budget.tests, self_checks)
        self.reference = search.tests.reference
        self.built = self.built.distrusting(search.tests.distrusted)
        return found

    def sure_failure(self, doubtful: TestResult, seconds: float) -> Candidate | Failure | None:
        first = self.requested
        plan = cautious(self.built, lambda number: self.request(first + number), doubtful)
        try:
            found = plan and self.search_pass(*plan, seconds)
        except KeyboardInterrupt:
            self.interrupted = True
            return None
        except (ConfigError, ProblemError):  # the narrower inputs cannot be made
            return None
        return found if found and found.result.verdict != Verdict.JE else None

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
        seconds = 0 if is_as_it_is else self.budget.shrink_seconds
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
        first = self.requested
        shrinking = Shrinking(
            self.context,
            built,
            solution,
            0 if self.interrupted else seconds,
            self.reference.allowance.seconds_for(Size.of(found.input)),
            (lambda n: self.request(first + n)) if built.generator or built.description else None,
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

    def remove_provisional(self, but: Path | None = None) -> None:
        if self.provisional and self.provisional != but:
            failures.remove(self.provisional)
            self.provisional = None

    def stress(self) -> Failure | None:
        targets.require_generator(self.problem)
        if self.options.tests:
            self.context.warn(
                "stress makes its own tests; 'judge run' is the one that uses --tests"
            )
        self.prepare()
        failure = self.stored_failure()
        if failure and not failure.doubt:
            return failure
        failure = self.search(failure)
        if not self.passes:
            return failure
        context, built, search = self.context, self.built, self.passes[0]
        if built.filter and not (failure or self.tally.tests):
            raise filter_report.hopeless(built, search.tests.filtered)
        distinct = None if failure else self.tally.distinct
        filter_report.tell(context, built, search.tests.filtered, distinct)
        if not failure:
            gaps.require_checked_answers(built, search.tests)
            gaps.try_the_checker(context, built, search.tests)
            self.unreached = unreached.lines(context, search.guide)
        return failure

    def shrink(self, path: Path) -> Failure | None:
        input = tidy_input(files.read(path))
        self.prepare()
        own = self.built.uncertainty._replace(has_own_inputs=True)
        built = self.built = self.built._replace(uncertainty=own)
        subtask = self.budget.subtask
        if reason := self.context.pool.call(admit, built, input, "given", subtask).complaint:
            raise ConfigError(f"{shown(path)} is not a valid input: {reason}")
        found, run = self.context.executor.call(
            judge_cold, built, self.solution, input, Allowance(built.program_time), EXCERPT
        )
        self.tally.add(
            TestSummary(run, found.result.checked, found.result.cpu, found.result.memory)
        )
        self.reference = ReferenceBudget(max(1.0, 2 * (run.cpu or 0)))
        if found.result.verdict == Verdict.JE:
            raise ProblemError(found.result.message).during(shown(path))
        if found.result.verdict == Verdict.AC:
            if run.gave_up_after:
                raise ProblemError(
                    f"{built.reference} needs more than {built.program_time:g} s for this "
                    "input (program_time_limit), so the answer cannot be checked"
                )
            return None
        return self.counterexample(found, origin=shown(path))

    def result(self, path: Path | None) -> StressResult:
        failure = None
        try:
            failure = self.stress() if path is None else self.shrink(path)
            if failure and not self.interrupted and not failure.shown_by:
                test = Test("stress", failure.input, failure.answer, verbatim=True)
                result = with_failing_case(
                    self.context, self.built, self.solution, test, failure.result
                )
                failure = failure._replace(result=result)
            if failure and failure.doubt and failure.generated:  # its input may have a doubt too
                self.context.doubts += filter(None, [doubts.about_input(self.built, failure.input)])
        except (CompileError, ProblemError) as error:
            self.remove_provisional()
            failure = Failure(verdict.of_error("", error))
        except KeyboardInterrupt:
            self.interrupted, failure = True, failure or self.in_hand
        self.builds.close()
        tally = self.tally
        tests_run = sum(one.tests.tally.tests for one in self.passes) or tally.tests
        if failure is None and self.passes and tally.tests:
            gaps.tell(self.context, self.built, self.passes[0].tests)
            if not self.interrupted:
                gaps.doubt_a_short_search(self.context, self.passes[0].tests, self.budget.tests)
        first = self.passes[0].tests if self.passes else None
        tried_all = bool(first and first.is_exhaustive)
        return StressResult(
            problem=self.problem.name,
            unread=self.problem.stated_caveats.sentences,
            doubts=tuple(self.context.doubts),
            solution=self.given.name,
            limits=self.limits,
            seed=self.seed,
            tests_run=tests_run or self.stored_tests,
            distinct=tally.distinct,
            estimated=tally.estimated,
            unchecked=tally.unchecked,
            distinct_checked=tally.distinct_checked,
            largest_checked=tally.largest_checked,
            smallest=tally.smallest,
            largest=tally.largest,
            cpu=tally.cpu,
            memory=tally.memory,
            seconds=self.searched or time.monotonic() - self.began,
            failure=failure,
            interrupted=self.interrupted,
            exhaustive=tried_all and not failure and tally.tests != self.budget.tests,
            unreached=self.unreached,
            answers=tally.answers.summary(bool(first and first.steering.common)),
            queries=tally.queries,
            held=first.holding.summary if first and first.holding else (),
        )


def stress(context: Context, target: Target, options: Options, budget: Budget) -> StressResult:
    return _Stress(context, target, options, budget).result(None)


def shrink(
    context: Context, target: Target, options: Options, budget: Budget, input: Path
) -> StressResult:
    return _Stress(context, target, options, budget).result(input)
