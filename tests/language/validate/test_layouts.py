"""Lines that are more than values between spaces, and repeats with no written count."""

import pytest
from language.descriptions import assert_means, describe

from judge.model.errors import ConfigError, Reject

TAIL = "n a[n] x", "0 <= n, a <= 1; x = 5"
CLOCK = "h:m", "padded(h, m, 2); 9 <= h <= 10; m = 0"
SENTINEL = "n lines until 0: x", "0 <= n <= 2; 0 <= x <= 1"
TO_END = "t cases until end: n; n lines: x", "1 <= t <= 2; 0 <= n <= 1; x = 7"
BLANK = 'x; ""; y', "x = 1; y = 2"


@pytest.mark.parametrize(
    ("description", "valid", "invalid"),
    [
        (TAIL, "0 5/,1 0 5/,1 1 5/", "0/,1 5/,0 0 5/,1 0 5 5/,/"),
        (CLOCK, "09:00/,10:00/", "9:00/,09 00/,09:0/,010:00/,09:/,09: 00/,09:00:00/"),
        (SENTINEL, "0/,1/0/,1/1/0/", ",1/,0/0/,1/1/1/0/,1/0/1/"),
        (TO_END, "0/,1/7/,0/0/,0/1/7/,1/7/0/,1/7/1/7/", ",1/,0/0/0/,0//,x/"),
        (BLANK, "1//2/", "1/2/,1///2/,1/3/2/"),
        (("a-b", "a = -1; -1 <= b <= 0"), "-1--1/,-1-0/", "-1-/,-1 0/"),
    ],
)
def test_layouts(description, valid, invalid):
    texts = {**dict.fromkeys(valid.split(","), True), **dict.fromkeys(invalid.split(","), False)}
    verdicts = {text.replace("/", "\n").encode(): is_valid for text, is_valid in texts.items()}
    assert_means(describe(*description), verdicts)


@pytest.mark.parametrize(
    ("description", "text", "message"),
    [
        (TAIL, b"1 0 6\n", "line 1, column 5: x = 6 breaks `x = 5`"),
        (TAIL, b"1 0\n", "line 1, column 4: expected 3 values for `n a[n] x`, found 2"),
        (CLOCK, b"09:01\n", "line 1, column 4: m = 01 breaks `m = 0`"),
        (CLOCK, b"9:00\n", "line 1, column 1: h = '9' is not padded to 2 digits"),
        (CLOCK, b"09.00\n", "line 1, column 1: expected ':' between values 1 and 2 of `h:m`"),
        (SENTINEL, b"1\n", "line 2, column 1: the input ends too early; expected `0`"),
        (SENTINEL, b"1\n1\n1\n0\n", "line 4, column 1: n = 3 breaks `0 <= n <= 2`"),
    ],
)
def test_rejections_name_the_place(description, text, message):
    with pytest.raises(Reject) as error:
        describe(*description).validate(text)
    assert str(error.value) == message


def test_a_checker_gets_padded_and_unwritten_values_as_integers():
    assert describe(*CLOCK).values(b"09:00\n") == {"h": 9, "m": 0}
    assert describe(*SENTINEL).values(b"1\n0\n") == {"n": 1, "x": [1]}


@pytest.mark.parametrize(
    ("layout", "constraints", "message"),
    [
        (r"N; A_1 \dots A_N", "", r"'\dots' stands for more values; write A[N]"),
        ("n,m", "", "'n,m' is not a name"),
        ("n; n lines: x[i] y[i]", "", "write x for a column"),
        ("s:x", "s in [a:]", "s may hold the ':' after it"),
        ("n lines until END: s", "s in [A-Z]", "s may be the 'END' that ends the repeat"),
        ("n lines until end: x; y", "", "nothing can follow `until end`"),
        ("t cases: a[2] n; n lines: x", "", "a count of lines that follows an array"),
    ],
)
def test_what_could_not_be_read_back_is_refused(layout, constraints, message):
    with pytest.raises(ConfigError) as error:
        describe(layout, constraints)
    assert message in str(error.value)
