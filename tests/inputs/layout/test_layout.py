"""What is learnt from a generator's own inputs."""

import random

import pytest

from judge.inputs.layout.layout import learn
from judge.inputs.layout.traits import unusual


def values(rng, n):
    return [rng.randint(1, 10**9) for _ in range(n)]


def array(rng):
    n = rng.randint(1, 300)
    return [[n], values(rng, n)]


def cases(rng):
    t = rng.randint(1, 5)
    return [[t], *(row for _ in range(t) for row in array(rng))]


def tree_and_queries(rng):
    n, q = rng.randint(2, 30), rng.randint(1, 30)
    return [[n, q], *(values(rng, 2) for _ in range(n - 1)), *(values(rng, 3) for _ in range(q))]


def grid(rng):
    n, m = rng.randint(1, 9), rng.randint(1, 9)
    return [[n, m], *(["".join(rng.choices("01", k=m))] for _ in range(n))]


def twice(rng):
    count, row = array(rng)
    return [count, row, sorted(row)]


def uncounted(rng):
    return [values(rng, 2) for _ in range(rng.randint(1, 20))]


def own(generate):
    tables = (generate(random.Random(seed)) for seed in range(30))
    return ["".join(" ".join(map(str, row)) + "\n" for row in rows).encode() for rows in tables]


def text(lines):
    return lines.replace("/", "\n").encode() + b"\n"


@pytest.mark.parametrize(
    ("generate", "fitting", "broken"),
    [
        (array, ["1/1", "3/0 0 0"], ["2/1", "1/1 1", "1", "1/1/1", "x/1"]),
        (cases, ["2/1/5/2/7 7"], ["2/1/5", "2/1/5/2/7"]),
        (tree_and_queries, ["2 1/1 2/1 1 1"], ["3 1/1 2/1 1 1", "2 1/1 1 1/1 2"]),
        (grid, ["2 1/0/0"], ["2 2/00/0", "2 1/0"]),
        (twice, ["2/2 1/1 2"], ["2/2 1/1 1"]),
        (uncounted, ["1 1", "1 1/2 2/3 3/4 4/5 5"], ["1", "1 1/2 2/3 3/4 4/5"]),
    ],
)
def test_the_layout(generate, fitting, broken):
    layout = learn(own(generate))
    assert all(map(layout.fits, own(generate)))
    assert [lines for lines in fitting + broken if layout.fits(text(lines))] == fitting


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        ("2/900000000 900000000", ("equal values",)),
        ("2/900000000 -800000000", ("a negative number",)),
        ("2/900000000 0", ("a zero", "smaller numbers")),
        ("2/900000000 800000000", ()),
    ],
)
def test_what_an_edited_input_has_that_the_own_had_not(lines, names):
    texts = [*own(array), text("2/7000 8000")]
    assert unusual(learn(texts).outline, texts, text(lines)) == names
