"""Tells how many inputs passed a problem's filter, and when that is too few."""

from judge.engine.built_problem import BuiltProblem
from judge.model.errors import ProblemError
from judge.model.results import FilterCounts
from judge.model.units import count
from judge.workflows.context import Context

_REMEDY = "state the promise in the constraints, or write a generator that keeps it"


def hopeless(built: BuiltProblem, counts: FilterCounts) -> ProblemError:
    if counts.undecided >= counts.drawn > 0:
        return ProblemError(
            f"{built.filter} is too slow to filter any input; give the filter a file of its own"
        )
    return ProblemError(
        f"filtering is hopeless here: {built.filter} passed none of "
        f"{count(counts.drawn, 'random input')}, and none could be grown from a sample; {_REMEDY}"
    )


def tell(context: Context, built: BuiltProblem, counts: FilterCounts, distinct: int | None) -> None:
    """`distinct` is the number of different inputs that came of it all, if that matters."""
    if not counts.drawn:
        return
    grown = f"; {counts.grown:,} more were grown from inputs that passed" if counts.grown else ""
    context.note(
        f"the filter passed {counts.passed:,} of {count(counts.drawn, 'random input')} "
        f"({counts.passed / counts.drawn:.1%}){grown}"
    )
    rare = counts.drawn > 200 and counts.passed < counts.drawn / 2
    if rare and distinct is not None and distinct < 10:
        inputs = count(distinct, "different input")
        message = f"filtering is nearly hopeless here, with {inputs} to show for it"
        context.doubt("few_inputs", message, _REMEDY)
    if counts.undecided:
        context.warn(
            f"{built.filter} is too slow to filter {count(counts.undecided, 'input')}, so the "
            "solution was not run on those; to test large inputs, give the filter a file of its own"
        )


def warn_of_small_inputs(context: Context, built: BuiltProblem, counts: FilterCounts) -> None:
    if built.takes_size and counts.largest_drawn and not counts.largest_passed:
        context.warn(
            "no random input of the largest size passed the filter, so a solution that is slow or "
            "overflows may go unnoticed"
        )
