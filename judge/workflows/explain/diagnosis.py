"""Finds the line behind a failure, after its verdict is known. Nothing here changes a verdict."""

import contextlib
from collections.abc import Callable, Iterator, Sequence

from judge.engine.built_problem import BuiltProblem
from judge.engine.evaluate import EXCERPT, evaluate
from judge.model.errors import CompileError, JudgeError
from judge.model.problem import Limits, Problem, Solution, Test
from judge.model.results import RunResult, StressResult, TestResult
from judge.model.verdict import Verdict
from judge.programs import build, crashes, recipe
from judge.programs.executable import BuildRequest, Executable
from judge.workflows.context import Context
from judge.workflows.judging.testset import TestSet
from judge.workflows.problem.builds import build_all, solution_request
from judge.workflows.problem.instrumented import checked_request
from judge.workflows.problem.options import Options
from judge.workflows.problem.prepare import Prepared, needed_roles, prepare
from judge.workflows.problem.target import Target

_DIAGNOSED = (Verdict.RE, Verdict.WA)
_REFEREES = frozenset({"checker", "interactor"})
_LATER = "for a diagnosis by the sanitizers, run the Reproduce command"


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
    context: Context, target: Target, options: Options, result: StressResult, waits: bool = True
) -> StressResult:
    """Unless it `waits`, it makes no build for a failure that `judge run` can be given later."""
    if not (failure := result.failure) or failure.shown_by == "checked build":
        return result
    test = Test("stress", failure.input, failure.answer, verbatim=True)
    builds = waits or not failure.test or bool(failure.shown_by)
    text = of_test(context, target, options, result.limits, test, failure.result, builds)
    return result._replace(failure=failure._replace(diagnosis=text))


def of_test(
    context: Context,
    target: Target,
    options: Options,
    limits: Limits,
    test: Test,
    result: TestResult,
    builds: bool = True,
) -> str:
    """For the target's one solution, which got `result` on `test`."""
    problem, solution = target.problem, target.solutions[0]
    case = _Diagnosis(
        context, problem, solution, options, limits, _REFEREES, lambda *_: test, builds
    )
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
        builds: bool = True,
    ) -> None:
        """Unless it `builds`, it makes do with what is in the cache."""
        self.builds = builds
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
        request: BuildRequest | None = plan.request._replace(sanitize=True)
        is_whole = self.builds or self._is_built(request)
        if not is_whole:
            request = checked_request(plan.request)
        if not request or not (is_whole or self._is_built(request)):
            self.context.note(_LATER)
            return "", None
        prepared, built, checked = self._sanitized(request)
        # A wrong answer on a small test may have nothing to do with a crash on a larger one.
        crashed = [result for result in failed if result.verdict == Verdict.RE]
        for result in {result.name: result for result in failed[:1] + crashed[:1]}.values():
            test = self.find(prepared, result.name)
            self.context.progress("Diagnosing", detail=self.solution.name)
            again = self.context.executor.call(evaluate, built, checked, test, EXCERPT, True)
            if text := read(again):
                return text, result
            if again.verdict not in (Verdict.AC, result.verdict):
                raise JudgeError(f"the sanitizer build got {again.verdict}: {again.message}")
        nothing = f"the sanitizers found nothing in {self.solution.name}"
        self.context.note(nothing if is_whole else _LATER)
        return "", None

    def _is_built(self, request: BuildRequest | None) -> bool:
        cache = self.context.cache
        return bool(request and build.find(recipe.plan(request, cache), cache))

    def _sanitized(self, request: BuildRequest) -> tuple[Prepared, BuiltProblem, Executable]:
        context, problem = self.context, self.problem
        (compiled,) = build_all(context, [request])
        if isinstance(compiled, CompileError):
            lines = str(compiled).splitlines()
            first = next((line for line in lines if "error" in line or "cannot" in line), lines[0])
            raise CompileError(f"the sanitizer build failed: {first[:200]}")
        if not isinstance(compiled, Executable):
            raise compiled
        prepared = prepare(context, problem, [self.solution], self.options, self.roles)
        return prepared, prepared.built._replace(limits=self.limits), compiled
