"""Two quick tries of a problem's own checker, before its word is taken."""

import contextlib

from judge.engine.built_problem import BuiltProblem
from judge.engine.evaluate import check_the_checker
from judge.engine.jury import reference
from judge.engine.referee.checker import NONSENSE, check, with_other_numbers
from judge.model.errors import ProblemError
from judge.model.problem import Test
from judge.model.results import Excerpt, TestResult
from judge.programs.executable import Executable
from judge.workflows.context import Context


def reads_the_output(context: Context, built: BuiltProblem, test: Test) -> bool | None:
    """False: it accepts anything on this test. None: this test cannot tell, as its answer is
    empty."""
    checker, answer = built.custom_checker, test.read_answer()
    # A function must read all of the output, and a package's checker has been tried by its authors.
    if not checker or not isinstance(checker.code, Executable) or test.vetted:
        return True
    if built.objective:  # any output may be valid, so long as nonsense does not win
        if built.objective == "max" or context.executor.call(_score, built, test, NONSENSE) != 0:
            return True
        context.doubt(
            "unchecked",
            f"{checker} gives nonsense the perfect score 0, so what it accepts is not checked",
            "to reject, have it print a reason too, or exit with 1",
        )
        return False
    if answer is not None and not answer.strip():
        return None
    accepts_empty = context.executor.call(_accepts, built, test, b"")
    if accepts_empty is None and answer and context.executor.call(_only_parses, built, test):
        message = f"{checker} accepts other numbers on test {test.name}, and crashes on all else"
        context.doubt("unchecked", message, "have it exit with 1 when it rejects")
        return False
    if not accepts_empty:
        return True
    complaint = f"{checker} accepts empty output"
    if not context.executor.call(_accepts, built, test, NONSENSE):
        if answer is None:  # empty output may be right
            return True
        context.warn(f"{complaint} on test {test.name}; 'judge verify' tries it further")
        return True
    swapped = test._replace(answer=NONSENSE)
    if answer and not context.executor.call(_accepts, built, swapped, answer):
        raise ProblemError(
            f"{complaint}: it judges the answer in place of the output. If it takes 'input answer "
            "output', give --protocol boj, or 'protocol: boj' in problems.yaml"
        )
    message = f"{complaint}, and nonsense too, so what it accepts is not checked"
    context.doubt("unchecked", message, "have it exit with 1 when it rejects")
    return False


def _accepts(built: BuiltProblem, test: Test, output: bytes) -> bool | None:
    """None: it crashes, which passes nobody."""
    with contextlib.suppress(ProblemError):
        return check(built, test, test.read_input(), output, test.read_answer()).accepted
    return None


def _only_parses(built: BuiltProblem, test: Test) -> bool:
    others = with_other_numbers(test.read_answer() or b"")
    crashes = _accepts(built, test, NONSENSE) is None
    return crashes and bool(others) and all(_accepts(built, test, other) for other in others)


def _score(built: BuiltProblem, test: Test, output: bytes) -> float | None:
    with contextlib.suppress(ProblemError):
        return check(built, test, test.read_input(), output, test.read_answer()).score
    return None


def must_accept_the_reference(
    context: Context, built: BuiltProblem, test: Test, result: TestResult
) -> TestResult:
    """For a rejection. Gives the result with the reference's output as its answer."""
    if test.trusted or not built.reference:
        return result
    answer = context.executor.call(_accepted_answer, built, test)
    if answer is None or result.evidence is None or result.evidence.answer:
        return result
    return result._replace(evidence=result.evidence._replace(answer=Excerpt.of(answer)))


def _accepted_answer(built: BuiltProblem, test: Test) -> bytes | None:
    answer = reference.answer(built, test)
    check_the_checker(built, test, test.read_input(), answer)
    return answer
