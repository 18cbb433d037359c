import random

import pytest

from judge.inputs.draws.request import Record, Request
from judge.inputs.edits import patterns
from judge.language import compile_description
from judge.model.problem import Description, Passage
from judge.workflows.profile import proposals


@pytest.mark.parametrize("top", [9, 10**18, 10**400])
def test_uniform_values_keep_to_ranges_of_any_width(top):
    for highs in (top, [top - at % 3 for at in range(50)]):
        bounds = highs if isinstance(highs, list) else [highs] * 50
        record = Record({"a": [1] * 50}, {"a": [1] * 50}, {"a": bounds}, ["a"] * 50)
        values = patterns.uniform(record, "a", random.Random(1))
        assert all(1 <= value <= high for value, high in zip(values, bounds, strict=True))
        assert min(values) < top // 2 < max(values)


GRAPH = "n m s; m lines: u v w"
EDGES = "2 <= n <= 150; 1 <= s <= n; 1 <= m <= 300; 1 <= w <= 1e9; "


@pytest.mark.parametrize(
    ("layout", "constraints"),
    [
        ("n; a[n]", "1 <= n <= 300; |a| <= 1e18; distinct(a)"),
        ("n; a[n]", "1 <= n <= 300; 1 <= a <= 1e6; sum(a) <= 1e7; sorted(a)"),
        ("n; p[n]", "1 <= n <= 300; permutation(p)"),
        ("q; q lines: 1 x | 2 l r", "1 <= q <= 400; 0 <= l < r <= 1e9; 2 <= x <= 1e5; x % 2 = 0"),
        (GRAPH, EDGES + "connected(n, u, v); u < v"),
        (GRAPH, EDGES + "dag(n, u, v); 0 <= u, v < n"),
        (GRAPH, EDGES + "digraph(n, u, v); m <= n"),
    ],
)
def test_every_attack_gives_a_valid_input(layout, constraints):
    spec = compile_description(Description(Passage(layout, "p"), (Passage(constraints, "p"),)))
    request = Request(1, spec.largest, exact=True, record=True)
    record = spec.generate(request).record
    streams = proposals.StreamRoles.of(record, {"n", "m", "q"})
    grids = list(proposals.grids(record, streams))
    attacks = [e for e in proposals.opening(record, streams) if patterns.attack_among(record, e)]
    assert len(attacks) >= 14 and bool(grids) == (layout == GRAPH)
    for edits in grids + attacks:
        replay = patterns.edited(record, edits)
        spec.validate(spec.generate(request._replace(replay=replay)).text)


def test_an_attack_is_named_only_if_it_shaped_the_input():
    ones = {"a": [1] * 9, "b": [1] * 9}
    record = Record(ones, ones, {"a": [10**9] * 9, "b": [2] * 9}, ["a", "b"] * 9)
    primes = patterns.Edit("a", "large primes")
    assert patterns.attack_among(record, [primes]) == "large primes"
    assert patterns.attack_among(record, [primes, patterns.Edit("a", "lowest")]) is None
    assert patterns.attack_among(record, [primes._replace(stream="b")]) is None
