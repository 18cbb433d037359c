"""Formulas mean what they say, and only impossible ones are refused."""

import random
from itertools import product

import pytest
from language.descriptions import (
    assert_means,
    describe,
    render,
)

from judge.inputs.draws.request import Request
from judge.model.errors import ConfigError


@pytest.mark.parametrize(
    ("constraint", "holds"),
    [
        ("a < b <= c", lambda a, b, c: a < b <= c),
        ("a*b <= c + 1; a >= 1", lambda a, b, c: a * b <= c + 1 and a >= 1),
        ("a-1 <= b <= a(a-1)/2", lambda a, b, c: a - 1 <= b <= a * (a - 1) / 2),
        ("a + b + c = 9", lambda a, b, c: a + b + c == 9),
        ("a*b == c", lambda a, b, c: a * b == c),
        ("distinct(a, b, c)", lambda a, b, c: len({a, b, c}) == 3),
        ("|a - b| >= 3, c % 3 == 1", lambda a, b, c: abs(a - b) >= 3 and c % 3 == 1),
        ("max(a, b) >= 4 and c <= min(a, b)", lambda a, b, c: max(a, b) >= 4 and c <= min(a, b)),
        ("a >= 0; 2^a <= b + c", lambda a, b, c: a >= 0 and 2**a <= b + c),
        ("a = -1 or 2 <= a <= b", lambda a, b, c: a == -1 or 2 <= a <= b),
        ("a in {-1, 2, 4}\nb >= a/2", lambda a, b, c: a in (-1, 2, 4) and b >= a / 2),
        ("b >= a//2, c = ceil(a/3)", lambda a, b, c: b >= a // 2 and c == -(-a // 3)),
        ("a >= 1; b % a == 0; c <= 4/a", lambda a, b, c: a >= 1 and b % a == 0 and c <= 4 / a),
    ],
)
def test_formulas(constraint, holds):
    spec = describe("a b c", "-1 <= a, b, c <= 4", constraint)
    points = product(range(-1, 6), repeat=3)
    assert_means(spec, {render(p): max(p) <= 4 and holds(*p) for p in points})


def test_only_impossible_constraints_are_refused():
    source = random.Random(4)
    terms = {
        "a": lambda a, b, c: a,
        "b + 1": lambda a, b, c: b + 1,
        "2c": lambda a, b, c: 2 * c,
        "a*c": lambda a, b, c: a * c,
        "b^2 - b": lambda a, b, c: b * b - b,
        "a - c": lambda a, b, c: a - c,
        "min(a, b)": lambda a, b, c: min(a, b),
        "c % 3": lambda a, b, c: c % 3,
        "5": lambda a, b, c: 5,
    }
    tests = {"<": int.__lt__, "<=": int.__le__, "==": int.__eq__, "!=": int.__ne__}
    refused = 0
    for _ in range(120):
        rules = [(*source.sample(list(terms), 2), source.choice(list(tests))) for _ in range(3)]
        valid = {
            render(p)
            for p in product(range(-2, 5), repeat=3)
            if all(tests[test](terms[x](*p), terms[y](*p)) for x, y, test in rules)
        }
        try:
            spec = describe("a b c", "-2 <= a, b, c <= 4", *(f"{x} {t} {y}" for x, y, t in rules))
        except ConfigError:
            refused += 1
            assert not valid, rules
            continue
        assert all(spec.record(text) for text in sorted(valid)[::7]), rules
        if valid:
            assert spec.generate(Request(1, 9)).text in valid
    assert 10 < refused < 80
