import random

from judge.engine.jury import tables


def test_a_square_is_remade_with_each_promise():
    text = b"4\n" + b"9 1 4 2\n3 3 8 1\n1 7 2 2\n9 4 4 6\n" + b"0 1\n"
    made = [one.splitlines() for one in tables.structured(text, random.Random(1))]
    assert all((lines[0], lines[-1]) == (b"4", b"0 1") for lines in made)
    latin, numbered, symmetric, metric = (
        [tuple(map(int, line.split())) for line in lines[1:-1]] for lines in made
    )
    assert all(sorted(row) == [1, 2, 3, 4] for row in [*latin, *zip(*latin)])
    assert sorted(sum(numbered, ())) == list(range(1, 17))
    assert symmetric == list(zip(*symmetric))
    assert metric[0] == (0, 1, 4, 2) and metric[1][2] == 3


def test_other_inputs_are_left():
    assert not list(tables.structured(b"3\n1 2 3\na b c\n1 2 3\n", random.Random(1)))
