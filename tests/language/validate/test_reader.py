"""Rejections say where and why."""

import re
import textwrap
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from language.descriptions import (
    EXAMPLES,
    MIXED,
    located,
    pieces,
)

from judge.model.errors import Reject

VALID = b"1\n3 ab\n2 3 1\n1 2\n3 2\n+ 2.5\n"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b"2 3 1", b"2  3 1", "line 3, column 3: two spaces in a row"),
        (b"2 3 1", b"2 3 1 ", "line 3, column 6: a space ends the line"),
        (b"2 3 1", b"2 3 1\r", "line 3, column 6: a carriage return; lines must end with LF alone"),
        (b"2.5\n", b"2.5", "line 6, column 6: the last line has no newline"),
        (b"2.5\n", b"2.5\n\n", "line 7, column 1: expected the end of the input, found an empty"),
        (b"+ 2.5\n", b"", "line 6, column 1: the input ends too early; expected `1 lines: + x"),
        (b"2 3 1", b"2 03 1", "line 3, column 3: p = '03' is not a plain integer"),
        (b"2 3 1", b"2 +3 1", "line 3, column 3: p = '+3' is not a plain integer"),
        (b"2 3 1", b"2 3 -0", "line 3, column 5: p = '-0' is not a plain integer"),
        (b"2 3 1", b"2 3 " + b"9" * 5000, "line 3, column 5: p = '9999"),
        (b"2 3 1", b"2 3", "line 3, column 4: expected 3 values for `p[n]` with n = 3, found 2"),
        (b"2 3 1", b"2 3 2", "line 3, column 5: p = 2 breaks `permutation(p)` (the same as"),
        (b"2 3 1", b"2 4 1", "line 3, column 3: p = 4 breaks `permutation(p)` (n = 3; out of"),
        (b"3 2\n", b"2 1\n", "line 5, column 1: u = 2 breaks `tree(n, u, v)` (v = 1; this edge"),
        (b"3 2\n", b"3 2 1\n", "line 5, column 5: expected 2 values for `n-1 lines: u v`, found 3"),
        (b"3 ab", b"3 ad", "line 2, column 4: 'd' in s breaks `s in [a-c]`"),
        (b"3 ab", b"3 abc", "line 2, column 3: s = 'abc' of length 3 breaks `|s| <= 2`"),
        (b"3 ab", b"999999999999 ab", "line 2, column 1: n = 999999999999 breaks `1 <= n <= 10^5`"),
        (b"3 ab", b"4 ab", "line 2, column 1: n = 4 breaks `sum(n) <= 3` (sum(n) = 4)"),
        (b"+ 2.5", b"+ 3.01", "line 6, column 3: x = 3.01 breaks `0 <= x <= n` (n = 3)"),
        (b"+ 2.5", b"+ 2.505", "line 6, column 3: x = '2.505' is not a plain decimal with up to 2"),
        (b"+ 2.5", b"- 2.5", "line 6, column 1: form = '-' is not in {+, ?}"),
    ],
)  # fmt: skip
def test_rejections_say_where_and_why(old, new, message):
    with pytest.raises(Reject) as error:
        located(*MIXED).validate(VALID.replace(old, new))
    assert str(error.value).startswith(message)


def test_a_huge_count_in_a_tiny_file_allocates_nothing():
    spec = located(
        "n\nn lines: k a[k]", "0 <= k <= 10^17\n1 <= n <= 10^17\nsum(k) <= 9\nn <= 9\na = 1"
    )
    for text in (b"99999999999999999\n", b"1\n99999999999999999 1\n"):
        with pytest.raises(Reject, match="99999999999999999"):
            spec.validate(text)


def test_the_manual_shows_a_real_description_and_message():
    manual = (Path(__file__).parents[3] / "docs/input-language.md").read_text("utf-8")
    example = yaml.safe_load(textwrap.dedent(re.search(r"```yaml\n(.*?)```", manual, re.S)[1]))
    with pytest.raises(Reject) as error:
        located(example["input"], example["constraints"]).validate(b"3 2\n1 2 3\n1 1 0\n2 1 9\n")
    assert f"\n{error.value}\n" in manual


@EXAMPLES
@given(
    st.integers(0, len(VALID)),
    st.integers(0, 30),
    st.binary(max_size=4) | pieces("0 1 3 - a ?").map("".join).map(str.encode),
)
def test_any_bytes_are_valid_or_have_a_located_rejection(at, length, inserted):
    text, spec = VALID[:at] + inserted + VALID[at + length :], located(*MIXED)
    try:
        spec.validate(text)
    except Reject as error:
        assert re.match(r"line \d+, column \d+: ", str(error))
    else:
        assert spec.record(text).text == text
