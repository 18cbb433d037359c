"""The sizes, shapes and records of generated inputs."""

import os
import subprocess
import sys

import pytest
from language.descriptions import (
    CASES,
    describe,
    located,
    parse,
)

from judge.inputs.draws.request import Request
from judge.model.errors import ConfigError


def test_what_only_generating_reveals_is_located_too():
    with pytest.raises(ConfigError, match=r"p\.yaml:21: found no input that satisfies `a\*a"):
        located("a b", "1 <= a, b <= 10^6\na*a == 2*b*b").generate(Request(1, 5))
    grids = located("t\nt cases:\n n\n n lines: a[n]", "t = 1\n1 <= n\nsum(n) <= 10^5\na = 0")
    with pytest.raises(ConfigError, match=r"p\.yaml:13: the input can have 10,000,100,001"):
        grids.generate(Request(1))


def test_the_largest_tests_mix_one_huge_case_and_many_tiny_ones():
    sizes = []
    for seed in range(60):
        (t,), *lines = parse(describe(*CASES).generate(Request(seed)).text)
        sizes.append([n for (n,) in lines[::2]])
        assert [len(a) for a in lines[1::2]] == sizes[-1]
        assert len(sizes[-1]) == t
        assert sum(sizes[-1]) <= 2000
    assert 20 < sizes.count([2000]) < 45
    assert any(len(ns) == 300 and max(ns) > 1000 for ns in sizes)
    assert any(len(ns) == 300 and max(ns) < 20 for ns in sizes)


def test_values_have_the_shapes_that_find_bugs():
    spec = describe(*CASES)
    arrays = [parse(spec.generate(Request(seed, 20, exact=True)).text)[2] for seed in range(200)]
    assert {len(a) for a in arrays} == {20}
    assert [10**9] * 20 in arrays
    assert any(a == sorted(set(a)) for a in arrays)
    assert any(a == sorted(set(a), reverse=True) for a in arrays)
    assert any(set(a) == {-1, 0, 1} for a in arrays)


def test_exact_sizes():
    assert (describe(*CASES).largest, describe("a b", "1 <= a <= b <= 99").largest) == (2000, 99)
    assert parse(describe(*CASES).generate(Request(3, 777, exact=True)).text)[:2] == [[1], [777]]
    assert describe("a b", "1 <= a < b <= 99").generate(Request(3, 40, exact=True))[0] == b"40 41\n"


def test_numbers_that_a_brute_force_loops_over_stay_small():
    spec = describe("n q\nq lines: l r", "1 <= n, q <= 10^9\nq <= 99\n1 <= l <= r <= n")
    assert {parse(spec.generate(Request(seed, 4)).text)[0][0] for seed in range(60)} == {
        1,
        2,
        3,
        4,
        5,
    }


def test_the_record_is_the_values_in_reading_order():
    spec = describe("n\nn lines: a s | b x", "1 <= n <= 9\ns in [x-z]\n|s| <= 3\n0 <= x <= n")
    record = spec.record(b"2\na zx\nb 1\n").record
    assert record.values == {"n": [2], "form": [0, 1], "len(s)": [2], "s": [2, 0], "x": [1]}
    assert record.order == ["n", "form", "len(s)", "s", "s", "form", "x"]
    assert (record.lows["x"], record.highs["x"]) == ([0], [2])
    assert spec.record(b"2\na zx\nb 3\n") is None


def test_requests_give_the_same_input_in_every_process():
    layout = "n m\nn lines: s\nm lines: u v"
    constraints = "2 <= n, m <= 50\ns in [ab]\n|s| <= 9\ndistinct(s)\nu != v\nmultigraph(n, u, v)"
    code = (
        "import sys; from judge.language import *; from judge.inputs.draws.request import *;"
        "from judge.model.problem import *; a, b = (Passage(t, '') for t in sys.argv[1:]);"
        "print(compile_description(Description(a, (b,))).generate(Request(7, 30)).text)"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "5"}
    command = [sys.executable, "-c", code, layout, constraints]
    printed = subprocess.check_output(command, env=environment, text=True)
    assert printed == f"{describe(layout, constraints).generate(Request(7, 30)).text}\n"


def test_points_in_a_circle():
    spec = describe("500 lines: x y", "x^2 + y^2 <= 10^18\n|x|, |y| <= 10^9")
    for seed in range(8):
        points = parse(spec.generate(Request(seed)).text)
        assert len(points) == 500
        assert max(x * x + y * y for x, y in points) <= 10**18
