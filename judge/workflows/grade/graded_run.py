"""One solution's way through `grade`: its remembered results, and its new ones."""

from collections.abc import Sequence

from judge.engine import verdict
from judge.engine.built_problem import BuiltProblem
from judge.model.errors import ProblemError
from judge.model.problem import Solution, Test
from judge.model.results import TestResult
from judge.workflows.context import Context
from judge.workflows.grade.memory import ResultMemory
from judge.workflows.judging.solution_run import SolutionRun
from judge.workflows.problem.builds import BuildResult

EVIDENCE = 2048  # bytes of each text, as a whole class's failures are kept


class GradedRun(SolutionRun):
    """A run whose tests are started by `build_and_judge`, unless their results are remembered."""

    def __init__(
        self,
        context: Context,
        built: BuiltProblem,
        solution: Solution,
        compiled: BuildResult,
        tests: Sequence[Test],
        memory: ResultMemory,
        rejudge: bool,
    ) -> None:
        """`tests` are in the order in which to run them."""
        super().__init__(context, built, solution, compiled, every_test=bool(built.objective))
        self.tests_run = self.tests_reused = 0
        self.to_run: list[Test] = []
        self._memory, self._unsaved = memory, False
        self._keys = {test.name: memory.key_of(test) for test in tests}
        self._known = memory.recall(self.executable) if self.executable and not rejudge else {}
        for test in tests if self.executable else ():
            if known := self._known.get(self._keys[test.name]):
                self._add(test, known)
                self.tests_reused += 1
            else:
                self.to_run.append(test)

    def needs(self, test: Test) -> bool:
        return not self.broken and (self._every_test or not self._skipper.skips(test))

    def take(self, test: Test, result: TestResult) -> None:
        try:
            result = self._audited(test, result)
        except ProblemError as error:
            result = judge_error(test, error)
        if evidence := result.evidence:
            brief = evidence._replace(stderr=evidence.stderr[-EVIDENCE:])
            result = result._replace(evidence=brief)
        self._add(test, result)
        self._known[self._keys[test.name]] = result
        self._unsaved = True
        self.tests_run += 1

    def save(self) -> None:
        if self._unsaved and self.executable:
            self._memory.keep(self.executable, self._known)
            self._unsaved = False


def judge_error(test: Test, error: ProblemError) -> TestResult:
    return verdict.of_error(test.name, ProblemError(error.reason))
