"""Tries the saved failures, before any new test."""

import contextlib
from pathlib import Path

from judge.engine.built_problem import BuiltProblem
from judge.engine.evaluate import evaluate
from judge.engine.jury import test_cache
from judge.engine.jury.admission import admit, basis_of
from judge.engine.jury.reference import Allowance
from judge.formats import failures
from judge.formats.failures import Provenance, SavedFailure
from judge.model.errors import ConfigError, ProblemError
from judge.model.files import shown
from judge.model.problem import Problem, Subtask, Test
from judge.model.results import Failure, Original
from judge.model.verdict import Verdict
from judge.programs.executable import Executable
from judge.workflows.context import Context
from judge.workflows.problem import saved_failures
from judge.workflows.stress.candidate import WHOLE


class Replay:
    def __init__(
        self,
        context: Context,
        problem: Problem,
        built: BuiltProblem,
        solution: Executable,
        subtask: Subtask | None,
        provenance: Provenance,
    ) -> None:
        self.context, self.problem, self.built = context, problem, built
        self.solution, self.subtask, self.provenance = solution, subtask, provenance
        self.count = 0
        self.for_self_checks: list[bytes] = []  # which alone showed that these fail

    def first_failure(self) -> Failure | None:
        """One that only an edited input shows is left for the search to find again."""
        for saved in saved_failures.current(self.context, self.problem, self.built):
            self.context.progress("Replaying saved failures", detail=saved.test.name)
            if failure := self._failure(saved):
                return failure
        if self.count and not self.for_self_checks:
            self.context.note(f"the saved failures pass now ({self.count})")
        return None

    def _failure(self, saved: SavedFailure) -> Failure | None:
        doubtful = saved.basis == "edited" and not self.built.can_validate
        if doubtful and not saved.original:
            return None
        whole = self._judged(saved, saved.original) if saved.original else None
        small = self._judged(saved, saved.test)
        judged = [failure for failure in (small, whole) if failure]
        if judged:
            self.count += 1
            self._bring_up_to_date(saved, judged)
        if saved.shown_by and (vouched := whole if doubtful else small):
            self.for_self_checks.append(vouched.input)
        failed = [failure for failure in judged if failure.result.verdict != Verdict.AC]
        if not failed or (doubtful and whole not in failed):
            return None
        if doubtful and whole and failed[0] is small:
            original = Original(whole.input, whole.answer, whole.path)
            return failed[0]._replace(basis="edited", original=original)
        return failed[0]

    def _judged(self, saved: SavedFailure, test: Test) -> Failure | None:
        """None if it is left out; its verdict may be AC."""
        context, built, path, input = self.context, self.built, test.input, test.read_input()
        assert isinstance(path, Path)
        if reason := context.pool.call(admit, built, input, "given").complaint:
            context.warn(f"{shown(path)} is left out, as it is not valid now: {reason}")
            return None
        if (
            self.subtask
            and context.pool.call(admit, built, input, "given", self.subtask.name).reason
        ):
            return None
        if saved_failures.answer_is_stale(self.problem, saved):
            test = test._replace(answer=None)
        try:
            if built.reference:
                allowance = Allowance(max(2, built.limits.time))
                test, _ = context.pool.call(test_cache.answer, built, test, allowance)
            result = context.executor.call(evaluate, built, self.solution, test, WHOLE)
            if result.verdict == Verdict.JE:
                raise ProblemError(result.message)
        except ProblemError as error:
            vouched = saved.provenance and (saved.basis != "edited" or path != saved.path)
            if built.can_validate or vouched:
                raise
            reason = str(error).partition("\n")[0]
            context.warn(f"{shown(path)} is left out, as it may not be valid: {reason}")
            return None
        if not result.checked and built.reference and result.verdict == Verdict.AC:
            context.warn(f"{shown(path)} is not checked, as {built.reference} gives no answer")
            return None
        return Failure(
            result,
            input,
            test.read_answer(),
            origin="a saved failure",
            found_size=len(input),
            path=path,
            test=test.name,
            basis=basis_of(built, "given"),
        )

    def _bring_up_to_date(self, saved: SavedFailure, judged: list[Failure]) -> None:
        """It counts for the programs as they are now. Its answer is replaced only if the reference
        alone has changed, which is a mend: a new problem has a new solution."""
        then, programs, answered_by = saved.provenance, self.provenance.programs, saved.answered_by
        changed = saved_failures.changes(self.problem, saved)
        answers = {f.path: f.answer for f in judged if f.path and f.answer is not None}
        mended = False
        if then is None:
            # Nothing tells whose answer it has. If that is disputed, a record makes `run` ask anew.
            stored = saved.test.read_answer() or b""
            if answers.get(saved.path, stored).split() == stored.split():
                return
        else:
            reference = then.programs.get("reference")
            own_answer = reference is not None and reference.checksum == answered_by
            all_answered = len(answers) == (2 if saved.original else 1)
            mended = own_answer and all_answered and changed.keys() == {"reference"}
            programs = then.programs | programs
            if "generator" in then.programs and "generator" not in changed:
                programs["generator"] = then.programs["generator"]
        with contextlib.suppress(ConfigError):  # a folder that cannot be written stays as it is
            if mended:
                for path, answer in answers.items():
                    failures.write_answer(path, answer)
                answered_by = programs["reference"].checksum
            now = self.provenance._replace(programs=programs)
            failures.write_record(saved.path, saved.basis, now, answered_by, saved.shown_by)
