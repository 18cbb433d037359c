"""An input that may be a counterexample, and the jobs that judge one such."""

from typing import NamedTuple

from judge.engine import conditions, verdict
from judge.engine.built_problem import BuiltProblem
from judge.engine.evaluate import EXCERPT, evaluate
from judge.engine.jury import reference
from judge.engine.jury.admission import admit
from judge.engine.jury.reference import Allowance, ReferenceRun
from judge.engine.screen import TEST_NAME, screen_many
from judge.inputs.draws.request import Request
from judge.model.errors import ProblemError
from judge.model.problem import Test
from judge.model.results import TestResult
from judge.model.verdict import Verdict
from judge.programs.executable import Executable

WHOLE = 1 << 26  # bytes of evidence


class Candidate(NamedTuple):
    input: bytes
    answer: bytes | None
    result: TestResult  # the solution's
    request: Request | None = None
    edited: bool = False  # it is not what the generator would make, and nothing has validated it
    sample: bool = False

    @property
    def is_doubtful(self) -> bool:
        return self.edited or self.result.doubt is not None


def judge_cold(
    built: BuiltProblem, solution: Executable, input: bytes, allowance: Allowance, keep: int
) -> tuple[Candidate, ReferenceRun]:
    test = Test(TEST_NAME, input, verbatim=True, made_up=True)
    answer, run = reference.ask(built, test, allowance, cold=True)
    result = evaluate(built, solution, test._replace(answer=answer, trusted=True), keep)
    return Candidate(input, answer, result), run


def judge_edited(
    built: BuiltProblem,
    solution: Executable,
    input: bytes,
    allowance: Allowance,
    subtask: str | None,
) -> Candidate | None:
    """None if it is not a valid input. If the reference fails on one that is, that is JE.

    A failure is not confirmed cold: only the last of a shrinker's is worth that.
    """
    try:
        admission = admit(built, input, "rewritten", subtask, allowance)
        if not admission.basis:
            return None
        answer = admission.answer
        if answer is None:
            answer, _ = reference.ask_quickly(built, input, allowance)
        keep = 0 if built.interactor else EXCERPT
        (result,) = screen_many(built, solution, [(input, answer)], keep, confirms=False)
    except ProblemError as error:
        answer, result = None, verdict.of_error(TEST_NAME, error)
    if result.verdict == Verdict.JE and (
        not built.vouches_for_edits or conditions.first_open(built, input)
    ):
        return None
    return Candidate(input, answer, result)
