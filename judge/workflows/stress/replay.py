"""Tries the saved failures, before any new test."""

import contextlib
from collections.abc import Callable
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
from judge.workflows.judging.second_look import with_second_look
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

    def first_failure(self, is_typical: Callable[[bytes], bool]) -> Failure | None:
        """A sure one, if there is any. `is_typical` tells whether the generator, which has changed
        since, might still make an input."""
        doubtful = None
        for saved in saved_failures.current(self.context, self.problem, self.built):
            self.context.progress("Replaying saved failures", detail=saved.test.name)
            failure = self._failure(saved, is_typical)
            if failure and not failure.doubt:
                return failure
            doubtful = doubtful or failure
        if self.count and not self.for_self_checks and not doubtful:
            self.context.note(f"the saved failures pass now ({self.count})")
        return doubtful

    def _failure(self, saved: SavedFailure, is_typical: Callable[[bytes], bool]) -> Failure | None:
        whole = self._judged(saved, saved.original) if saved.original else None
        small = self._judged(saved, saved.test)
        judged = [failure for failure in (small, whole) if failure]
        failed = [failure for failure in judged if failure.result.verdict != Verdict.AC]
        failed = [
            one.doubted(None) if _generator_changed(one) and is_typical(one.input) else one
            for one in failed
        ]
        if judged:
            self.count += 1
            self._bring_up_to_date(saved, judged)
        is_edited = saved.basis == "edited" and not self.built.vouches_for_edits
        if saved.shown_by and (vouched := whole if is_edited else small):
            self.for_self_checks.append(vouched.input)
            if saved.ruling.confirmed and saved.ruling.doubt and self._is_unmended(saved):
                message = f"confirmed, and the solution is unchanged: {saved.ruling.doubt.message}"
                verdict = Verdict.RE if saved.shown_by == "checked build" else Verdict.WA
                result = vouched.result._replace(verdict=verdict, message=message, doubt=None)
                return vouched._replace(result=result)
        if len(failed) == 2 and is_edited:
            original = Original(failed[1].input, failed[1].answer, failed[1].path)
            return failed[0]._replace(basis="edited", original=original).doubted(failed[1].doubt)
        if failed and is_edited and failed[0].path == saved.path:
            return failed[0]._replace(basis="edited")
        return failed[0] if failed else None

    def _is_unmended(self, saved: SavedFailure) -> bool:
        then = saved.provenance.programs.get("solution") if saved.provenance else None
        return then is not None and then == self.provenance.programs.get("solution")

    def _judged(self, saved: SavedFailure, test: Test) -> Failure | None:
        """None if it is left out; its verdict may be AC."""
        context, built, path, input = self.context, self.built, test.input, test.read_input()
        assert isinstance(path, Path)
        if reason := context.pool.call(admit, built, input, "given").complaint:
            context.note(f"{shown(path)} is left out, as it is not valid now: {reason}")
            return None
        if (
            self.subtask
            and context.pool.call(admit, built, input, "given", self.subtask.name).reason
        ):
            return None
        if saved_failures.answer_is_stale(self.problem, saved):
            test = test._replace(answer=None)
        try:
            built = saved_failures.as_it_was_judged(context, self.problem, built, saved, test)
            if built.reference:
                allowance = Allowance(max(2, built.limits.time))
                test, _ = context.pool.call(test_cache.answer, built, test, allowance)
            result = context.executor.call(evaluate, built, self.solution, test, WHOLE)
            if result.verdict == Verdict.JE:
                raise ProblemError(result.message)
        except ProblemError as error:
            is_vouched_for = saved.provenance or built.can_validate
            if is_vouched_for and not built.uncertainty.input_doubt:
                raise
            reason = str(error).partition("\n")[0]
            context.note(f"{shown(path)} is left out, as it may not be valid: {reason}")
            return None
        was_answered = saved.test.answer is not None
        if not result.checked and built.reference and was_answered:
            saved_failures.left_out(context, saved.path, f"{built.reference} gives no answer")
            return None
        return Failure(
            with_second_look(context, self.problem, built, self.solution, test, result),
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
            # The one made it and vouches for it. The other's fault may be mended, unseen here.
            kept = ("generator", "solution") if saved.shown_by else ("generator",)
            programs |= {role: then.programs[role] for role in kept if role in then.programs}
        with contextlib.suppress(ConfigError):  # a folder that cannot be written stays as it is
            if mended:
                for path, answer in answers.items():
                    failures.write_answer(path, answer)
                answered_by = programs["reference"].checksum
            now = self.provenance._replace(programs=programs)
            failures.write_record(saved._replace(provenance=now, answered_by=answered_by))


def _generator_changed(failure: Failure) -> bool:
    return failure.doubt is not None and failure.doubt.kind == "generator"
