"""`judge stress` and `judge shrink`: the order of their steps."""

import math
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.engine import verdict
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
from judge.model.results import Failure, StressResult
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
from judge.workflows.stress.counterexample import Shrinking
from judge.workflows.stress.guide import Guide
from judge.workflows.stress.random_tests import RandomTests
from judge.workflows.stress.replay import Replay
from judge.workflows.stress.samples import SampleRun, Samples
from judge.workflows.stress.self_checks import SelfChecks
from judge.workflows.stress.tally import Tally

DEFAULT_SECONDS = 10.0
DEFAULT_SHRINK_SECONDS = 8.0
_ORIGINAL_SECONDS = 3.0  # to look for an unedited failure, unless a budget was given
_LEARNING_SECONDS = 3.0
_BEFORE_SELF_CHECKS = 2500  # random tests, so that feedback has found inputs for them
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
        self.seed, self.reference = options.seed_or_random(), ReferenceBudget(1.0, adapts=True)
        self.tests = RandomTests(context, "Stress", self.request, self.reference)
        self.builds = InstrumentedBuilds(context)
        self.own: OwnInputs | None = None
        self.began = time.monotonic()
        self.searched: float | None = None
        self.interrupted = False
        self.stored_tests = 0  # that were run
        self.samples: list[bytes] = []  # that it has passed
        self.for_self_checks: list[bytes] = []
        self.unreached: tuple[int, ...] | None = None

    @property
    def tally(self) -> Tally:
        return self.tests.tally

    def prepare(self) -> None:
        context, problem = self.context, self.problem
        self.provenance = saved_failures.provenance(problem, self.given.source.path)
        # With a checker that needs no answer, the reference is not even built.
        checkers = [
            functions.find(c.path, "check") if isinstance(c, Source) else None
            for c in problem.checkers
        ]
        alone = all(c and not c.uses(2) for c in checkers) and (checkers or problem.interactor)
        roles = EVERYTHING - {"reference"} if alone else EVERYTHING
        # A pass needs this build, and a failure is explained by it.
        self.checked = checked_request(solution_request(problem, self.given, self.options.sanitize))
        self.builds.begin(self.checked)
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

    def stored_failure(self) -> Failure | None:
        """A saved failure is already small, so it is shown in place of a failing sample."""
        context, built, solution = self.context, self.built, self.solution
        samples = Samples(context, built, solution, self.subtask, self.samples)
        if self.named:
            failed = samples.of_problem(self.problem)
        else:
            failed = samples.beside_solution(
                lambda input: built.can_validate or self.own_inputs().layout.fits(input)
            )
        replay = Replay(context, self.problem, built, solution, self.subtask, self.provenance)
        failure = replay.first_failure()
        self.for_self_checks = replay.for_self_checks
        self.stored_tests = replay.count or (1 if failed else 0)
        return failure or (self.of_sample(failed) if failed else None)

    def of_sample(self, run: SampleRun) -> Failure:
        test, built = run.test, self.built
        input, answer, origin = test.read_input(), test.read_answer(), f"test {test.name}"
        if built.can_validate and (run.reference_agrees or not built.needs_answer):
            failure = self.counterexample(Candidate(input, answer, run.result, sample=True), origin)
            if failure.input != input:
                return self.saved(failure)
        basis = basis_of(built, "given")
        return Failure(run.result, input, answer, origin, len(input), basis=basis, test=test.name)

    def search(self) -> Failure | None:
        context, budget, tests = self.context, self.budget, self.tests
        context.pool.pin()
        self.began = time.monotonic()
        deadline = self.began + (budget.seconds or (math.inf if budget.tests else DEFAULT_SECONDS))
        guide = tests.guide = Guide(
            self.built, self.solution, self.request, self.samples, self.builds
        )

        def self_checks_are_due() -> bool:
            can_wait = bool(budget.tests) or self.builds.is_ready(self.checked)
            return guide.random_tests >= _BEFORE_SELF_CHECKS and can_wait

        failure = self.search_until(deadline, self_checks_are_due)
        if not failure and self.tally.tests:
            checks = SelfChecks(
                context,
                self.problem,
                self.built,
                self.solution,
                guide,
                self.shrunk,
                budget.shrink_seconds,
                self.for_self_checks,
            )
            failure = checks.failure()
        if not failure and time.monotonic() < deadline and not tests.is_over(budget.tests):
            failure = self.search_until(deadline, lambda: False)
        if not failure and tests.is_exhaustive and self.tally.unchecked and self.built.reference:
            failure = self.search_with_longer_allowance(deadline)
        if failure:
            return self.saved(failure._replace(generated=not failure.shown_by))
        self.searched = time.monotonic() - self.began
        self.unreached = unreached.lines(context, guide)
        return None

    def search_until(self, deadline: float, pause: Callable[[], bool]) -> Failure | None:
        while found := self.tests.first_failure(
            self.built, self.solution, deadline - time.monotonic(), self.budget.tests, pause
        ):
            if found.edited and not self.own_inputs().layout.fits(found.input):
                continue
            self.searched = time.monotonic() - self.began
            self.built = self.built.distrusting(self.tests.distrusted)
            return self.counterexample(found, "")
        return None

    def search_with_longer_allowance(self, deadline: float) -> Failure | None:
        """Every input has been tried, so the time that is left can go to a slow reference."""
        seconds = min((deadline - time.monotonic()) / 3, self.built.program_time)
        if seconds < 2 * self.reference.allowance.seconds or self.budget.tests:
            return None
        first = self.tests, self.reference
        self.reference = ReferenceBudget(seconds)
        self.tests = RandomTests(self.context, "Stress", self.request, self.reference)
        self.tests.guide = Guide(self.built, self.solution, self.request, self.samples, self.builds)
        failure = None
        try:
            failure = self.search_until(deadline, lambda: False)
        finally:
            if not failure and (self.tally.unchecked or not self.tests.is_exhaustive):
                self.tests, self.reference = first
        return failure

    def unedited_failure(self) -> tuple[Candidate | None, int]:
        """Also how many unedited inputs were checked."""
        first, budget = self.tests.requested, self.budget
        tests = RandomTests(
            self.context,
            "Looking for an unedited failure",
            lambda number: self.request(first + number)._replace(small_draws=False),
            self.reference,
        )
        seconds = budget.seconds or (math.inf if budget.tests else _ORIGINAL_SECONDS)
        found = None
        try:
            found = tests.first_failure(self.built, self.solution, seconds, budget.tests)
        except KeyboardInterrupt:
            self.interrupted = True
        return found, tests.tally.tests - tests.tally.unchecked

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

    def counterexample(self, found: Candidate, origin: str) -> Failure:
        unedited, passed = self.unedited_failure() if found.edited else (None, 0)
        self.try_the_checker_on(unedited or found)
        seconds = self.budget.shrink_seconds
        failure = self.shrunk(self.built, self.solution, found, seconds, unedited, origin)
        return failure._replace(own_passed=passed)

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
        first = self.tests.requested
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
            return failure._replace(unusual=self.own_inputs().unusual(failure.input))
        return failure

    def saved(self, failure: Failure) -> Failure:
        if failure.result.verdict == Verdict.JE:
            return failure
        try:
            return failures.save_failure(self.problem, failure, self.provenance)
        except ConfigError as error:
            self.context.warn(f"the input is not saved: {error}")
            return failure

    def stress(self) -> Failure | None:
        targets.require_generator(self.problem)
        if self.options.tests:
            self.context.warn(
                "stress makes its own tests; 'judge run' is the one that uses --tests"
            )
        self.prepare()
        failure = self.stored_failure() or self.search()
        if self.built.filter and not (failure or self.tally.tests):
            raise filter_report.hopeless(self.built, self.tests.filtered)
        distinct = None if failure else self.tally.distinct
        filter_report.tell(self.context, self.built, self.tests.filtered, distinct)
        if failure:
            return failure
        gaps.require_checked_answers(self.built, self.tests)
        gaps.try_the_checker(self.context, self.built, self.tests)
        return None

    def shrink(self, path: Path) -> Failure | None:
        input = tidy_input(files.read(path))
        self.prepare()
        built, subtask = self.built, self.budget.subtask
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
        return self.saved(self.counterexample(found, shown(path)))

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
        except (CompileError, ProblemError) as error:
            failure = Failure(verdict.of_error("", error))
        except KeyboardInterrupt:
            self.interrupted = True
        self.builds.close()
        tally = self.tally
        if failure is None and tally.tests:
            gaps.warn_of_gaps(self.context, self.built, self.tests)
        return StressResult(
            problem=self.problem.name,
            caveats=self.problem.caveats,
            solution=self.given.name,
            limits=self.limits,
            seed=self.seed,
            tests_run=tally.tests or self.stored_tests,
            distinct=tally.distinct,
            estimated=tally.estimated,
            unchecked=tally.unchecked,
            smallest=tally.smallest,
            largest=tally.largest,
            cpu=tally.cpu,
            memory=tally.memory,
            seconds=self.searched or time.monotonic() - self.began,
            failure=failure,
            interrupted=self.interrupted,
            exhaustive=self.tests.is_exhaustive
            and not failure
            and tally.tests != self.budget.tests,
            unreached=self.unreached,
        )


def stress(context: Context, target: Target, options: Options, budget: Budget) -> StressResult:
    return _Stress(context, target, options, budget).result(None)


def shrink(
    context: Context, target: Target, options: Options, budget: Budget, input: Path
) -> StressResult:
    return _Stress(context, target, options, budget).result(input)
