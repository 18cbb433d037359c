"""In an input of several test cases, finds the one that a solution fails on.

The cases come from the description, or else are guessed and then borne out by running the failing
one alone. The solution is run on ever fewer of them, to see where the failure comes in.
"""

import bisect
import itertools
from collections.abc import Iterator
from typing import NamedTuple

from judge.engine.built_problem import BuiltProblem
from judge.engine.evaluate import evaluate
from judge.engine.jury import reference
from judge.engine.jury.reference import Allowance
from judge.engine.jury.validator import invalid
from judge.engine.problem_programs import spec
from judge.inputs.layout.cases import case_starts
from judge.model.errors import ProblemError
from judge.model.problem import Test
from judge.model.results import Difference, Excerpt, FailingCase, TestResult
from judge.model.verdict import TIMEOUTS, Verdict
from judge.programs.executable import Executable
from judge.workflows.context import Context

_SECONDS = 1.5  # for all the runs; a slower solution's failure is shown without its case
_MOST_BYTES = 1 << 22
_GUESSES = 3


class _Hang(Exception):
    """A program hangs on a part of the input, and each further run might take as long."""


def with_failing_case(
    context: Context, built: BuiltProblem, solution: Executable, test: Test, result: TestResult
) -> TestResult:
    evidence = result.evidence
    if not evidence or not built.is_batch or result.verdict not in (Verdict.WA, Verdict.RE):
        return result
    first = evidence.input.head.partition(b"\n")[0].strip()
    if not first.isdigit() or len(first) > 7 or not int(first) or evidence.input.size > _MOST_BYTES:
        return result
    if result.cpu * (int(first).bit_length() + 3) > _SECONDS:
        return result
    try:
        case = context.executor.call(_find, built, solution, test, result)
    except (ProblemError, _Hang):  # a part of a valid input need not be valid
        return result
    return result._replace(evidence=evidence._replace(case=case))


def _find(
    built: BuiltProblem, solution: Executable, test: Test, result: TestResult
) -> FailingCase | None:
    input = test.read_input()
    if built.description:
        divisions = [[case.partition(b"\n")[2] for case in spec(built).cases(input) or ()]]
    else:
        guesses = itertools.islice(_guessed(input), _GUESSES)
        divisions = [cases for cases in guesses if not invalid(built, b"1\n" + cases[0])]
    for cases in filter(None, divisions):
        if found := _Experiment(built, solution, test, result, cases).failing_case():
            return found
    return None


def _guessed(input: bytes) -> Iterator[list[bytes]]:
    lines = input.splitlines(keepends=True)
    if int(lines[0]) > 1:
        for starts in case_starts([line.split() for line in lines], int(lines[0])):
            yield [b"".join(lines[start:end]) for start, end in itertools.pairwise(starts)]


class _Experiment(NamedTuple):
    built: BuiltProblem
    solution: Executable
    test: Test
    result: TestResult
    cases: list[bytes]

    def failing_case(self) -> FailingCase | None:
        assert self.result.evidence
        difference = self.result.evidence.difference
        if len(self.cases) == 1:
            found: tuple[int, bool] | None = 0, False
        elif difference and not self.built.reference:
            found = self._by_output(self.result.evidence.output, difference)
        else:
            found = self._by_verdict()
        if found is None:
            return None
        at, passes_alone = found
        return FailingCase(at + 1, len(self.cases), Excerpt.of(self.cases[at]), passes_alone)

    def _by_verdict(self) -> tuple[int, bool] | None:
        """The index of the last case in the shortest failing start, and whether it passes alone."""
        cases = self.cases
        at = bisect.bisect_left(range(len(cases)), True, key=lambda n: self._fails(cases[: n + 1]))
        if at == len(cases):
            return None
        if not self.built.description:
            # Real cases have the same answers together as apart, in either order.
            other = cases[0] if at else cases[1]
            pair = [other, cases[at] if self.built.reference else other]
            first, second = (self._right_output([case]) for case in pair)
            together = self._right_output(pair), self._right_output(pair[::-1])
            if not first or together != (first + second, second + first):
                return None
        return at, at > 0 and self._judged([cases[at]], answered=True).passed

    def _by_output(self, whole: Excerpt, difference: Difference) -> tuple[int, bool] | None:
        """With only a stored answer: the first case whose output reaches the wrong token."""
        cases, answer, output = self.cases, self.test.read_answer() or b"", whole.head.split()
        right = len(answer[: difference.answer.offset].split())  # tokens before the wrong one
        lengths = range(1, len(cases))
        at = bisect.bisect_right(lengths, right, key=lambda n: len(self._output(cases[:n])))
        if len(answer.rstrip().splitlines()) == len(cases):
            at = min(at, difference.answer.line - 1)
        elif len(output) < len(answer.split()) and whole.size == len(whole.head):
            return None  # any earlier case may be the one that left tokens out
        before = self._output(cases[:at]) if at else []
        through, alone = self._output(cases[: at + 1]), self._output([cases[at]])
        passes_alone = bool(alone) and before + alone == answer.split()[: len(before + alone)]
        passes_alone = passes_alone and before + alone != through
        if not self.built.description:
            separate = len(self._output(cases[:1])) < len(answer.split())
            shared = min(len(through), len(output) - 1)
            if not separate or through[:shared] != output[:shared]:
                return None
            if not passes_alone and before + alone != through:
                return None
        return at, passes_alone

    def _test(self, cases: list[bytes], answered: bool) -> Test:
        input = b"%d\n" % len(cases) + b"".join(cases)
        test = self.test._replace(input=input, answer=None, verbatim=True, trusted=False)
        if not answered:
            return test
        answer, run = reference.ask(self.built, test, Allowance(_SECONDS))
        if run.gave_up_after:
            raise _Hang
        return test._replace(answer=answer)

    def _judged(self, cases: list[bytes], answered: bool) -> TestResult:
        built = self.built if answered else self.built._replace(checkers=(), objective=None)
        test = self._test(cases, answered)
        result = evaluate(built, self.solution, test, _MOST_BYTES, always=True)
        if result.verdict in TIMEOUTS:
            raise _Hang
        return result

    def _fails(self, cases: list[bytes]) -> bool:
        verdict = self.result.verdict
        return self._judged(cases, answered=verdict == Verdict.WA).verdict == verdict

    def _output(self, cases: list[bytes]) -> list[bytes]:
        evidence = self._judged(cases, answered=False).evidence
        return evidence.output.head.split() if evidence else []

    def _right_output(self, cases: list[bytes]) -> list[bytes]:
        """The reference's, or for want of one the solution's own."""
        answer = self._test(cases, answered=True).read_answer()
        return self._output(cases) if answer is None else answer.split()
