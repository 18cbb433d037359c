"""Says what a stress test that found nothing did not check."""

from judge.engine.built_problem import BuiltProblem
from judge.engine.jury import reference
from judge.engine.jury.reference import Allowance
from judge.engine.jury.sieve import passing_input
from judge.inputs.draws.request import Request
from judge.model.errors import ProblemError
from judge.model.problem import Test
from judge.model.units import count
from judge.workflows.context import Context
from judge.workflows.judging.checker_audit import reads_the_output
from judge.workflows.problem import filter_report
from judge.workflows.stress.random_tests import RandomTests

_TESTS_FOR_THE_CHECKER = 3
_FEW_INPUTS, _MANY_TESTS = 10, 50


def require_checked_answers(context: Context, built: BuiltProblem, tests: RandomTests) -> None:
    tally = tests.tally
    if tests.dropped and not tally.tests:
        program = built.reference or built.custom_checker or built.interactor
        message = f"{program} failed on all {count(tests.dropped, 'input')}, which may not be valid"
        context.doubt("few_inputs", message, context.retyping.skeleton("valid"))
    elif built.reference and tally.unchecked == tally.tests:
        raise ProblemError(
            f"{built.reference} {tests.reference.trouble} on every input "
            f"({count(tally.tests, 'test')}), so no answer was checked; make the inputs smaller"
        )


def try_the_checker(context: Context, built: BuiltProblem, tests: RandomTests) -> None:
    """A checker that has accepted every output may be one that accepts anything."""
    if not (built.custom_checker and built.is_batch):
        return
    accepts_anything = False
    for number in range(0, tests.tally.tests, tests.tally.tests // _TESTS_FOR_THE_CHECKER + 1):
        test = context.executor.call(
            _answered, built, tests.request(number)._replace(small_draws=False)
        )
        reads = reads_the_output(context, built, test) if test else None
        if reads:
            return
        accepts_anything |= reads is False
    if accepts_anything:
        raise ProblemError(f"{built.custom_checker} accepts anything, so no answer was checked")


def _answered(built: BuiltProblem, request: Request) -> Test | None:
    if (input := passing_input(built, request)[0]) is None:
        return None
    test = Test("stress", input, verbatim=True)
    return test._replace(answer=reference.ask(built, test, Allowance(1.0))[0])


def _doubt_few_inputs(context: Context, built: BuiltProblem, tests: RandomTests) -> None:
    """Unless there are no more: the judge sees every choice of a description or a Python script."""
    tally, generator = tests.tally, built.generator
    reseed = f"have {generator} seed itself from its first argument"
    if generator and tally.plain > 2 and not tally.varied and not built.filter:
        context.doubt("few_inputs", f"{generator} gave the same input for every seed", reseed)
    if context.doubts:
        return
    if tally.tests >= _MANY_TESTS and tally.distinct < _FEW_INPUTS and not built.takes_size:
        message = f"{generator} gave only {count(tally.distinct, 'different input')}"
        context.doubt("few_inputs", message, reseed)
    elif built.reference and tally.distinct_checked < min(_FEW_INPUTS, tally.distinct / 2):
        message = (
            f"{built.reference} {tests.reference.trouble} on all but "
            f"{count(tally.distinct_checked, 'different input')}"
        )
        context.doubt("few_inputs", message, "make the inputs smaller, or the reference faster")


def doubt_assumed_bounds(context: Context, tests: RandomTests) -> None:
    """For a description that keeps to what the samples show, where the statement was not read."""
    if tests.is_exhaustive and not context.doubts:
        tried = count(tests.tally.distinct, "input")
        message = f"the statement's bounds were not all read, and those assumed allow only {tried}"
        context.doubt("few_inputs", message, "give the real ones, with --input and --constraints")


def doubt_a_short_search(context: Context, tests: RandomTests, wanted: int | None) -> None:
    """`wanted` is the number of tests that was asked for."""
    done = tests.tally.tests
    if done < _FEW_INPUTS and not (tests.is_over(wanted) or context.doubts):
        message = f"there was time for only {count(done, 'test')}"
        context.doubt("few_inputs", message, "search for longer, with --for")


def tell(context: Context, built: BuiltProblem, tests: RandomTests) -> None:
    tally = tests.tally
    _doubt_few_inputs(context, built, tests)
    filter_report.warn_of_small_inputs(context, built, tests.filtered)
    if tests.filtered.grown and not tests.filtered.largest_drawn:
        context.warn("the search ended before it came to an input of the largest size")
    if tally.unchecked and built.reference:
        least = min((size.length for size in tests.reference.allowance.too_slow), default=0)
        inputs = f"from about {least:,} bytes of input" if least else "on some inputs"
        if tests.holding:
            bounds = [f"{one.name} = {one.most:,}" for one in tests.holding.summary]
            inputs = f"beyond about {' or '.join(bounds)}" if bounds else "on some inputs"
        context.warn(
            f"{built.reference} {tests.reference.trouble} {inputs}, so {tally.unchecked:,} of the "
            f"{tally.tests:,} tests were checked only against the limits"
        )
    if tests.dropped:
        context.warn(
            f"{built.reference or built.custom_checker or built.interactor} failed on "
            f"{count(tests.dropped, 'input')} that may not be valid, so those were passed over; "
            "a --validator would tell"
        )
