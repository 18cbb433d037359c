"""New inputs for one subtask: those of a stress test, and those of a profile."""

import time
from typing import NamedTuple

from judge.engine.built_problem import BuiltProblem
from judge.engine.evaluate import evaluate
from judge.engine.jury.reference import ReferenceBudget
from judge.inputs.draws.request import Request, size_for, test_seed
from judge.model.errors import ProblemError
from judge.model.problem import Subtask, Test
from judge.model.results import TestResult
from judge.model.verdict import Verdict
from judge.programs.executable import Executable
from judge.workflows.author.strengthen.jobs import is_kill
from judge.workflows.context import Context
from judge.workflows.problem.instrumented import InstrumentedBuilds
from judge.workflows.profile import scaling
from judge.workflows.profile.sizes import SizeSeries, Subject
from judge.workflows.profile.worst_case import Search
from judge.workflows.stress.caution import cautious
from judge.workflows.stress.guide import Guide
from judge.workflows.stress.random_tests import RandomTests

# An input is costly from this length, or from this much over twice the quickest one's time.
_COSTLY_BYTES, _COSTLY_SECONDS = 4000, 0.02
_CLEARLY = 1.5  # times the time limit, so that the test still kills on a faster machine
_GROWTH_SHARE = 0.2  # of the time for a slow input


class Round(NamedTuple):
    subtask: str | None
    cheap: list[Test]
    costly: list[Test]
    failing: Test | None  # it has failed the solution
    novel: list[Test]  # those of the cheap ones that made a program do something new


def is_costly(length: int, seconds: float, quickest: float) -> bool:
    return length > _COSTLY_BYTES or seconds > 2 * quickest + _COSTLY_SECONDS


def _test(input: bytes, answer: bytes | None) -> Test:
    return Test("", input, answer, verbatim=True, trusted=True, made_up=True)


class Inputs:
    """Those with which `stress` would try a solution, so they follow its feedback too."""

    def __init__(
        self,
        context: Context,
        built: BuiltProblem,
        seed: int,
        samples: list[bytes],
        builds: InstrumentedBuilds,
        code: Executable,
        subtask: Subtask | None,
    ) -> None:
        self.context, self.code, self.subtask = context, code, subtask.name if subtask else None
        args, generator = subtask.args if subtask else (), built.generator

        def request(index: int) -> Request:
            size = size_for(index)
            small = bool(generator and generator.recordable) and size is not None and index % 2 == 0
            return Request(test_seed(seed, index), size, args, self.subtask, small)

        sure = cautious(built, request, TestResult("", Verdict.WA))
        self.built, self._requests = sure or (built._replace(sure_only=True), request)
        self._tests = RandomTests(context, "", self._requests, ReferenceBudget(1.0, adapts=True))
        self._guide = self._tests.guide = Guide(self.built, code, self._requests, samples, builds)
        self._seen: set[int] = set()
        self._quickest = float("inf")

    @property
    def is_exhausted(self) -> bool:
        return self._tests.is_over(-1)

    def round(self, deadline: float) -> Round:
        passed = self._tests.collected = []
        seconds = deadline - time.time()
        # With a count of tests, a round waits for its traced builds, so a seed gives the same ones.
        failed = self._tests.first_failure(self.built, self.code, seconds, 1 << 62, lambda: True)
        if failed and failed.result.verdict == Verdict.JE:
            raise ProblemError(failed.result.message)
        self._quickest = min([self._quickest, *(one.cpu for one in passed if one.cpu)])
        found = Round(
            self.subtask, [], [], _test(failed.input, failed.answer) if failed else None, []
        )
        # Workers share what has passed, so which of them reports an input is left to chance.
        for input, answer, cpu in sorted(passed, key=lambda one: (len(one.input), one.input)):
            if hash(input) not in self._seen:
                self._seen.add(hash(input))
                costly = is_costly(len(input), cpu, self._quickest)
                (found.costly if costly else found.cheap).append(_test(input, answer))
        novel = {entry.text for entry in self._guide.entries if entry.features}
        return found._replace(novel=[test for test in found.cheap if test.input in novel])

    def slow(self, deadline: float) -> Test | None:
        """One on which the solution breaks a limit, or crashes."""
        context, code = self.context, self.code
        built = self.built._replace(sure_only=False, screening=False)
        base = self._requests(0)._replace(size=None, small_draws=False)
        scale = context.executor.call(scaling.discover, built, base)
        # Answers are not checked here, as the reference may be too slow for these inputs.
        timed = built.with_time(built.limits.time * _CLEARLY)._replace(reference=None)
        subject, seconds = Subject(context, timed, code, scale, base.seed), deadline - time.time()
        series, until = SizeSeries(subject, seconds * _GROWTH_SHARE), time.monotonic() + seconds
        series.measure(until)
        search = Search(subject, series)
        if not series.failure:
            search.run(until)
        worst = series.failure or search.worst
        if not worst or worst.basis == "edited":
            return None
        test = _test(worst.input, None)
        is_near = (
            worst.result.verdict != Verdict.AC or worst.result.cpu > code.limits(built.limits).time
        )
        runs = (context.executor.call(evaluate, built, code, test, 0) for _ in range(2))
        return test if is_near and all(map(is_kill, runs)) else None
