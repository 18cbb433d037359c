"""The text of an input, and the order of its values."""

import pytest
from language.descriptions import describe

from judge.inputs.draws.request import Request


@pytest.mark.parametrize(
    ("n", "m", "line"),
    [(0, 0, b""), (1, 0, b"1"), (0, 2, b"2 2"), (2, 1, b"1 1 2")],
)
def test_an_empty_array_leaves_no_space(n, m, line):
    spec = describe("n m; a[n] b[m]", "0 <= n, m <= 2; a = 1; b = 2")
    text = spec.generate(Request(0, replay={"n": [n], "m": [m]})).text
    assert text == b"%d %d\n%s\n" % (n, m, line)


def test_a_percent_sign_stands_for_itself():
    spec = describe('"%s" k b[k]; 2 lines: x"%"y; 1 lines: % z | "%d"', "k, b, x, y, z = 1")
    assert spec.generate(Request(0, replay={"form": [0]})).text == b"%s 1 1\n1%1\n1%1\n% 1\n"


def test_the_order_of_many_names():
    names = [first + second for first in "bcdf" for second in "abcdefghjk"]
    spec = describe(" ".join(names), f"1 <= {', '.join(names)} <= 9")
    assert spec.generate(Request(0, record=True)).record.order == names
