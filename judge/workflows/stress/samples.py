"""Tries a problem's samples on the solution and on the reference."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.checking import leeway
from judge.checking.reader import NUMBER
from judge.engine import doubts
from judge.engine.built_problem import BuiltProblem
from judge.engine.evaluate import evaluate
from judge.engine.jury import reference
from judge.engine.jury.admission import ALLOWANCE, admit
from judge.engine.jury.reference import Allowance
from judge.engine.referee.checker import check
from judge.engine.workers.watchdog import working_on
from judge.model.errors import ProblemError
from judge.model.files import shown
from judge.model.outcome import Doubt
from judge.model.problem import Problem, Subtask, Test
from judge.model.results import TestResult
from judge.model.verdict import Verdict
from judge.programs.executable import Executable
from judge.workflows.context import Context
from judge.workflows.judging.second_look import with_second_look
from judge.workflows.problem.saved_failures import loose_samples
from judge.workflows.stress.candidate import WHOLE

_LEFT_OVER = 12 * 3600  # seconds: longer than a contest


class SampleRun(NamedTuple):
    test: Test
    result: TestResult  # the solution's
    contradiction: str = ""  # how the reference fails it
    reference_agrees: bool = False
    invalid: str = ""  # why the validator or the description rejects it
    may_both_be_right: bool = False  # the sample and the reference that contradicts it

    @property
    def is_valid(self) -> bool:
        return not self.invalid

    @property
    def someone_agrees(self) -> bool:
        return self.reference_agrees or (self.result.verdict == Verdict.AC and self.result.checked)


def _judge(built: BuiltProblem, solution: Executable, test: Test, contradiction: str) -> SampleRun:
    output, is_open = None, False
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
            if not decision.accepted and not doubts.about_output(built, test, output):
                contradiction = f"{built.reference} contradicts a sample: {decision.message}"
                if not output.strip():
                    contradiction += "; it printed nothing, so does it use files?"
                is_compared = built.uncertainty.comparison_is_assumed
                is_open = is_compared and leeway.looks_constructed(
                    output, test.read_answer() or b""
                )
    agrees = output is not None and not contradiction
    result = evaluate(built, solution, test, WHOLE)
    return SampleRun(test, result, contradiction, agrees, may_both_be_right=is_open)


def _place(test: Test) -> str:
    return shown(test.input) if isinstance(test.input, Path) else test.name


def _start(input: bytes) -> list[set[bool]]:
    """Whether its first two lines hold numbers, words or both."""
    lines = input.split(b"\n", 2)[:2]
    return [{bool(NUMBER.fullmatch(token)) for token in line.split()} for line in lines]


def _resembles(input: bytes, others: Sequence[bytes]) -> bool:
    """Only loosely, since a generator may always print one case, or a fixed n."""
    widths = {len(other.partition(b"\n")[0].split()) for other in others}
    has_their_width = len(widths) > 1 or len(input.partition(b"\n")[0].split()) in widths
    return has_their_width and _start(input) in map(_start, others)


class SamplesTried(NamedTuple):
    failed: SampleRun | None  # a sure failure, if there is one
    built: BuiltProblem  # with its doubt of the reference, if a sample has raised one


class Samples(NamedTuple):
    context: Context
    problem: Problem
    built: BuiltProblem
    solution: Executable
    subtask: Subtask | None
    passed: list[bytes]  # is given the inputs that the solution passes

    def try_all(self, looks_beside: bool, generated: Callable[[], Sequence[bytes]]) -> SamplesTried:
        """The problem's own and, if it `looks_beside` the solution, the loose tests there.
        Those may be left from another problem, which the `generated` inputs help to tell."""
        own = self._runs([test for test in self.problem.tests if test.sample])
        if doubt := self._doubt_of_the_reference(own):
            uncertainty = self.built.uncertainty._replace(reference_doubt=doubt)
            doubting = self._replace(built=self.built._replace(uncertainty=uncertainty))
            return doubting.try_all(looks_beside, generated)
        beside = looks_beside and self.built.is_batch
        loose = self._runs(loose_samples(self.solution.path)) if beside else []
        is_familiar = any(run.someone_agrees for run in loose)
        failed = []
        for run in own + loose:
            has_passed = run.result.verdict == Verdict.AC
            if has_passed and not run.contradiction:
                self.passed.extend([run.test.read_input()] if run.is_valid else [])
                continue
            if run in own:
                reason = "" if run.reference_agrees else run.invalid
            else:
                reason = run.invalid or self._why_foreign(run, is_familiar, generated)
            if not reason and (run.contradiction or run.result.verdict == Verdict.JE):
                advice = "" if run in own else "; if it is another problem's, move it away"
                error = ProblemError(run.contradiction or run.result.message)
                raise error.during(_place(run.test) + advice)
            if has_passed or run.result.verdict == Verdict.JE:
                self.context.note(f"{_place(run.test)} is left out: {reason}")
            else:
                failed.append(self._with_doubt(run, reason))
        first = min(failed, key=lambda run: run.result.doubt is not None, default=None)
        return SamplesTried(first, self.built)

    def _doubt_of_the_reference(self, runs: list[SampleRun]) -> Doubt | None:
        """A statement need not say that several answers are right, or may say so unnoticed."""
        run = next((run for run in runs if run.may_both_be_right), None)
        if not (run and self.problem.has_statement) or self.built.uncertainty.reference_doubt:
            return None
        message = (
            f"{run.contradiction} ({run.test.name}); it is wrong, or several answers are right"
        )
        return Doubt("reference", message, self.context.retyping.skeleton("check"))

    def _why_foreign(
        self, run: SampleRun, is_familiar: bool, generated: Callable[[], Sequence[bytes]]
    ) -> str:
        if run.someone_agrees:
            return ""
        if not self.built.can_validate and not _resembles(run.test.read_input(), generated()):
            return "it is not laid out as the generator's inputs are"
        if not is_familiar and self._is_old(run.test):
            return "no program passes it, and it is much older than they"
        return ""

    def _with_doubt(self, run: SampleRun, reason: str) -> SampleRun:
        subject = self.problem, self.built, self.solution, run.test
        if not reason:
            return run._replace(result=with_second_look(self.context, *subject, run.result))
        message = f"{_place(run.test)} may be another problem's: {reason}"
        doubt = Doubt("sample", message, "if it is, move it away; if not, mend the solution")
        return run._replace(result=run.result._replace(doubt=doubt))

    def _is_old(self, test: Test) -> bool:
        programs = (self.built.generator, self.built.reference)
        paths = [self.solution.path, *(program.source.path for program in programs if program)]
        assert isinstance(test.input, Path)
        return test.input.stat().st_mtime + _LEFT_OVER < min(p.stat().st_mtime for p in paths)

    def _runs(self, tests: list[Test]) -> list[SampleRun]:
        context, built, jobs, reasons = self.context, self.built, [], []
        subtask = self.subtask.name if self.subtask else None
        for test in tests:
            context.progress("Trying the samples", detail=test.name)
            input = test.read_input()
            with working_on(f"test {test.name}"):
                found = context.pool.call(admit, built, input, "given", subtask, ALLOWANCE, test)
            is_invalid = found.refused_by == "validator"
            if is_invalid and subtask:
                continue
            filtered = found.reason and not is_invalid
            contradiction = f"the filter rejects a sample: {found.reason}" if filtered else ""
            jobs.append((built, self.solution, test, contradiction))
            reasons.append(f"it is not valid: {found.reason}" if is_invalid else "")
        runs = context.executor.map(_judge, jobs)
        return [run._replace(invalid=reason) for run, reason in zip(runs, reasons)]
