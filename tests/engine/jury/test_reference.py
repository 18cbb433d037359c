"""Which inputs a slow reference is offered."""

from judge.engine.jury.reference import ReferenceBudget, ReferenceRun


def search(is_slow, inputs):
    """How many inputs were answered, and how many ran out of time."""
    budget, answered, timeouts = ReferenceBudget(1.0, adapts=True), 0, 0
    for number in range(inputs):
        input = b"%d " % number + b"1 " * (number % 50)
        run = ReferenceRun.of(input)
        if not budget.allowance.offers(run):
            continue
        slow = is_slow(number)
        budget.add(run._replace(gave_up_after=1.0) if slow else run._replace(cpu=0.01))
        answered, timeouts = answered + (not slow), timeouts + slow
    return answered, timeouts


def test_one_timeout_does_not_leave_all_larger_inputs_unchecked():
    answered, _ = search(lambda number: number == 3, 5000)
    assert answered > 4500


def test_a_reference_that_is_slow_by_size_is_seldom_asked_again():
    answered, timeouts = search(lambda number: number % 50 > 10, 20_000)
    assert answered >= 4000
    assert timeouts <= 12
