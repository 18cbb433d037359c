"""Why a failure may not be the solution's fault. Nothing here starts a program."""

from __future__ import annotations

from collections.abc import Sequence

from judge.checking import compare, leeway
from judge.engine import conditions
from judge.engine.built_problem import BuiltProblem
from judge.model import shell
from judge.model.outcome import Doubt
from judge.model.problem import Comparison, Condition, Test
from judge.model.verdict import Verdict


def about_failure(built: BuiltProblem, test: Test, verdict: Verdict, output: bytes) -> Doubt | None:
    if verdict in (Verdict.AC, Verdict.JE):
        return None
    uncertainty = built.uncertainty
    doubt = about_output(built, test, output) if verdict == Verdict.WA else None
    doubt = doubt or uncertainty.input_doubt
    if not doubt and test.made_up:
        doubt = about_input(built, test.read_input())
    if doubt and uncertainty.saved_as:
        return doubt._replace(remedy=how_to_settle(uncertainty.saved_as))
    return doubt


def how_to_settle(saved: str) -> str:
    drop, confirm = (shell.command("judge", word, saved) for word in ("drop", "confirm"))
    return shell.remarked(drop, f"or, if it is a real failure: {confirm}")


def about_output(built: BuiltProblem, test: Test, output: bytes) -> Doubt | None:
    """For one that a comparison with the test's answer has rejected."""
    uncertainty, answer = built.uncertainty, test.read_answer()
    if answer is None or built.can_check_alone or not built.is_batch:
        return None
    if uncertainty.wrong_output and uncertainty.wrong_output == leeway.checksum(output):
        return None
    caveats, retyping = uncertainty.caveats, uncertainty.retyping
    if caveats.several_answers and not leeway.disagreement(caveats, output, answer):
        message = f'several answers may be right: "{caveats.several_answers}"'
        return Doubt("several_answers", message, retyping.skeleton("check"))
    if uncertainty.reference_doubt and (test.trusted or leeway.looks_constructed(output, answer)):
        return uncertainty.reference_doubt
    if uncertainty.comparison_is_assumed:
        case_counts = "case" in caveats.agree_on
        looser = leeway.looser_comparison(output, answer, uncertainty.has_decimals, case_counts)
        if looser:
            remark = "or, if the statement does not allow it, tokens"
            message = f"{looser[0]}, and no comparison was named"
            return Doubt(
                "comparison", message, retyping.with_option(f"--checker {looser[1]}", remark)
            )
    elif built.screening and test.trusted and _within_twice_the_tolerance(built, output, answer):
        message = "the output and the reference's may each be within the tolerance of the truth"
        return Doubt("comparison", message, "have the reference print more exact digits")
    return None


def why_sure(built: BuiltProblem, output: bytes, answer: bytes) -> str:
    """Of a wrong answer, where several are right."""
    caveats = built.uncertainty.caveats
    shared = caveats.several_answers and leeway.disagreement(caveats, output, answer)
    return shared and f"several answers may be right, but they all agree on {shared}"


def _within_twice_the_tolerance(built: BuiltProblem, output: bytes, answer: bytes) -> bool:
    first = built.checkers[0]
    if not isinstance(first, Comparison) or first.name != "float" or not first.args:
        return False
    return compare.agree("float", (str(2 * float(first.args[0])),), output, answer)


def about_input(built: BuiltProblem, input: bytes) -> Doubt | None:
    """For one that the judge has made from the description."""
    condition = conditions.first_open(built, input)
    return _about_condition(built, condition) if condition else None


def _about_condition(built: BuiltProblem, condition: Condition) -> Doubt:
    remedy = built.uncertainty.retyping.skeleton("valid")
    if condition in built.uncertainty.caveats.unread:
        message = f'the input may break a sentence that was not understood: "{condition.text}"'
        return Doubt("unread", message, remedy)
    return Doubt("assumption", f"the input rests on an assumption: {condition.text}", remedy)


def about_edited(built: BuiltProblem, unusual: Sequence[str] = ()) -> Doubt:
    """For an input that the judge made from a generator's draws, if nothing vouches for it."""
    if built.can_validate:
        return _about_condition(built, built.uncertainty.conditions[0])
    message = "only an input that the judge has edited fails, and it may not be valid"
    if unusual:
        message += f": it has {unlike_the_generators(unusual)}"
    return Doubt("edited", message, "check it against the statement, or give a --validator")


def unlike_the_generators(unusual: Sequence[str]) -> str:
    *others, last = unusual
    names = f"{', '.join(others)} and {last}" if others else last
    return f"{names}, unlike the generator's own inputs"
