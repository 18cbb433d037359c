"""Whatever a description generates it validates, and whatever shrinking replays is valid."""

import random
from collections import Counter
from contextlib import suppress

import pytest
from language.descriptions import describe

from judge.inputs.draws.request import Request
from judge.model.errors import ConfigError

BOUNDS = "1 <= k <= n <= 6; -1 <= a, b <= 7; s in [()]; |s| <= 6"
LAYOUTS = [
    "n k; a[n]; b[n]; s",
    't cases: n k; ""; n lines: a b; s',
    "n a[n] k b[n] s",
    "t cases until 0 0: n k; n lines: a:b; s",
    "t cases until end: n/k; a[n] s; b[n]",
]
RULES = [
    "a_1 = 0",
    "a_k != b_k",
    "a_n >= a_1",
    "a_i != a_{i+1}",
    "|b_i - b_{i-1}| <= 1",
    "a_i <= b_{i+1}",
    "a_i = a_{n+1-i}",
    "b_i = 2 (k < i <= n)",
    "a < b if k = 2",
    "count(a == 3) >= 1",
    "count(b % 2 == 0) <= k",
    "count(s == '(') >= 1",
    "s_1 = '('",
    "s_i != s_{i+1}",
    "balanced(s)",
    "prime(b)",
    "prime(n)",
    "gcd(n, k) = 1",
    "padded(b, 2)",
    "distinct_except(a, -1)",
    "distinct(b)",
    "permutation(b)",
    "sorted(a)",
    "sum(a) <= 9",
]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_random_descriptions(layout):
    source, made = random.Random(layout), 0
    for _ in range(12):
        rules = source.sample(RULES, 2) + (["1 <= t <= 3"] if "cases" in layout else [])
        with suppress(ConfigError):  # two rules may contradict each other
            spec = describe(layout, BOUNDS, *rules)
            for seed, size in enumerate((2, 5, None)):
                text, record = spec.generate(Request(seed, size, record=True))
                assert spec.record(text).text == text, rules
                assert Counter(record.order) == {s: len(v) for s, v in record.values.items() if v}
                made += 1
                edited = {
                    name: [value - source.choice((0, 0, 1)) for value in values]
                    for name, values in record.values.items()
                }
                with suppress(ConfigError):
                    spec.validate(spec.generate(Request(seed, replay=edited)).text)
    assert made >= 30
