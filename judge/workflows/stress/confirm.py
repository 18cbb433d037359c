"""Runs a counterexample again in cold processes, before anyone is blamed."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from judge.engine.built_problem import BuiltProblem
from judge.engine.jury.reference import Allowance, Size, require_agreement
from judge.model.errors import ProblemError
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
            on_text = [*runs, found] if text == found.input else runs
            answers = [one.answer for one in on_text if one.answer is not None]
            require_agreement(self.built, text, answers)
            failed = [candidate for candidate in runs if candidate.result.verdict != Verdict.AC]
            if failed:
                flaky = f"it failed {len(failed)} of {len(runs)} runs on this input"
                return failed[0], flaky if len(failed) < len(runs) else ""
        return found, "it failed once on this input, and then passed"

    def fails_again(self, found: Candidate) -> bool:
        runs = (self._run(found, found.input) for _ in range(3))
        return any(run.result.verdict != Verdict.AC for run in runs)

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
