"""Whether a failed `assert` in a checker or interactor is the solution's fault or its own."""

from typing import Any

from judge.checking.decision import Decision
from judge.checking.reader import Reader
from judge.engine.built_problem import BuiltProblem
from judge.engine.jury import reference
from judge.engine.referee.checker import check, check_by_function
from judge.engine.referee.live import LiveRuns
from judge.engine.referee.referee import referee
from judge.model.errors import ProblemError
from judge.model.problem import Test
from judge.programs.executable import Executable
from judge.programs.functions import Function


class _WatchedReader(Reader):
    was_read = False

    def __getattribute__(self, name: str) -> Any:
        if name != "was_read" and not name.startswith("_"):
            self.was_read = True
        return super().__getattribute__(name)


def require_solutions_fault(runs: LiveRuns, failed: Decision) -> None:
    built, test = runs.built, runs.test
    input, answer = test.read_input(), test.read_answer()
    program = built.interactor or built.custom_checker
    if program and built.is_batch and isinstance(program.code, Function):
        output = _WatchedReader(runs.output)
        again = check_by_function(built, program, input, output, answer)
        if again.assertion and not output.was_read:
            raise ProblemError(f"{program} crashed before it read the output: {failed.message}")
    theirs = _on_right_output(built, test, input, answer)
    if isinstance(theirs, Decision) and theirs.assertion == failed.assertion:
        right = f"the output of {built.reference}" if built.reference else "the test's answer"
        raise ProblemError(
            f"{program} rejects {right}, so one of the two is wrong: {theirs.message}"
        )


def _on_right_output(built: BuiltProblem, test: Test, input: bytes, answer: bytes | None) -> object:
    code = built.reference.code if built.reference else None
    if not built.is_batch:
        if not isinstance(code, Executable):
            return None
        runs = LiveRuns(built._replace(hidden=None), code, test, built.program_limits)
        return referee(runs, input, answer)
    if code and not test.trusted:
        output = reference.answer(built, test)
    else:
        output = answer if test.trusted or test.answer_is_output else None
    if output is None:
        return None
    return check(built, test, input, output, output if answer is None else answer)
