"""Recording changes nothing, and any replay is something the generator could have made."""

import random
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.inputs.draws.request import GeneratedInput, Record, Request
from judge.inputs.draws.rng import make_rng
from judge.inputs.draws.tape import Tape
from judge.inputs.shrink.choices import shrink
from judge.inputs.shrink.text import reduce


def standard(rng):
    order = list(range(5))
    rng.shuffle(order)
    weighted = rng.choices("abc", [0, 1, 2], k=3)
    return [
        rng.randint(3, 9),
        rng.randrange(10, 0, -3),
        rng.choice("xy"),
        order,
        weighted,
        rng.sample(range(6), 4),
        rng.uniform(1, 2),
        rng.getrandbits(70),
    ]


def shaped(rng):
    n = rng.size(4, 9)
    return [
        n,
        rng.array(n, -3, 9, distinct=True),
        rng.permutation(n),
        rng.string(n, "ab"),
        rng.tree(n),
        rng.graph(n, n, acyclic=True),
    ]


@given(st.integers(0, 10**6))
def test_recording_and_replaying_change_nothing(seed):
    assert standard(make_rng(Request(seed), Tape())) == standard(random.Random(seed))
    for generate in (standard, shaped):
        tape = Tape()
        plain = generate(make_rng(Request(seed, 5), None))
        assert generate(make_rng(Request(seed, 5), tape)) == plain
        assert generate(make_rng(Request(seed + 1, 5), Tape(tape.values))) == plain


@given(st.data())
def test_any_replay_is_valid(data):
    def generate(rng):
        return standard(rng), shaped(rng)

    sites = Tape()
    generate(make_rng(Request(0, 5), sites))
    replay = {site: data.draw(st.lists(st.integers(-5, 12), max_size=9)) for site in sites.values}
    (a, b, _, order, weighted, picks, real, _), (n, array, permutation, text, tree, dag) = generate(
        make_rng(Request(1, 5), Tape(replay))
    )
    assert 3 <= a <= 9 and b in (10, 7, 4, 1) and 1 <= real <= 2
    assert sorted(order) == list(range(5)) and "a" not in weighted
    assert len(set(picks) & set(range(6))) == 4
    assert len(set(array) & set(range(-3, 10))) == len(text) == n
    assert sorted(permutation) == list(range(1, n + 1))
    reached = {1}
    for _ in range(n):
        reached |= {end for edge in tree if reached & set(edge) for end in edge}
    assert len(reached) == n == len(tree) + 1
    assert len({frozenset(edge) for edge in dag if edge[0] != edge[1]}) == n
    for _ in range(n):
        dag = [(u, v) for u, v in dag if any(u == head for _, head in dag)]
    assert not dag


def lines(*rows):
    return "".join(" ".join(map(str, row)) + "\n" for row in rows).encode()


def two_arrays(rng):
    n = rng.randint(1, 60)
    return lines(
        [n], [rng.randint(0, 99) for _ in range(n)], [rng.randint(0, 99) for _ in range(n)]
    )


def cases(rng):
    t = rng.randint(1, 9)
    arrays = [rng.array(rng.randint(1, 9), 0, 99) for _ in range(t)]
    return lines([t], *arrays)


def tree(rng):
    n = rng.size(2, 60)
    return lines([n], *rng.tree(n))


def degree(rows):
    ends = [end for row in rows[1:] for end in row]
    return max(map(ends.count, ends))


@pytest.mark.parametrize(
    ("generate", "fails", "tokens"),
    [
        (two_arrays, lambda rows: any(a > 90 > 9 > b for a, b in zip(*rows[1:])), 3),
        (
            cases,
            lambda rows: any(max(a) > 80 and len(b) > 2 for a, b in pairwise(rows[1:])),
            5,
        ),
        (tree, lambda rows: degree(rows) > 3, 9),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_the_shrinker_reaches_the_smallest(generate, fails, tokens, seed):
    def render(replay, seed):
        tape = Tape(replay)
        text = generate(make_rng(Request(seed), tape))
        return GeneratedInput(text, Record(tape.values, tape.lows, tape.highs, tape.order))

    def failing(text):
        return fails([list(map(int, line.split())) for line in text.splitlines()])

    start = next(s for s in (render(None, n) for n in range(seed * 1000, 10**6)) if failing(s.text))
    found = [start.text]
    shrink(start, render, failing, found.append)
    assert len(found[-1].split()) == tokens


@pytest.mark.parametrize(
    ("text", "valid", "smallest"),
    [
        (b"6\nabxcde\n", lambda r: len(r[1][0]) == int(r[0][0]), b"1\nx\n"),
        (b"3 2\n5 x 7\n1 3\n2 3\n", lambda r: (len(r[1]), len(r) - 2) == tuple(map(int, r[0])) and len(r) > 2 and all(0 < int(a) <= int(b) <= len(r[1]) for a, b in r[2:]), b"1 1\nx\n1 1\n"),
        (b"3\n2\n4 5\n3\n6 x 8\n1\n9\n", lambda r: len(r) == 1 + 2 * int(r[0][0]) and all([b"%d" % len(b)] == a for a, b in zip(r[1::2], r[2::2])), b"1\n1\nx\n"),
        (b"3 3\nabc\ndxf\nghi\n", lambda r: [len(row[0]) for row in r[1:]] == [int(r[0][1])] * int(r[0][0]), b"1 1\nx\n"),
    ],
    ids=["string", "queries", "cases", "grid"],
)  # fmt: skip
def test_text_is_reduced_under_a_validator(text, valid, smallest):
    def fails(text):
        try:
            return valid([line.split() for line in text.splitlines()]) and b"x" in text
        except (IndexError, ValueError):
            return False

    found = []
    reduce(text, fails, found.append)
    assert found[-1] == smallest
