"""`judge stress` and `judge shrink`: the order of their steps."""

import math
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from judge.engine import verdict
from judge.engine.built_problem import BuiltProblem
from judge.engine.evaluate import EXCERPT
from judge.engine.jury.admission import admit
from judge.engine.jury.reference import Allowance, ReferenceBudget
from judge.inputs.draws.request import FIRST_LARGEST, Request, size_for, test_seed
from judge.model import files
from judge.model.errors import CompileError, ConfigError, MissingToolchain, ProblemError
from judge.model.files import shown
from judge.model.problem import Source
from judge.model.results import Failure, StressResult, TestResult
from judge.model.text import tidy_input
from judge.model.verdict import Verdict
from judge.programs import functions
from judge.programs.executable import Executable
from judge.workflows.context import Context
from judge.workflows.problem import filter_report, saved_failures
from judge.workflows.problem import target as targets
from judge.workflows.problem.builds import solution_request
from judge.workflows.problem.instrumented import InstrumentedBuilds, checked_request
from judge.workflows.problem.options import Options
from judge.workflows.problem.prepare import EVERYTHING, prepare
from judge.workflows.problem.target import Target
from judge.workflows.problem.time_limit import with_time_limit
from judge.workflows.stress import gaps, unreached
from judge.workflows.stress.batch import TestSummary
from judge.workflows.stress.candidate import Candidate, judge_cold
from judge.workflows.stress.caution import Requests, cautious
from judge.workflows.stress.findings import Findings
from judge.workflows.stress.replay import Replay
from judge.workflows.stress.samples import Samples
from judge.workflows.stress.search_pass import SearchPass
from judge.workflows.stress.self_checks import SelfChecks
from judge.workflows.stress.tally import Tally

DEFAULT_SECONDS = 10.0
DEFAULT_SHRINK_SECONDS = 8.0
_LEAST_CAUTIOUS_SECONDS = 3.0  # to look for a sure failure, if the budget is that long


class Budget(NamedTuple):
    seconds: float | None = None
    tests: int | None = None
    shrink_seconds: float = DEFAULT_SHRINK_SECONDS
    subtask: str | None = None


class _Stress:
    findings: Findings  # once it is prepared

    def __init__(self, context: Context, target: Target, options: Options, budget: Budget) -> None:
        self.context, self.options, self.budget = context, options, budget
        self.problem, self.given = target.problem._replace(plan=()), target.only_solution("stress")
        self.named, self.limits = target.named or bool(target.inferred_from), self.problem.limits
        self.seed = options.seed_or_random()
        self.passes: list[SearchPass] = []
        self.given_input = Tally()  # of `shrink`
        self.builds = InstrumentedBuilds(context)
        self.began = time.monotonic()
        self.searched: float | None = None
        self.stored_tests = 0  # that were run
        self.samples: list[bytes] = []  # that it has passed
        self.for_self_checks: list[bytes] = []
        self.unreached: tuple[int, ...] | None = None
        self.self_checks: list[SelfChecks] = []

    @property
    def built(self) -> BuiltProblem:
        return self.findings.built

    @property
    def solution(self) -> Executable:
        return self.findings.solution

    @property
    def tally(self) -> Tally:
        return self.passes[-1].tests.tally if self.passes else self.given_input

    @property
    def requested(self) -> int:
        return sum(one.tests.requested for one in self.passes)

    def prepare(self) -> None:
        context, problem = self.context, self.problem
        provenance = saved_failures.provenance(problem, self.given.source.path)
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
        self.limits = built.limits
        self.findings = Findings(
            context,
            problem,
            self.options,
            built._replace(screening=True),
            solution,
            provenance,
            (self.request, lambda number: self.request(self.requested + number)),
            self.budget.shrink_seconds,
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

    def stored_failure(self) -> Failure | None:
        """A saved failure is already small, so it is shown in place of a failing sample."""
        context, problem, built, solution = self.context, self.problem, self.built, self.solution
        samples = Samples(context, problem, built, solution, self.subtask, self.samples)
        failed = samples.first_failure(not self.named, lambda: self.findings.own_inputs().texts)
        replay = Replay(context, problem, built, solution, self.subtask, self.findings.provenance)
        failure = replay.first_failure(self.findings.is_typical)
        self.for_self_checks = replay.for_self_checks
        self.stored_tests = replay.count or (1 if failed else 0)
        if failed and (not failure or (failure.doubt and not failed.result.doubt)):
            return self.findings.of_sample(failed)
        return failure

    def search(self, stored: Failure | None) -> Failure | None:
        """`stored` is doubtful. No doubtful failure ends it, so long as a sure one is possible."""
        self.context.pool.pin()
        self.began, self.findings.in_hand = time.monotonic(), stored
        seconds = self.budget.seconds or (math.inf if self.budget.tests else DEFAULT_SECONDS)
        found = None if stored else self.search_pass(self.built, self.request, seconds)
        suspect = found if isinstance(found, Candidate) and found.is_doubtful else None
        if suspect:
            self.findings.keep(suspect)
        if doubtful := stored or suspect:
            left = self.began + seconds - time.monotonic()
            found = self.sure_failure(
                doubtful.result, max(left, min(seconds, _LEAST_CAUTIOUS_SECONDS))
            )
        self.searched = time.monotonic() - self.began
        if not (found or doubtful):
            found = next(filter(None, (checks.doubtful() for checks in self.self_checks)), None)
        if isinstance(found, Failure):
            return self.findings.saved(found)
        if suspect and not suspect.result.doubt:  # it is edited, and may be the smaller
            return self.findings.counterexample(suspect, found)
        if candidate := found or suspect:
            return self.findings.counterexample(candidate)
        return stored

    def search_pass(
        self, built: BuiltProblem, requests: Requests, seconds: float
    ) -> Candidate | Failure | None:
        context, budget = self.context, self.budget
        subject = self.problem, built, self.solution
        search = SearchPass(
            context, *subject, requests, self.samples, self.builds, self.findings.is_plausible
        )
        self.passes.append(search)

        def self_checks() -> SelfChecks:
            allowance, saved = search.tests.reference.allowance, self.for_self_checks
            self.self_checks.append(
                SelfChecks(
                    context,
                    search.guide,
                    allowance,
                    self.findings.shrunk,
                    budget.shrink_seconds,
                    saved,
                )
            )
            return self.self_checks[-1]

        found = search.find(seconds, budget.tests, self_checks)
        self.findings.reference = search.tests.reference
        self.findings.built = self.built.distrusting(search.tests.distrusted)
        return found

    def sure_failure(self, doubtful: TestResult, seconds: float) -> Candidate | Failure | None:
        first = self.requested
        plan = cautious(self.built, lambda number: self.request(first + number), doubtful)
        try:
            found = plan and self.search_pass(*plan, seconds)
        except KeyboardInterrupt:
            self.findings.interrupted = True
            return None
        except (ConfigError, ProblemError):  # the narrower inputs cannot be made
            return None
        return found if found and found.result.verdict != Verdict.JE else None

    def stress(self) -> Failure | None:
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

    def shrink(self, path: Path, input: bytes) -> Failure | None:
        own = self.built.uncertainty._replace(has_own_inputs=True)
        built = self.findings.built = self.built._replace(uncertainty=own)
        subtask = self.budget.subtask
        if reason := self.context.pool.call(admit, built, input, "given", subtask).complaint:
            raise ConfigError(f"{shown(path)} is not a valid input: {reason}")
        found, run = self.context.executor.call(
            judge_cold, built, self.solution, input, Allowance(built.program_time), EXCERPT
        )
        self.tally.add(
            TestSummary(run, found.result.checked, found.result.cpu, found.result.memory)
        )
        self.findings.reference = ReferenceBudget(max(1.0, 2 * (run.cpu or 0)))
        if found.result.verdict == Verdict.JE:
            raise ProblemError(found.result.message).during(shown(path))
        if found.result.verdict == Verdict.AC:
            if run.gave_up_after:
                raise ProblemError(
                    f"{built.reference} needs more than {built.program_time:g} s for this "
                    "input (program_time_limit), so the answer cannot be checked"
                )
            return None
        return self.findings.counterexample(found, origin=shown(path))

    def concluded(self, find: Callable[[], Failure | None]) -> Failure | None:
        findings = self.findings
        try:
            failure = find()
            return failure and findings.explained(failure)
        except (CompileError, ProblemError):
            findings.remove_provisional()
            raise
        except KeyboardInterrupt:
            findings.interrupted = True
            return findings.in_hand

    def result(self, find: Callable[[], Failure | None]) -> StressResult:
        failure, interrupted = None, False
        try:
            self.prepare()
            failure, interrupted = self.concluded(find), self.findings.interrupted
        except (CompileError, ProblemError) as error:
            failure = Failure(verdict.of_error("", error))
        except KeyboardInterrupt:
            interrupted = True
        self.builds.close()
        tally = self.tally
        tests_run = sum(one.tests.tally.tests for one in self.passes) or tally.tests
        if failure is None and self.passes and tally.tests:
            gaps.tell(self.context, self.built, self.passes[0].tests)
            if not interrupted:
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
            interrupted=interrupted,
            exhaustive=tried_all and not failure and tally.tests != self.budget.tests,
            unreached=self.unreached,
            answers=tally.answers.summary(bool(first and first.steering.common)),
            queries=tally.queries,
            held=first.holding.summary if first and first.holding else (),
        )


def stress(context: Context, target: Target, options: Options, budget: Budget) -> StressResult:
    steps = _Stress(context, target, options, budget)
    targets.require_generator(steps.problem)
    if options.tests:
        context.warn("stress makes its own tests; 'judge run' is the one that uses --tests")
    return steps.result(steps.stress)


def shrink(
    context: Context, target: Target, options: Options, budget: Budget, input: Path
) -> StressResult:
    steps, text = _Stress(context, target, options, budget), tidy_input(files.read(input))
    return steps.result(lambda: steps.shrink(input, text))
