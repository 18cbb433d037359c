"""The job that tries wrong solutions and mutants on tests."""

import contextlib
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.engine import cases
from judge.engine.built_problem import BuiltProblem
from judge.engine.evaluate import evaluate, result_of
from judge.engine.jury import reference
from judge.engine.jury.admission import admit
from judge.engine.jury.reference import Allowance
from judge.engine.referee.live import LiveRuns
from judge.engine.screen import screen_many
from judge.model.errors import ProblemError
from judge.model.problem import Test
from judge.model.results import TestResult
from judge.model.verdict import FAILURES, TIMEOUTS, Verdict
from judge.programs.executable import Executable

# A mutant that takes this much longer than the unchanged program is taken to run for ever.
_SLOWER, _MARGIN = 10, 0.1
_COST_OF_SWITCHES = 4  # times the time limit, for the unchanged program
_FOR_PACKED = Allowance(0.5)


class Trial(NamedTuple):
    built: BuiltProblem
    code: Executable
    numbers: Sequence[int]  # of its mutants; a solution is tried as the one number 0
    tests: Sequence[Test]
    deadline: float  # by the clock that machines share
    most: int = 1  # killers to find for each
    confirms: bool = False  # a mutant's failure in a cold run, as a listed solution's always is


class Kills(NamedTuple):
    # By number, the verdict at each place in `tests` that kills. The untried are left out.
    by_number: dict[int, dict[int, Verdict]]
    is_unfit: bool = False  # the unchanged program passes none of the tests


def is_kill(result: TestResult) -> bool:
    """A doubt about the input is the test's, and comes with it in every later run."""
    doubt = result.doubt
    return result.verdict in FAILURES and (not doubt or doubt.kind in ("unread", "assumption"))


def kills(trial: Trial) -> Kills:
    built, code, tests = trial.built, trial.code, dict(enumerate(trial.tests))
    if code.request.source.mutants:
        if built.needs_answer and built.reference and built.reference.source.path == code.path:
            tests = {at: test for at, test in tests.items() if test.answer is not None}
        patient = built.with_time(built.limits.time * _COST_OF_SWITCHES)
        unchanged = zip(tests, _results(patient, _mutant(code, 0), list(tests.values())))
        times = {at: result.cpu for at, result in unchanged if result.verdict == Verdict.AC}
        if not times:
            return Kills({number: {} for number in trial.numbers}, is_unfit=bool(tests))
        tests, slowest = {at: tests[at] for at in times}, max(times.values())
        built = built.with_time(min(_SLOWER * slowest + _MARGIN, 2 * slowest + built.limits.time))
    found = {}
    for number in trial.numbers:
        if time.time() > trial.deadline:
            break
        found[number] = dict(_killers(trial, built, number, tests))
    return Kills(found)


def _killers(
    trial: Trial, built: BuiltProblem, number: int, tests: dict[int, Test]
) -> Iterator[tuple[int, Verdict]]:
    code = _mutant(trial.code, number) if number else trial.code
    confirms, found = trial.confirms or not number, 0
    for at, result in zip(tests, _results(built, code, list(tests.values()))):
        if is_kill(result) and (not confirms or is_kill(evaluate(built, code, tests[at], 0))):
            yield at, result.verdict
            found += 1
            if found == trial.most or result.verdict in TIMEOUTS:  # each would take as long
                return


def _mutant(code: Executable, number: int) -> Executable:
    source = code.request.source
    source = source._replace(args=(str(number), *source.args))
    return code._replace(request=code.request._replace(source=source))


def _results(built: BuiltProblem, code: Executable, tests: Sequence[Test]) -> Iterator[TestResult]:
    """From quick starts."""
    if any(test.args or test.checker_args or test.files for test in tests):
        return (result_of(LiveRuns(built, code, test, quick=True), 0) for test in tests)
    answered = [(test.read_input(), test.read_answer()) for test in tests]
    return screen_many(built, code, answered, 0, confirms=False)


def packed(built: BuiltProblem, inputs: Sequence[bytes], subtask: str | None) -> bytes | None:
    """As many of their cases as one valid input holds, and the reference answers quickly."""
    found = [cases.of(built, input) for input in inputs]
    wanted = list({tuple(case.lines): case for one in found for case in one.cases}.values())
    wanted.sort(key=lambda case: sum(map(len, case.lines)))
    while len(wanted) > 1 and (input := found[0].joined(wanted)):
        with contextlib.suppress(ProblemError):
            is_valid = admit(built, input, "rewritten", subtask).basis == "validated"
            if is_valid and reference.ask_quickly(built, input, _FOR_PACKED)[0] is not None:
                return input
        wanted = wanted[: len(wanted) * 2 // 3]
    return None
