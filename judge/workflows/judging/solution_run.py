"""One solution's way through a run: its tests' results as they come, and then its own."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from judge.engine import scoring, screen, verdict
from judge.engine.built_problem import BuiltProblem
from judge.engine.evaluate import EXCERPT, evaluate_screened
from judge.model.errors import CompileError, MissingToolchain, ProblemError
from judge.model.problem import ACCEPTED, Solution, Test
from judge.model.results import SolutionResult, TestResult
from judge.model.verdict import Verdict
from judge.process.command import Start
from judge.programs.executable import Executable
from judge.workflows.context import Context
from judge.workflows.events import Judged
from judge.workflows.problem.builds import BuildResult

_FAILURES_WITH_EVIDENCE = 50
_UNCHECKED_SHOWN = 5
_COLD_TESTS = 8  # for so few, a warm interpreter would not pay


def _evaluate(
    built: BuiltProblem, solution: Executable, test: Test, *options: Any
) -> tuple[TestResult, tuple[screen.Fallback, ...]]:
    return evaluate_screened(built, solution, test, *options), screen.fallbacks(solution)


class SolutionRun:
    def __init__(
        self,
        context: Context,
        built: BuiltProblem,
        solution: Solution,
        compiled: BuildResult,
        *,
        given: bool = False,
        partial: bool = False,
        every_test: bool = False,
        verbose: bool = False,
        show: Callable[[Judged], None] | None = None,
    ) -> None:
        """A `given` solution's failure is explained even if it was expected. `partial`: only some
        tests are run, and what it should get on all says nothing about those."""
        self.context, self.built, self.solution, self.compiled = context, built, solution, compiled
        self.executable = compiled if isinstance(compiled, Executable) else None
        self.rules = ACCEPTED if partial and self.executable else solution.rules
        self.must_pass = all(rule.only_accepted and not rule.score for rule in self.rules)
        self._given, self._partial = given, partial
        self._every_test, self._verbose = every_test, verbose
        self._show = show
        self.results: dict[str, TestResult] = {}
        self.broken: TestResult | None = None  # the JE that ended it
        self._skipper = scoring.Skipper(built.subtasks)
        self._failures = self._unchecked = 0
        self._start = Start.FORK
        self._unconfirmed: list[Test] = []  # whose results may be from a fork
        self._confirmed: set[Verdict] = set()
        self._lost_subtasks: set[str] = set()
        self._checker_reads: bool | None = None

    @property
    def lost(self) -> bool:
        """Whether no further test can change its outcome."""
        unscored = self.must_pass and not self.built.subtasks
        return unscored and self._failures > 0 and not self._every_test

    def judge(self, tests: Sequence[Test], skipping: bool = True) -> None:
        context, name = self.context, self.solution.name
        tests = [test for test in tests if test.name not in self.results]

        is_worth_it = len(self.results) + len(tests) > _COLD_TESTS
        built = self.built.started(self._start if is_worth_it else Start.COLD)

        def skips(test: Test) -> bool:
            return skipping and not self._every_test and self._skipper.skips(test)

        def jobs() -> Iterator[tuple[object, ...]]:
            for test in tests:
                keep = EXCERPT if self._verbose or self._failures < _FAILURES_WITH_EVIDENCE else 0
                if not skips(test):
                    yield (
                        built,
                        self.executable,
                        test,
                        keep,
                        self._shows_output(test),
                        self._settled(test),
                    )

        with contextlib.closing(context.executor.map(_evaluate, jobs())) as results:
            for done, test in enumerate(tests):
                failed = f"{self._failures} failed" if self._failures else ""
                context.progress(name, done, len(tests), failed)
                if skips(test):
                    continue
                try:
                    # Some were started before it was known that they would be skipped.
                    result, fallbacks = next(one for one in results if one[0].name == test.name)
                    if fallbacks and fallbacks[0].differed and self._start > Start.COLD:
                        results.close()
                        context.detail(fallbacks[0].message)
                        self._judge_again_cold(tests, skipping)
                        return
                    self._add(test, self._audited(test, result))
                except ProblemError as error:
                    self._add(test, verdict.of_error(test.name, ProblemError(error.reason)))
                if self.broken:
                    return

    def _settled(self, test: Test) -> frozenset[Verdict]:
        """The failures that it has had cold, if failing this test too would lose it nothing."""
        return frozenset(self._confirmed if self._lost_subtasks.issuperset(test.subtasks) else ())

    def _judge_again_cold(self, tests: Sequence[Test], skipping: bool) -> None:
        """Also those whose results may be from a fork."""
        earlier, self._unconfirmed, self._start = self._unconfirmed, [], Start.COLD
        for test in earlier:
            result = self.results.pop(test.name)
            self._unchecked -= not result.checked
            self._failures -= result.verdict != Verdict.AC
        self.judge(list({test.name: test for test in (*earlier, *tests)}.values()), skipping)

    def _shows_output(self, test: Test) -> bool:
        """With no answer and no reference, a person is the only checker."""
        for_a_person = test.answer is None and not (
            self.built.reference or self.built.can_check_alone
        )
        return self._verbose or (for_a_person and self._unchecked < _UNCHECKED_SHOWN)

    def _audited(self, test: Test, result: TestResult) -> TestResult:
        """A checker's first acceptance and first rejection count only once it has been tried."""
        if not self.built.custom_checker or not self.built.is_batch:
            return result
        from judge.workflows.judging import checker_audit

        if result.passed and not self._checker_reads:
            self._checker_reads = checker_audit.reads_the_output(self.context, self.built, test)
        if result.passed and self._checker_reads is False:
            return verdict.unchecked(result)
        if result.verdict == Verdict.WA and not self._failures:
            return checker_audit.must_accept_the_reference(self.context, self.built, test, result)
        return result

    def _add(self, test: Test, result: TestResult) -> None:
        failed = result.verdict not in (Verdict.AC, Verdict.JE)
        unexpected = not scoring.allows(self.rules, result.verdict)
        first_failure = failed and not self._failures and (self._given or unexpected)
        if first_failure and self.executable and self._show:
            from judge.workflows.explain.failing_case import with_failing_case

            result = with_failing_case(self.context, self.built, self.executable, test, result)
        self.results[test.name] = result
        if result.verdict == Verdict.JE:
            self.broken = result
        elif self._show and (
            first_failure or self._verbose or (not failed and self._shows_output(test))
        ):
            self._show(Judged(self.solution.name, result, first_failure, self._shows_output(test)))
        if result.verdict == Verdict.AC or result.verdict in self._settled(test):
            self._unconfirmed.append(test)
        elif result.verdict in (Verdict.WA, Verdict.RE) and not result.share:
            self._confirmed.add(result.verdict)
            all_or_nothing = (one.name for one in self.built.subtasks if one.scoring == "min")
            self._lost_subtasks.update(set(test.subtasks).intersection(all_or_nothing))
        self._skipper.note(test, result)
        self._failures += failed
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
            return base._replace(verdict=Verdict.CE, ok=ok, message=message, score=score)
        if not self.broken:
            self.judge(tests)  # a skipped test may have joined another subtask since
        if not self.broken:
            self.judge(scoring.owed(solution.rules, tests, self.results), skipping=False)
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
        if self.must_pass and not unmet and overall != Verdict.AC:
            self.context.warn(
                f"{solution.name} gets {overall} on some test and scores {total:g}; it counts as "
                "accepted only because its groups forgive that"
            )
        return base._replace(
            verdict=overall,
            ok=not unmet,
            message=unmet or "",
            subtasks=parts,
            score=None if self._partial else total,
        )
