"""Long texts break polynomial hashes that wrap around."""

import pytest

from judge.inputs.draws.request import Request
from judge.inputs.draws.rng import make_rng
from judge.language import compile_description
from judge.model.problem import Description, Passage

SEEDS = range(60)


def wrapped_hash(text, bits=64, base=131):
    value = 0
    for letter in text:
        value = (value * base + ord(letter)) % (1 << bits)
    return value


def collide(first, second, bits=64):
    return first != second and wrapped_hash(first, bits) == wrapped_hash(second, bits)


def strings(*lengths):
    for seed in SEEDS:
        rng = make_rng(Request(seed), None)
        yield [rng.string(length) for length in lengths]


@pytest.mark.parametrize(("length", "bits"), [(128, 32), (301, 32), (1024, 64), (3001, 64)])
def test_two_strings_of_one_length_collide(length, bits):
    pairs = list(strings(length, length))
    assert {len(text) for pair in pairs for text in pair} == {length}
    assert any(collide(first, second, bits) for first, second in pairs)


def test_a_string_seems_to_be_a_palindrome():
    assert any(collide(text, text[::-1]) for (text,) in strings(2500))


def test_a_pattern_seems_to_occur():
    assert any(
        collide(text[start : start + 1100], pattern)
        for text, pattern in strings(4096, 1100)
        for start in (1024 - 38, 2048 - 38)
    )


def test_an_alphabet_of_one_letter():
    assert all(make_rng(Request(seed), None).string(200, "x") == "x" * 200 for seed in SEEDS)


def test_a_description_makes_them_too():
    constraints = Passage("1 <= n <= 1500; s, t in [a-z]; |s| == n; |t| == n", "constraints")
    spec = compile_description(Description(Passage("n; s; t", "input"), (constraints,)))
    inputs = (spec.generate(Request(seed)).text.decode().split() for seed in SEEDS)
    assert any(collide(s, t) for _, s, t in inputs)
