"""Finds the line behind a failure, after its verdict is known. Nothing here changes a verdict."""

import contextlib
from collections.abc import Callable, Iterator, Sequence

from judge.engine.built_problem import BuiltProblem
from judge.engine.evaluate import evaluate
from judge.model.errors import CompileError, JudgeError
from judge.model.problem import Limits, Problem, Solution, Test
from judge.model.results import RunResult, StressResult, TestResult
from judge.model.verdict import Verdict
from judge.programs import crashes, recipe
from judge.programs.executable import Executable
from judge.workflows.context import Context
from judge.workflows.judging.testset import TestSet
from judge.workflows.problem.builds import build_all, solution_request
from judge.workflows.problem.options import Options
from judge.workflows.problem.prepare import Prepared, prepare
from judge.workflows.problem.target import Target
from judge.workflows.run.on_tests import needed_roles

_DIAGNOSED = (Verdict.RE, Verdict.WA)
_REFEREES = frozenset({"checker", "interactor"})


def of_run(context: Context, target: Target, options: Options, result: RunResult) -> RunResult:
    problem, results = target.problem, list(result.solutions)
    # The same programs as in the run, or generated tests would not be found in the cache.
    roles = needed_roles(problem) - {"reference"}

    def find(prepared: Prepared, name: str) -> Test:
        # With no checker to read answers, the reference is not asked for any.
        unchecked = prepared._replace(built=prepared.built._replace(checkers=()))
        return TestSet(context, problem, unchecked, options.seed, names=[name]).whole()[0]

    with _interruptible(context):
        for at, (solution, judged) in enumerate(zip(target.judged, results)):
            if judged.ok or judged.verdict == Verdict.JE:
                continue
            case = _Diagnosis(context, problem, solution, options, result.limits, roles, find)
            text, test = case.diagnose(judged.tests)
            if text and test is not judged.first_failure:
                text += f" (test {test.name})" if test else ""
            results[at] = judged._replace(diagnosis=text)
    return result._replace(solutions=tuple(results))


def of_stress(
    context: Context, target: Target, options: Options, result: StressResult
) -> StressResult:
    if not (failure := result.failure) or failure.shown_by == "checked build":
        return result
    test = Test("stress", failure.input, failure.answer, verbatim=True)
    text = of_test(context, target, options, result.limits, test, failure.result)
    return result._replace(failure=failure._replace(diagnosis=text))


def of_test(
    context: Context,
    target: Target,
    options: Options,
    limits: Limits,
    test: Test,
    result: TestResult,
) -> str:
    """For the target's one solution, which got `result` on `test`."""
    problem, solution = target.problem, target.solutions[0]
    case = _Diagnosis(context, problem, solution, options, limits, _REFEREES, lambda *_: test)
    with _interruptible(context):
        return case.diagnose([result])[0]
    return ""


@contextlib.contextmanager
def _interruptible(context: Context) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        context.note("the diagnosis was interrupted; the verdict stands")


class _Diagnosis:
    def __init__(
        self,
        context: Context,
        problem: Problem,
        solution: Solution,
        options: Options,
        limits: Limits,
        roles: frozenset[str],
        find: Callable[[Prepared, str], Test],
    ) -> None:
        self.context, self.problem, self.solution = context, problem, solution
        self.options, self.limits, self.roles, self.find = options, limits, roles, find

    def diagnose(self, results: Sequence[TestResult]) -> tuple[str, TestResult | None]:
        """The finding, and the test that it is from."""
        failed = sorted((r for r in results if r.verdict in _DIAGNOSED), key=lambda r: r.input_size)
        try:
            return self._search(failed) if failed else ("", None)
        except (JudgeError, OSError) as error:
            reason = str(error).partition("\n")[0]
            self.context.note(f"no diagnosis of {self.solution.name}: {reason}")
            return "", None

    def _search(self, failed: list[TestResult]) -> tuple[str, TestResult | None]:
        plan = recipe.plan(solution_request(self.problem, self.solution), self.context.cache)
        source = plan.source
        folders = (source.path.parent, *self.problem.include)
        ownership = crashes.Ownership(source.path, plan.own, folders)

        def read(result: TestResult) -> str:
            stderr = result.evidence.stderr if result.evidence else b""
            return crashes.explain(plan.language.family, stderr, ownership)

        for result in failed:
            if text := read(result):
                return text, result
        if not recipe.can_sanitize(plan.language) or self.options.sanitize:
            return "", None
        prepared, built, checked = self._sanitized()
        # A wrong answer on a small test may have nothing to do with a crash on a larger one.
        crashed = [result for result in failed if result.verdict == Verdict.RE]
        for result in {result.name: result for result in failed[:1] + crashed[:1]}.values():
            test = self.find(prepared, result.name)
            self.context.progress("Diagnosing", detail=self.solution.name)
            again = self.context.executor.call(evaluate, built, checked, test)
            if text := read(again):
                return text, result
            if again.verdict not in (Verdict.AC, result.verdict):
                raise JudgeError(f"the sanitizer build got {again.verdict}: {again.message}")
        self.context.note(f"the sanitizers found nothing in {self.solution.name}")
        return "", None

    def _sanitized(self) -> tuple[Prepared, BuiltProblem, Executable]:
        context, problem = self.context, self.problem
        (compiled,) = build_all(context, [solution_request(problem, self.solution, sanitize=True)])
        if isinstance(compiled, CompileError):
            lines = str(compiled).splitlines()
            first = next((line for line in lines if "error" in line or "cannot" in line), lines[0])
            raise CompileError(f"the sanitizer build failed: {first[:200]}")
        if not isinstance(compiled, Executable):
            raise compiled
        prepared = prepare(context, problem, [self.solution], self.options, self.roles)
        return prepared, prepared.built._replace(limits=self.limits), compiled
