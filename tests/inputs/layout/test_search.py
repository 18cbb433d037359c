"""The outlines of some inputs, and the division of one into its cases."""

from itertools import accumulate

import pytest

from judge.inputs.layout.cases import case_starts
from judge.inputs.layout.outline import Outline, OwnCount, Part, StatedCount, rows_of
from judge.inputs.layout.search import outlines

N = StatedCount(0, 0)


def rows(lines):
    return rows_of(lines.replace("/", "\n").encode())


@pytest.mark.parametrize(
    ("inputs", "last"),
    [
        (["3/7 8 9", "1/7"], Part(width=N)),
        (["2/7 8 9 7", "1/7 8"], Part(width=N._replace(times=2))),
        (["3/7 8/8 9", "4/7 8/8 9/9 7"], Part(N._replace(plus=-1), 2)),
        (["3/1 7/3 7 8 9", "4/2 7 8/0/1 7"], Part(N._replace(plus=-1), OwnCount(0))),
    ],
)
def test_the_likeliest_outline(inputs, last):
    found = outlines(list(map(rows, inputs)), with_widths=True)
    assert next(found) == Outline((Part(width=1), last))


def test_irregular_lines_have_an_outline_only_without_widths():
    inputs = [rows("4/add 7/pop/add 8"), rows("3/pop/add 9")]
    assert not list(outlines(inputs, with_widths=True))
    assert next(outlines(inputs)) == Outline((Part(width=1), Part(N._replace(plus=-1))))


@pytest.mark.parametrize(
    "cases",
    [
        ["/".join("x" * 10)] * 2,
        ["1", "4/1 2/1 3/1 4", "2/1 2"],
        ["9 9 1/a/b/c d", "9 9 4/a/b/c d/c d/c d/c d", "9 9 0/a/b"],
        ["2/a/a/1/b b", "1/a/4/b b/b b/b b/b b", "1/a/1/b b"],
        ["1 2/7/8 8/8 8", "1 1/7/8 8"] * 1000,
    ],
    ids=["tall", "trees", "a late count", "two counts", "many"],
)
def test_the_cases_of_an_input(cases):
    starts = list(accumulate((len(rows(case)) for case in cases), initial=1))
    found = case_starts(rows("/".join([str(len(cases)), *cases])), len(cases))
    assert starts in list(found)[:3]
