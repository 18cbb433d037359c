"""One pass of a search: random and guided tests, with the solution's self-checks among them."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Sequence

from judge.engine.built_problem import BuiltProblem
from judge.engine.jury.reference import ReferenceBudget
from judge.model.problem import Problem, Test
from judge.model.results import Failure
from judge.programs.executable import Executable
from judge.workflows.context import Context
from judge.workflows.judging.second_look import with_second_look
from judge.workflows.problem.instrumented import InstrumentedBuilds, checked_request
from judge.workflows.stress import unreached
from judge.workflows.stress.candidate import Candidate
from judge.workflows.stress.caution import Requests
from judge.workflows.stress.guide import Guide
from judge.workflows.stress.random_tests import RandomTests
from judge.workflows.stress.self_checks import SelfChecks

_BEFORE_SELF_CHECKS = 2500  # random tests, so that feedback has found inputs for them


class SearchPass:
    def __init__(
        self,
        context: Context,
        problem: Problem,
        built: BuiltProblem,
        solution: Executable,
        requests: Requests,
        samples: Sequence[bytes],
        builds: InstrumentedBuilds,
        is_plausible: Callable[[bytes], bool],
    ) -> None:
        """`samples` are those that it has passed. `is_plausible` is asked of edited inputs."""
        self.context, self.problem, self.built, self.solution = context, problem, built, solution
        self._requests, self._samples, self._builds = requests, list(samples), builds
        self._is_plausible = is_plausible
        self._begin(ReferenceBudget(1.0, adapts=True))

    def _begin(self, reference: ReferenceBudget) -> None:
        label = "Looking for a sure failure" if self.built.sure_only else "Stress"
        self.tests = RandomTests(self.context, label, self._requests, reference)
        self.guide = self.tests.guide = Guide(
            self.built, self.solution, self._requests, self._samples, self._builds
        )

    def find(
        self, seconds: float, most: int | None, self_checks: Callable[[], SelfChecks]
    ) -> Candidate | Failure | None:
        """Within that time and at `most` so many tests. A `Failure` has been shrunk."""
        deadline = time.monotonic() + seconds
        halfway = deadline - seconds / 2 if seconds < math.inf else deadline
        checked = checked_request(self.solution.request)

        def self_checks_are_due() -> bool:
            is_time = self.guide.random_tests >= _BEFORE_SELF_CHECKS or time.monotonic() > halfway
            return is_time and (bool(most) or self._builds.is_ready(checked))

        found: Candidate | Failure | None = self._until(deadline, most, self_checks_are_due)
        if not found and self.tests.tally.tests:
            found = self_checks().find(deadline - time.monotonic())
        if not found and time.monotonic() < deadline and not self.tests.is_over(most):
            if not self.built.sure_only:
                unreached.trace_large_inputs(self.context, self.guide)
            found = self._until(deadline, most)
        is_worth_more = self.tests.is_exhaustive and self.tests.tally.unchecked and not most
        if not found and is_worth_more and self.built.reference and not self.built.sure_only:
            found = self._with_longer_allowance(deadline)
        return found

    def _until(
        self, deadline: float, most: int | None, pause: Callable[[], bool] = lambda: False
    ) -> Candidate | None:
        built, solution = self.built, self.solution
        while found := self.tests.first_failure(
            built, solution, deadline - time.monotonic(), most, pause
        ):
            if found.edited and not self._is_plausible(found.input):
                continue
            test = Test("stress", found.input, found.answer, verbatim=True, made_up=True)
            result = with_second_look(
                self.context, self.problem, built, solution, test, found.result
            )
            if not (result.doubt and built.sure_only):
                return found._replace(result=result)
        return None

    def _with_longer_allowance(self, deadline: float) -> Candidate | None:
        """Every input has been tried, so the time that is left can go to a slow reference."""
        seconds = min((deadline - time.monotonic()) / 3, self.built.program_time)
        if seconds < 2 * self.tests.reference.allowance.seconds:
            return None
        first, found = (self.tests, self.guide), None
        self._begin(ReferenceBudget(seconds))
        try:
            found = self._until(deadline, None)
        finally:
            if not found and (self.tests.tally.unchecked or not self.tests.is_exhaustive):
                self.tests, self.guide = first
        return found
