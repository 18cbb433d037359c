"""One solution's way through a run: its tests' results as they come, and then its own."""

from collections import deque
from collections.abc import Mapping, Sequence

from judge.engine import scoring, verdict
from judge.engine.built_problem import BuiltProblem
from judge.engine.evaluate import EXCERPT
from judge.model.errors import CompileError, MissingToolchain, ProblemError
from judge.model.problem import ACCEPTED, Problem, Solution, Test
from judge.model.results import Fallback, SolutionResult, TestResult
from judge.model.verdict import Verdict
from judge.programs.executable import Executable
from judge.workflows.context import Context
from judge.workflows.judging.second_look import with_second_look
from judge.workflows.problem.builds import BuildResult

_FAILURES_WITH_EVIDENCE = 50
_UNCHECKED_SHOWN = 5
_COLD_TESTS = 8  # for so few, a warm interpreter would not pay
_LONG_RUN = 0.1  # seconds, beside which starting is nothing


class SolutionRun:
    def __init__(
        self,
        context: Context,
        built: BuiltProblem,
        solution: Solution,
        compiled: BuildResult,
        *,
        partial: bool = False,
        every_test: bool = False,
        verbose: bool = False,
        screens: bool = True,
        evidence: int = EXCERPT,
        problem: Problem | None = None,
        built_for: Mapping[str, BuiltProblem] | None = None,
    ) -> None:
        """`partial`: only some tests are run, and what it should get on all says nothing about
        those. Unless it `screens`, every run is cold. `evidence` is in bytes of each text.
        With the `problem`, failures get a second look. `built_for` is as in `TestSet`."""
        self._problem, self._built_for = problem, built_for or {}
        self.context, self.built, self.solution, self.compiled = context, built, solution, compiled
        self.executable = compiled if isinstance(compiled, Executable) else None
        self.rules = ACCEPTED if partial and self.executable else solution.rules
        self.must_pass = all(rule.only_accepted and not rule.score for rule in self.rules)
        self.verbose, self.screens = verbose, screens
        self._partial, self._every_test, self._evidence = partial, every_test, evidence
        self.queued = deque[Test]()
        self.results: dict[str, TestResult] = {}
        self.broken: TestResult | None = None  # the JE that ended it
        self.failures = self.sure_failures = self._unchecked = self._tests_given = 0
        self._skipper = scoring.Skipper(built.subtasks, self.rules)
        self._owed: set[str] = set()
        self._passed: list[Test] = []
        self._linked: dict[str, str] = {}  # by link, the name of a test that has its result
        self._last: TestResult | None = None
        self._checker_reads: bool | None = None

    @property
    def lost(self) -> bool:
        """Whether no further test can change its outcome."""
        unscored = self.must_pass and not self.built.subtasks
        return unscored and self.sure_failures > 0 and not self._every_test

    def built_for(self, test: Test) -> BuiltProblem:
        own = self._built_for.get(test.name)
        return own._replace(limits=self.built.limits) if own else self.built

    def queue(self, tests: Sequence[Test]) -> None:
        """For `judge_all`. Those that have their result are left out."""
        if self.executable:
            self.queued += (test for test in tests if test.name not in self.results)
            self._tests_given = len(self.results) + len(self.queued)

    def queue_owed(self, tests: Sequence[Test]) -> None:
        owed = scoring.owed(self.solution.rules, tests, self.results)
        self._owed.update(test.name for test in owed)
        self.queue(owed)

    def needs(self, test: Test) -> bool:
        wanted = self._every_test or test.name in self._owed or not self._skipper.skips(test)
        return wanted and not self.broken

    def linked_result(self, test: Test) -> TestResult | None:
        """That of the same test in another group."""
        result = self.results.get(self._linked.get(test.link, "")) if test.link else None
        return result and result._replace(name=test.name)

    def how_to_judge(self, test: Test) -> tuple[bool, int, bool]:
        """Whether to screen it, how much evidence to keep, and whether also of a pass."""
        last = self._last
        # After a failure or a slow run, the next is likely to need its cold run anyway.
        promising = not last or (last.verdict == Verdict.AC and last.cpu < _LONG_RUN)
        screens = self.screens and promising and self._tests_given > _COLD_TESTS
        has_room = self.verbose or self.failures < _FAILURES_WITH_EVIDENCE
        return screens, self._evidence if has_room else 0, self.shows_output(test)

    def shows_output(self, test: Test) -> bool:
        """With no answer and no reference, a person is the only checker."""
        can_check = test.answer is not None or self.built.reference or self.built.can_check_alone
        can_check = can_check or self.built.scores_are_claimed
        return self.verbose or (not can_check and self._unchecked <= _UNCHECKED_SHOWN)

    def begin_again_cold(self, unjudged: Sequence[Test], reason: Fallback) -> None:
        """Its passes may be from quick starts, so they no longer count."""
        self.context.detail(reason.message)
        for test in self._passed:
            self._unchecked -= not self.results.pop(test.name).checked
        self.queued = deque([*self._passed, *unjudged, *self.queued])
        self._passed, self.screens = [], False

    def take(self, test: Test, result: TestResult) -> None:
        """A result that has just come."""
        try:
            result = self._audited(test, result)
            if self._problem and self.executable and self.must_pass and not self.sure_failures:
                subject = self._problem, self.built_for(test), self.executable
                result = with_second_look(self.context, *subject, test, result)
        except ProblemError as error:
            result = verdict.of_error(test.name, ProblemError(error.reason))
        if result.evidence and self._evidence < EXCERPT:
            brief = result.evidence._replace(stderr=result.evidence.stderr[-self._evidence :])
            result = result._replace(evidence=brief)
        self.add(test, result)

    def _audited(self, test: Test, result: TestResult) -> TestResult:
        """A checker's first acceptance and first rejection count only once it has been tried."""
        if not self.built.custom_checker or not self.built.is_batch:
            return result
        from judge.workflows.judging import checker_audit

        if result.passed and not self._checker_reads:
            self._checker_reads = checker_audit.reads_the_output(self.context, self.built, test)
        if result.passed and self._checker_reads is False:
            return verdict.unchecked(result)
        if result.verdict == Verdict.WA and not self.failures:
            return checker_audit.must_accept_the_reference(self.context, self.built, test, result)
        return result

    def add(self, test: Test, result: TestResult) -> None:
        self.results[test.name] = self._last = result
        self._linked[test.link] = test.name
        if result.verdict == Verdict.JE:
            self.broken = result
        elif result.verdict == Verdict.AC:
            self._passed.append(test)
        else:
            self.failures += 1
            self.sure_failures += not result.doubt
        self._skipper.note(test, result)
        self._unchecked += not result.checked

    def result(self, tests: Sequence[Test]) -> SolutionResult:
        """`tests` are all that it was given, in the order of the report."""
        solution, subtasks = self.solution, self.built.subtasks
        base = SolutionResult(
            solution.name,
            verdict=None,
            ok=True,
            expected=scoring.expected(solution.rules),
            source=solution.source.path,
            must_pass=self.must_pass,
        )
        if isinstance(self.compiled, MissingToolchain):
            return base._replace(message=str(self.compiled))
        if isinstance(self.compiled, CompileError):
            ok = not scoring.unmet(solution.rules, Verdict.CE, (), (), None)
            message, score = str(self.compiled), 0 if subtasks else None
            base = base._replace(doubt=None if ok else verdict.of_error("", self.compiled).doubt)
            return base._replace(verdict=Verdict.CE, ok=ok, message=message, score=score)
        results = tuple(self.results[test.name] for test in tests if test.name in self.results)
        base = base._replace(
            tests=results,
            skipped_tests=len(tests) - len(results),
            time_limit=self.compiled.limits(self.built.limits).time,
        )
        if self.broken:
            error = ProblemError(self.broken.message).during(f"test {self.broken.name}")
            return base._replace(verdict=Verdict.JE, ok=False, message=str(error))
        overall = scoring.overall(results)
        parts, total = scoring.score(subtasks, tests, self.results)
        unmet = scoring.unmet(self.rules, overall, results, parts, total)
        if unmet and base.unchecked:  # they earn nothing, but they are not its fault either
            hoped = {
                r.name: r if r.checked else r._replace(share=1.0, checked=True) for r in results
            }
            unmet = scoring.unmet(
                self.rules, overall, results, *scoring.score(subtasks, tests, hoped)
            )
        is_listed = solution.origin or solution.rules != ACCEPTED
        is_listed_as_right = is_listed and self.must_pass and not self._partial
        if (
            is_listed_as_right
            and not unmet
            and not base.unchecked
            and scoring.wins_nothing(subtasks, tests, total)
        ):
            base, unmet = base._replace(expected="a score above 0"), "it scores 0"
        if self.must_pass and not unmet and overall != Verdict.AC:
            self.context.warn(
                f"{solution.name} gets {overall} on some test and scores {total:g}; it counts as "
                "accepted only because its groups forgive that"
            )
        return base._replace(
            verdict=overall,
            ok=not unmet,
            message=unmet or "",
            doubt=scoring.doubt(self.rules, tests, self.results) if unmet else None,
            subtasks=parts,
            score=None if self._partial else total,
        )
