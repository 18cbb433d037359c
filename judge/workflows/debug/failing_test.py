"""Finds the test to debug by judging again, so that it is never one that has since been mended."""

import contextlib
from typing import NamedTuple

from judge.engine.built_problem import BuiltProblem
from judge.engine.evaluate import evaluate
from judge.engine.referee.live import LiveRuns
from judge.engine.referee.referee import referee
from judge.engine.referee.transcript import Speaker, Transcript
from judge.model.errors import CompileError, ConfigError, MissingToolchain, ProblemError
from judge.model.problem import Limits, Test
from judge.model.results import TestResult
from judge.model.units import count
from judge.model.verdict import Verdict
from judge.programs.executable import Executable
from judge.workflows.context import Context
from judge.workflows.judging.testset import TestSet
from judge.workflows.problem.builds import with_included_files
from judge.workflows.problem.options import Options
from judge.workflows.problem.prepare import needed_roles, prepare
from judge.workflows.problem.target import Target
from judge.workflows.problem.time_limit import with_time_limit


class FailingTest(NamedTuple):
    test: Test
    result: TestResult
    input: bytes  # what the solution's last run was given
    limits: Limits


def find(context: Context, target: Target, options: Options, name: str | None) -> FailingTest:
    """The first test that fails. Of those that match a `name`, the first will do if none does."""
    problem, solution = target.problem, target.only_solution("debug")
    prepared = prepare(context, problem, [solution], options, needed_roles(problem))
    (executable,) = prepared.solutions
    if isinstance(executable, (CompileError, MissingToolchain)):
        raise executable
    built = with_time_limit(context, problem, prepared.built, problem.tests)
    judged: dict[str, tuple[Test, TestResult]] = {}

    def found(test: Test, result: TestResult) -> FailingTest:
        if result.verdict == Verdict.JE:
            raise ProblemError(result.message).during(f"test {test.name}")
        input = context.pool.call(_last_input, built, executable, test)
        return FailingTest(test, result, input, built.limits)

    test_set = TestSet(context, problem, prepared, options.seed, names=[name] if name else ())
    test_set.require_answers()
    for stage in test_set.stages(saved_first=True):
        tests = with_included_files(problem, solution, stage)
        judges = (
            test_set.built_for.get(t.name, built)._replace(limits=built.limits) for t in tests
        )
        jobs = ((judge, executable, test, 0) for judge, test in zip(judges, tests))
        with contextlib.closing(context.executor.map(evaluate, jobs)) as results:
            for test, result in zip(tests, results):
                context.progress("Looking for the failure", detail=test.name)
                judged[test.name] = test, result
                if result.verdict != Verdict.AC:
                    break
        for test, result in judged.values():
            if result.verdict != Verdict.AC:
                return found(test, result)
    if name is None:
        raise ConfigError(
            f"{solution.name} fails none of its {count(len(judged), 'test')}; pick one with "
            "--test, or look for a failure with 'judge stress'"
        )
    return found(*next(iter(judged.values())))


class _Sent(Transcript):
    """All that each run was sent, where a transcript keeps only the two ends."""

    def __init__(self) -> None:
        super().__init__()
        self.by_run: dict[int, bytearray] = {}

    def add(self, run: int, speaker: Speaker, data: bytes) -> None:
        if speaker == "judge":
            self.by_run.setdefault(run, bytearray()).extend(data)


def _last_input(built: BuiltProblem, solution: Executable, test: Test) -> bytes:
    if built.is_batch:
        return test.read_input()
    runs = LiveRuns(built, solution, test)
    sent = runs.transcript = _Sent()
    referee(runs, test.read_input(), test.read_answer())
    return bytes(sent.by_run.get(runs.count, b""))
