"""`judge check`: a problem's validator and checker, on files that the user has."""

from pathlib import Path
from typing import NamedTuple

from judge.checking.decision import Decision
from judge.engine.built_problem import BuiltProblem
from judge.engine.jury import reference
from judge.engine.jury.admission import admit
from judge.engine.referee import checker as checkers
from judge.model import files
from judge.model.errors import ConfigError, ProblemError
from judge.model.files import shown
from judge.model.problem import Problem, Test
from judge.model.text import unix_text
from judge.workflows.context import Context
from judge.workflows.judging.checker_audit import reads_the_output
from judge.workflows.problem.options import Options
from judge.workflows.problem.prepare import prepare


class Checked(NamedTuple):
    validated: bool  # False: the problem has no validator
    invalid: str | None
    decision: Decision | None


def check(
    context: Context,
    problem: Problem,
    options: Options,
    subtask: str | None,
    input: Path,
    output: Path | None,
    answer: Path | None,
) -> Checked:
    test = Test(shown(input), files.read(input), files.read(answer) if answer else None)
    text = unix_text(files.read(output)) if output else None
    roles = {"validator"}
    if output:
        roles |= {"checker"} if answer else {"checker", "reference"}
    if output and not problem.is_batch:
        raise ConfigError(
            f"{problem.name} is interactive, so there is no output to check; use 'judge run'"
        )
    built = prepare(context, problem, (), options, roles).built
    if not (built.can_validate or built.filter) and text is None:
        raise ConfigError(
            f"{problem.name} has no 'validator' or 'input' to check an input with; add one"
        )
    reason = context.pool.call(admit, built, test.read_input(), "given", subtask).complaint
    if reason or text is None:
        return Checked(built.can_validate, reason, None)
    test = context.pool.call(_answered, built, test)
    decision = context.pool.call(
        checkers.check, built, test, test.read_input(), text, test.read_answer()
    )
    if decision.accepted and reads_the_output(context, built, test) is False:
        raise ProblemError(f"{built.custom_checker} accepts anything, so nothing was checked")
    checkers.require_score(built, decision)
    return Checked(built.can_validate, None, decision)


def _answered(built: BuiltProblem, test: Test) -> Test:
    answer = test.read_answer()
    if answer is None and built.needs_answer:
        if built.reference:
            answer = reference.answer(built, test)
            if answer is None:
                raise ProblemError(f"{built.reference} is too slow for this input; give its ANSWER")
        elif not built.can_check_alone:
            raise ConfigError(
                "the checker needs an answer: give ANSWER, or a --reference to write it"
            )
    return test._replace(answer=answer)
