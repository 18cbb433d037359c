"""The layout is learned from a bounded amount of text."""

from judge.workflows.problem import own_inputs


def test_very_long_inputs_are_left_out():
    short, long = [b"1\n", b"2\n"], [b"1" * (size << 20) for size in (3, 1, 2)]
    assert own_inputs._affordable(short * 9) == short * 9
    assert own_inputs._affordable(long + short * 2) == short * 2
    assert own_inputs._affordable(long + short) == [long[1], *short]
