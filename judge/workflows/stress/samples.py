"""Tries a problem's samples on the solution and on the reference."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from judge.engine.built_problem import BuiltProblem
from judge.engine.evaluate import evaluate
from judge.engine.jury import reference
from judge.engine.jury.admission import ALLOWANCE, admit
from judge.engine.jury.reference import Allowance
from judge.engine.referee.checker import check
from judge.engine.workers.watchdog import working_on
from judge.model.errors import ProblemError
from judge.model.files import shown
from judge.model.problem import Problem, Subtask, Test
from judge.model.results import TestResult
from judge.model.verdict import Verdict
from judge.programs.executable import Executable
from judge.workflows.context import Context
from judge.workflows.problem.saved_failures import loose_samples
from judge.workflows.stress.candidate import WHOLE

_LEFT_OVER = 12 * 3600  # seconds: longer than a contest


class SampleRun(NamedTuple):
    test: Test
    result: TestResult  # the solution's
    contradiction: str = ""  # how the reference fails it
    reference_agrees: bool = False

    @property
    def someone_agrees(self) -> bool:
        return self.reference_agrees or (self.result.verdict == Verdict.AC and self.result.checked)


def _judge(built: BuiltProblem, solution: Executable, test: Test, contradiction: str) -> SampleRun:
    output = None
    with working_on(f"test {test.name}"):
        try:
            if built.is_batch:
                output, _ = reference.ask(built, test, Allowance(max(2, built.limits.time)))
        except ProblemError as error:
            contradiction = contradiction or error.reason
        if test.answer is None:
            test = test._replace(answer=output, trusted=True)
        elif output is not None:
            decision = check(built, test, test.read_input(), output, test.read_answer())
            if not decision.accepted:
                contradiction = f"{built.reference} contradicts a sample: {decision.message}"
    agrees = output is not None and not contradiction
    return SampleRun(test, evaluate(built, solution, test, WHOLE), contradiction, agrees)


def _place(test: Test) -> str:
    return shown(test.input) if isinstance(test.input, Path) else test.name


class Samples(NamedTuple):
    context: Context
    built: BuiltProblem
    solution: Executable
    subtask: Subtask | None
    passed: list[bytes]  # is given the inputs that the solution passes

    def of_problem(self, problem: Problem) -> SampleRun | None:
        """The first that the solution fails."""
        return self._first_failure(self._runs([test for test in problem.tests if test.sample]), "")

    def beside_solution(self, fits: Callable[[bytes], bool]) -> SampleRun | None:
        """Loose tests, which may be left from another problem. `fits` tells whether an input has
        the generator's layout."""
        if not self.built.is_batch:
            return None
        runs = self._runs(loose_samples(self.solution.path))
        familiar = any(run.someone_agrees for run in runs)
        kept = []
        for run in runs:
            if run.reference_agrees or (run.result.verdict == Verdict.AC and not run.contradiction):
                kept.append(run)
            elif not fits(run.test.read_input()):
                self._leave_out(run.test, "it is not laid out as the generator's inputs are")
            elif not familiar and self._is_old(run.test):
                self._leave_out(run.test, "no program passes it, and it is much older than they")
            else:
                kept.append(run)
        return self._first_failure(kept, "; if it is another problem's, move it away")

    def _leave_out(self, test: Test, reason: str) -> None:
        self.context.warn(f"{_place(test)} is taken for another problem's test: {reason}")

    def _is_old(self, test: Test) -> bool:
        programs = (self.built.generator, self.built.reference)
        paths = [self.solution.path, *(program.source.path for program in programs if program)]
        assert isinstance(test.input, Path)
        return test.input.stat().st_mtime + _LEFT_OVER < min(p.stat().st_mtime for p in paths)

    def _runs(self, tests: list[Test]) -> list[SampleRun]:
        context, built, jobs = self.context, self.built, []
        subtask = self.subtask.name if self.subtask else None
        for test in tests:
            context.progress("Trying the samples", detail=test.name)
            input = test.read_input()
            with working_on(f"test {test.name}"):
                found = context.pool.call(admit, built, input, "given", subtask, ALLOWANCE, test)
            if found.refused_by != "validator":
                contradiction = found.reason and f"the filter rejects a sample: {found.reason}"
                jobs.append((built, self.solution, test, contradiction))
            elif not subtask:
                context.warn(f"{_place(test)} is left out, as it is not valid: {found.reason}")
        return list(context.executor.map(_judge, jobs))

    def _first_failure(self, runs: list[SampleRun], advice: str) -> SampleRun | None:
        for run in runs:
            if run.contradiction or run.result.verdict == Verdict.JE:
                reason = run.contradiction or run.result.message
                raise ProblemError(reason).during(_place(run.test) + advice)
        self.passed.extend(
            run.test.read_input() for run in runs if run.result.verdict == Verdict.AC
        )
        return next((run for run in runs if run.result.verdict != Verdict.AC), None)
