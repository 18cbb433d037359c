"""The edge cases and the bounds that they reach."""

import pytest
from language.descriptions import (
    CASES,
    TREE,
    describe,
    render,
)

from judge.inputs.draws.request import Request


@pytest.mark.parametrize(
    ("description", "bounds"),
    [
        (CASES, "t 1 300, n 1 2000, a -1000000000 1000000000, sum(n) 2000"),
        (TREE, "n 1 2000, u 1 2000, v 1 2000"),
        (("n q\nq lines: l r", "1 <= n, q <= 2000\n1 <= l < r <= n"),
         "n 2 2000, q 1 2000, l 1 1999, r 2 2000"),
        (("n m\nm lines: u v", "1 <= n <= 40\n0 <= m <= 10^5\n0 <= u < v < n\nconnected(n, u, v)"),
         "n 1 40, m 0 780, u 0 38, v 1 39"),
        (("n m", "1 <= m <= n\nn*m <= 10000"), "n 1 10000, m 1 100"),
        (("n\np[n-1]", "2 <= n <= 2001\nn % 2 = 0\n1 <= p <= i"), "n 2 2000, p 1 1999"),
        (("n\na[n]", "3 <= n <= 9\n1 <= a\nsum(a) <= 100"), "n 3 9, a 1 98, sum(a) 100"),
        (("s x", "s in [a-z]\n|s| <= 7\nreal(x, 2)\n0 < x <= 1.5"), "len(s) 1 7, x 0.01 1.5"),
    ],
)  # fmt: skip
def test_the_goals_reach_every_bound(description, bounds):
    spec = describe(*description)
    entries = map(str.split, bounds.split(", "))
    assert spec.bounds == tuple(f"{name} = {end}" for name, *ends in entries for end in ends)
    for seed in (1, 2):
        texts = [spec.generate(Request(seed, goal=goal)).text for goal in range(len(spec.goals))]
        assert set().union(*map(spec.reached, texts)) == set(spec.bounds)


def test_the_largest_input_has_more_distinct_pairs_than_its_first_column_has_values():
    spec = describe("n m\nm lines: u v", "n <= 50\n1 <= m <= 300\n1 <= u < v <= n\ndistinct(u, v)")
    text = spec.generate(Request(0, goal=list(spec.goals).index("max"))).text
    assert text.startswith(b"50 300\n") and len(set(text.splitlines()[1:])) == 300


def test_the_named_goals():
    spec = describe(*CASES)
    texts = {name: spec.generate(Request(0, goal=at)).text for at, name in enumerate(spec.goals)}
    assert texts["min"] == b"1\n1\n-1000000000\n"
    assert texts["max"] == render([1], [2000], [10**9] * 2000)
    assert texts["max-low"] == render([1], [2000], [-(10**9)] * 2000)
    assert texts["a-max"] == render([1], [5], [10**9] * 5)
    assert spec.reached(b"1\n2\n5 1000000000\n") == {"t = 1", "a = 1000000000"}


@pytest.mark.parametrize(
    ("description", "largest"),
    [
        (CASES, ["max", "max-low", "max-cases"]),
        (("n m\nm lines: u v", "1 <= n, m <= 99\ngraph(n, u, v)"), ["max", "max-low", "max-dense"]),
        (("n max_a\na[n]", "1 <= n, max_a, a <= 99"), ["max", "max-low"]),
        (("n", "n = 5"), []),
    ],
)
def test_the_largest_goals_are_known_whatever_the_names(description, largest):
    spec = describe(*description)
    assert [spec.goals[at] for at in spec.largest_goals] == largest
