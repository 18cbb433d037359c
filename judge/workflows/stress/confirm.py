"""Runs a counterexample again in cold processes, before anyone is blamed."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from judge.checking.compare import compare
from judge.engine import doubts
from judge.engine.built_problem import BuiltProblem
from judge.engine.jury.reference import Allowance, Size
from judge.model.errors import ProblemError
from judge.model.problem import Comparison, Test
from judge.model.text import quote
from judge.model.verdict import TIMEOUTS, Verdict
from judge.programs.executable import Executable
from judge.workflows.context import Context
from judge.workflows.stress.candidate import WHOLE, Candidate, judge_cold

_CONFIRMATIONS = 12
_SMALL_INPUT = 1000


class Confirmer(NamedTuple):
    context: Context
    built: BuiltProblem
    solution: Executable
    reference_seconds: float
    hurried: bool = False  # after Ctrl-C

    def smallest(self, found: Candidate, history: Sequence[bytes]) -> tuple[Candidate, str]:
        """The last of `history` that fails, and how it is flaky, if it is."""
        self.context.progress("Confirming")
        for text in reversed(history):
            runs = self._runs(found, text)
            self._check_the_reference([*runs, found] if text == found.input else runs)
            failed = [candidate for candidate in runs if candidate.result.verdict != Verdict.AC]
            if failed:
                flaky = f"it failed {len(failed)} of {len(runs)} runs on this input"
                return failed[0], flaky if len(failed) < len(runs) else ""
        return found, "it failed once on this input, and then passed"

    def fails_again(self, found: Candidate) -> bool:
        runs = (self._run(found, found.input) for _ in range(3))
        return any(run.result.verdict != Verdict.AC for run in runs)

    def _check_the_reference(self, runs: list[Candidate]) -> None:
        answers = [candidate.answer for candidate in runs if candidate.answer is not None]
        for checker in (c for c in self.built.checkers if isinstance(c, Comparison)):
            for answer in answers:
                first = Test("", b"", answers[0], verbatim=True)
                may_differ = doubts.about_output(self.built, first, answer)
                if compare(*checker, answer, answers[0]) and not may_differ:
                    raise ProblemError(
                        f"{self.built.reference} gives both {quote(answers[0].strip())} and "
                        f"{quote(answer.strip())} for the input {quote(runs[0].input, 200)}"
                    )

    def _run(self, found: Candidate, text: bytes) -> Candidate:
        allowance = Allowance(max(self.reference_seconds, 2))
        if found.answer is None and len(text) > _SMALL_INPUT:
            allowance = allowance._replace(too_slow=(Size.of(text),))
        job = (self.built, self.solution, text, allowance, WHOLE)
        candidate, _ = self.context.executor.call(judge_cold, *job)
        if candidate.result.verdict == Verdict.JE:
            raise ProblemError(candidate.result.message)
        return candidate

    def _runs(self, found: Candidate, text: bytes) -> list[Candidate]:
        runs: list[Candidate] = []
        began = time.monotonic()
        while len(runs) < _CONFIRMATIONS:
            runs.append(self._run(found, text))
            sure = len(runs) >= 3 or runs[-1].result.verdict in TIMEOUTS or self.hurried
            if sure and time.monotonic() - began > 0.3:
                break
        return runs
