"""An input of several test cases, as inputs of one."""

import pytest
from language.descriptions import MIXED, describe

from judge.inputs.draws.request import Request

TEXT = b"7 2\n1\n5\n2\n3\n4\n"


def described(more):
    return describe("m t; t cases: n; n lines: a", "1 <= t, n, m, a <= 9", more)


@pytest.mark.parametrize("more", ["", "sum(n) <= 3", "a <= m", "t * m <= 14", "a_i < a_{i+1} + 9"])
def test_each_case_keeps_the_first_line(more):
    assert described(more).cases(TEXT) == [b"7 1\n1\n5\n", b"7 1\n2\n3\n4\n"]


@pytest.mark.parametrize(
    "more", ["t = 2", "sum(n) = 3", "distinct(n)", "n = i", "n_i != n_{i+1}", "a <= 4"]
)
def test_an_input_that_is_invalid_or_whose_cases_depend_on_each_other(more):
    assert described(more).cases(TEXT) is None


@pytest.mark.parametrize(
    "layout", ["t; t lines: a", "t; t-0 times:; a", "t cases: a\n0", "t; a[t]"]
)
def test_other_repeats_are_not_cases(layout):
    spec = describe(layout, "1 <= t, a <= 9")
    assert spec.cases(spec.generate(Request(1, 3)).text) is None


def test_the_cases_are_valid_and_make_up_the_input():
    spec = describe(*MIXED)
    for seed in range(20):
        text = spec.generate(Request(seed, 3)).text
        cases = spec.cases(text)
        assert b"%d\n" % len(cases) + b"".join(case[2:] for case in cases) == text
        for case in cases:
            spec.validate(case)
